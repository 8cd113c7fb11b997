// Faces of any number of corners, for the formats that have them.
#ifndef MODEL_POLYGON_H
#define MODEL_POLYGON_H

#include "builder.h"
#include "triangulate.h"

// A polygon's vertex numbers. Zeroed, it is empty; `free(corners.at)` ends it.
typedef LIST(uint32_t) corner_list;

// Refuses a corner past the limit, with the line of the file that it is on, or zero.
static inline bool corners_add(corner_list *corners, uint32_t corner, report *out, size_t line)
{
    if (corners->count == MAX_POLYGON_CORNERS) {
        return fail_at(out, line, "a face has over %d corners; export triangles", MAX_POLYGON_CORNERS);
    }
    return list_add(corners, corner) || fail_memory(out);
}

// Under three corners add nothing. Leaves the list empty.
static inline bool builder_add_polygon(model_builder *builder, corner_list *corners)
{
    const size_t count = corners->count;
    corners->count = 0;
    if (count < 3) {
        return true;
    }
    if (builder->triangles.capacity - builder->triangles.count < count - 2 && !builder_reserve(builder, 0, count - 2)) {
        return false;
    }
    triangulate(builder->points.at, corners->at, count, list_end(&builder->triangles));
    builder->triangles.count += count - 2;
    return true;
}

#endif
