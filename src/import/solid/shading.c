#include "shading.h"

// The cosine of the sharpest bend that is smoothed over: 35 degrees, where the coarsest circle bends by 22.5.
static const double SMOOTH_BEND = 0.82;

void shaded_solid_free(shaded_solid *self)
{
    free(self->vertices.at);
    free(self->triangles.at);
    free(self->meshes.at);
    *self = (shaded_solid){0};
}

static int by_paint(const void *left, const void *right)
{
    const facet *a = left;
    const facet *b = right;
    if (a->paint != b->paint) {
        return a->paint < b->paint ? -1 : 1;
    }
    return memcmp(a->corner, b->corner, sizeof a->corner);
}

static void sort_by_paint(solid *source)
{
    for (size_t i = 1; i < source->facets.count; i++) {
        if (source->facets.at[i].paint < source->facets.at[i - 1].paint) {
            qsort(source->facets.at, source->facets.count, sizeof(facet), by_paint);
            return;
        }
    }
}

static bool are_alike(rw_vec3 sum, rw_vec3 normal)
{
    return v3_square(normal) == 0 ? v3_square(sum) == 0 : v3_dot(v3_unit(sum), normal) > SMOOTH_BEND;
}

// `last` is the newest vertex at this point, and `first` the mesh's first. Returns NONE when out of memory.
static uint32_t share_vertex(shaded_solid *made, uint32_t *last, uint32_t first, rw_vec3 point, rw_vec3 normal)
{
    for (uint32_t other = *last; other != NONE && other >= first; other = made->vertices.at[other].next) {
        if (are_alike(made->vertices.at[other].normal, normal)) {
            return other;
        }
    }
    if (!list_add(&made->vertices, (shaded_vertex){.point = point, .next = *last})) {
        return NONE;
    }
    *last = (uint32_t)made->vertices.count - 1;
    return *last;
}

static bool add_facet(shaded_solid *made, const solid *source, const facet *face, uint32_t *last_vertices)
{
    const uint32_t first = made->meshes.count > 1 ? list_last(&made->meshes)[-1].vertex_end : 0;
    const rw_vec3 normal = face->is_curved ? v3_unit(facet_normal(source, face)) : v3(0, 0, 0);
    triangle added;
    for (int i = 0; i < 3; i++) {
        const rw_vec3 point = source->points.at[face->corner[i]];
        added.corner[i] = share_vertex(made, &last_vertices[face->corner[i]], first, point, normal);
        if (added.corner[i] == NONE) {
            return false;
        }
        if (face->is_curved) {
            // Each facet counts by about its angle here, so that it does not matter how a face was cut up.
            const rw_vec3 on = v3_unit(v3_sub(source->points.at[face->corner[(i + 1) % 3]], point));
            const rw_vec3 back = v3_unit(v3_sub(source->points.at[face->corner[(i + 2) % 3]], point));
            rw_vec3 *sum = &made->vertices.at[added.corner[i]].normal;
            *sum = v3_along(*sum, normal, v3_distance(on, back));
        }
    }
    return list_add(&made->triangles, added);
}

bool shade_solid(solid *source, shaded_solid *made)
{
    sort_by_paint(source);
    uint32_t *last_vertices = list_of_none(source->points.count);
    bool has_memory = last_vertices && list_reserve(&made->vertices, source->points.count) &&
                      list_reserve(&made->triangles, source->facets.count);
    for (size_t i = 0; has_memory && i < source->facets.count; i++) {
        const facet *face = &source->facets.at[i];
        const bool starts_mesh = i == 0 || face->paint != face[-1].paint;
        has_memory = (!starts_mesh || list_add(&made->meshes, (shaded_mesh){.paint = face->paint})) &&
                     add_facet(made, source, face, last_vertices);
        if (has_memory) {
            *list_last(&made->meshes) =
                (shaded_mesh){face->paint, (uint32_t)made->vertices.count, (uint32_t)made->triangles.count};
        }
    }
    free(last_vertices);
    return has_memory;
}

bool builder_add_shaded(model_builder *builder, const shaded_solid *source, size_t which, uint32_t material_number)
{
    const shaded_mesh start = which > 0 ? source->meshes.at[which - 1] : (shaded_mesh){0};
    const shaded_mesh end = source->meshes.at[which];
    const uint32_t shift = (uint32_t)builder->points.count - start.vertex_end;
    bool added = builder_begin_mesh(builder, material_number, &(uint32_t){0});
    for (size_t i = start.vertex_end; added && i < end.vertex_end; i++) {
        const shaded_vertex *next = &source->vertices.at[i];
        added = builder_add_vertex(
            builder, &(vertex){next->point, .normal = v3_square(next->normal) > 0 ? &next->normal : NULL});
    }
    for (size_t i = start.triangle_end; added && i < end.triangle_end; i++) {
        const uint32_t *corner = source->triangles.at[i].corner;
        added = builder_add_triangle(builder, (triangle){{corner[0] + shift, corner[1] + shift, corner[2] + shift}});
    }
    return added;
}
