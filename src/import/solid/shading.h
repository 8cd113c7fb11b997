// From a solid to meshes that can be drawn: one for each paint, with smooth normals on curved facets and none on flat
// ones, which the renderer then shades by their own planes.
#ifndef IMPORT_SOLID_SHADING_H
#define IMPORT_SOLID_SHADING_H

#include "model/builder.h"
#include "solid.h"

typedef struct {
    rw_vec3 point, normal;
    uint32_t next; // another vertex at the same point
} shaded_vertex;

typedef struct {
    uint32_t paint;
    uint32_t vertex_end, triangle_end; // it starts where the one before it ends
} shaded_mesh;

// Zeroed, it is empty.
typedef struct {
    LIST(shaded_vertex) vertices;
    LIST(triangle) triangles;
    LIST(shaded_mesh) meshes;
} shaded_solid;

// Reorders the solid's facets. False when out of memory; free the result even then.
bool shade_solid(solid *source, shaded_solid *made);
void shaded_solid_free(shaded_solid *self);

// Adds one of its meshes.
bool builder_add_shaded(model_builder *builder, const shaded_solid *source, size_t which, uint32_t material_number);

#endif
