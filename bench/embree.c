// Embree, for rays alone. Its robust mode is the one that lets no ray through an edge, as ours does not.
#include "engine.h"

#include <embree3/rtcore.h>
#include <string.h>

static void *build(rw_mesh mesh)
{
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    RTCGeometry faces = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    memcpy(rtcSetNewGeometryBuffer(faces, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float),
                                   mesh.vertex_count),
           mesh.vertices, 3 * sizeof(float) * mesh.vertex_count);
    memcpy(rtcSetNewGeometryBuffer(faces, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(uint32_t),
                                   mesh.triangle_count),
           mesh.indices, 3 * sizeof(uint32_t) * mesh.triangle_count);
    rtcCommitGeometry(faces);
    rtcAttachGeometry(scene, faces);
    rtcReleaseGeometry(faces);
    rtcCommitScene(scene);
    rtcReleaseDevice(device);
    return scene;
}

static void destroy(void *world)
{
    rtcReleaseScene(world);
}

static double ray(void *world, rw_vec3 origin, rw_vec3 move)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit cast;
    cast.ray = (struct RTCRay){(float)origin.x,
                               (float)origin.y,
                               (float)origin.z,
                               0,
                               (float)move.x,
                               (float)move.y,
                               (float)move.z,
                               0,
                               1,
                               ~0u,
                               0,
                               0};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(world, &context, &cast);
    return (double)cast.ray.tfar;
}

const engine EMBREE = {.name = "embree", .build = build, .destroy = destroy, .ray = ray};
