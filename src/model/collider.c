#include "collider.h"

bool spans_add(element_spans *spans, uint32_t first, uint32_t element_number)
{
    const bool continues = spans->count > 0 && list_last(spans)->element == element_number;
    return continues || list_add(spans, (element_span){first, element_number});
}

uint32_t spans_element(const element_spans *spans, uint32_t face)
{
    size_t low = 0;
    size_t high = spans->count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (spans->at[middle].first > face) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return spans->at[low].element;
}

bool select_faces(const model *source, const geometry *merged, role_set roles, face_selection *selection)
{
    const size_t count = model_triangles(source, roles);
    // The library checks every vertex that it is given, which is wasted on a mesh with no faces.
    *selection = (face_selection){.mesh = {(const float *)merged->positions, count > 0 ? merged->vertex_count : 0,
                                           (const uint32_t *)merged->triangles, count}};
    if (count == merged->triangle_count || count == 0) {
        return true;
    }
    selection->copy = malloc(count * sizeof *selection->copy);
    selection->mesh.indices = (const uint32_t *)selection->copy;
    const triangle *from = merged->triangles;
    triangle *to = selection->copy;
    for (size_t i = 0; to && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        const size_t faces = source->meshes.at[copy->mesh].triangle_count;
        if (has_role(copy, roles)) {
            memcpy(to, from, faces * sizeof *to);
            to += faces;
        }
        from += faces;
    }
    return selection->copy != NULL;
}

rw_status collider_create(const model *source, role_set roles, rw_mesh faces, collider *made)
{
    *made = (collider){0};
    uint32_t first = 0;
    for (const instance *copy = source->instances.at; copy < source->instances.at + source->instances.count; copy++) {
        if (!has_role(copy, roles)) {
            continue;
        }
        if (!spans_add(&made->spans, first, copy->element)) {
            return RW_OUT_OF_MEMORY;
        }
        first += source->meshes.at[copy->mesh].triangle_count;
    }
    return rw_world_create(faces, &made->world);
}

void collider_destroy(collider *self)
{
    rw_world_destroy(self->world);
    free(self->spans.at);
    *self = (collider){0};
}

uint32_t pick_element(const collider colliders[COLLIDER_COUNT], rw_vec3 origin, rw_vec3 move)
{
    uint32_t picked = NONE;
    double nearest = HUGE_VAL;
    for (const collider *c = colliders; c < colliders + COLLIDER_COUNT; c++) {
        rw_hit hit = {0};
        if (rw_cast_ray(c->world, origin, move, &hit) == RW_OK && hit.blocked && hit.fraction < nearest) {
            nearest = hit.fraction;
            picked = spans_element(&c->spans, hit.contact.face);
        }
    }
    return picked;
}
