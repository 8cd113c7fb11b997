// One tile, with layer regions and no detail mesh, which is Recast's quickest way to a mesh that Detour can use.
#include "recast.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace
{

const rw_settings BODY = rw_default_settings(RW_MODE_WALK);

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct navigation {
    dtNavMesh mesh;
    dtNavMeshQuery query;
};

void build_polygons(rw_mesh mesh, float cell, rcPolyMesh &polygons)
{
    rcContext context(false);
    const int height = int(std::ceil(BODY.height / cell));
    const int climb = int(std::floor(BODY.step_height / cell));
    float low[3];
    float high[3];
    int size[2];
    rcCalcBounds(mesh.vertices, int(mesh.vertex_count), low, high);
    rcCalcGridSize(low, high, cell, &size[0], &size[1]);
    const owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    rcCreateHeightfield(&context, *solid, size[0], size[1], low, high, cell, cell);

    const auto *corners = reinterpret_cast<const int *>(mesh.indices);
    std::vector<unsigned char> areas(mesh.triangle_count);
    rcMarkWalkableTriangles(&context, float(BODY.max_slope), mesh.vertices, int(mesh.vertex_count), corners,
                            int(areas.size()), areas.data());
    rcRasterizeTriangles(&context, mesh.vertices, int(mesh.vertex_count), corners, areas.data(), int(areas.size()),
                         *solid, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    const owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    rcBuildCompactHeightfield(&context, height, climb, *solid, *open);
    rcErodeWalkableArea(&context, int(std::ceil(BODY.radius / cell)), *open);
    rcBuildLayerRegions(&context, *open, 0, 64);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    rcBuildContours(&context, *open, 1.3F, int(12 / cell), *contours);
    rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons);
}

} // namespace

void *recast_build(rw_mesh mesh, double cell)
{
    const owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    build_polygons(mesh, float(cell), *polygons);
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyAreas = polygons->areas;
    tile.polyFlags = polygons->flags;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.walkableHeight = float(BODY.height);
    tile.walkableRadius = float(BODY.radius);
    tile.walkableClimb = float(BODY.step_height);
    std::copy_n(polygons->bmin, 3, tile.bmin);
    std::copy_n(polygons->bmax, 3, tile.bmax);
    tile.cs = tile.ch = float(cell);
    tile.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size)) {
        return nullptr;
    }
    auto *made = new navigation;
    made->mesh.init(data, size, DT_TILE_FREE_DATA);
    made->query.init(&made->mesh, 8192);
    return made;
}

void recast_route(void *built, rw_vec3 from, rw_vec3 to)
{
    constexpr int LONGEST = 1024;
    const dtNavMeshQuery &query = static_cast<navigation *>(built)->query;
    const dtQueryFilter any;
    const float near[3] = {1, 1, 1};
    const float ends[2][3] = {{float(from.x), float(from.y), float(from.z)}, {float(to.x), float(to.y), float(to.z)}};
    dtPolyRef polygons[2] = {};
    dtPolyRef path[LONGEST];
    float corners[LONGEST][3];
    int count = 0;
    for (int i = 0; i < 2; i++) {
        query.findNearestPoly(ends[i], near, &any, &polygons[i], corners[0]);
    }
    query.findPath(polygons[0], polygons[1], ends[0], ends[1], &any, path, &count, LONGEST);
    if (count > 0) {
        query.findStraightPath(ends[0], ends[1], path, count, corners[0], nullptr, nullptr, &count, LONGEST);
    }
}

void recast_destroy(void *built)
{
    delete static_cast<navigation *>(built);
}
