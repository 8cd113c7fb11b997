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

static bool is_selected(const instance *copy, role_set roles, bool only_fixed)
{
    return has_role(copy, roles) && (!only_fixed || copy->joint == NONE);
}

static bool select_some(const model *source, const geometry *merged, role_set roles, bool only_fixed,
                        face_selection *selection)
{
    size_t count = 0;
    for (size_t i = 0; i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        count += is_selected(copy, roles, only_fixed) ? source->meshes.at[copy->mesh].triangle_count : 0;
    }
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
        if (is_selected(copy, roles, only_fixed)) {
            memcpy(to, from, faces * sizeof *to);
            to += faces;
        }
        from += faces;
    }
    return selection->copy != NULL;
}

bool select_faces(const model *source, const geometry *merged, role_set roles, face_selection *selection)
{
    return select_some(source, merged, roles, false, selection);
}

static rw_status add_fixed(const model *source, const geometry *merged, role_set roles, collider *made)
{
    uint32_t first = 0;
    for (size_t i = 0; i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        if (!is_selected(copy, roles, true)) {
            continue;
        }
        if (!spans_add(&made->spans, first, copy->element)) {
            return RW_OUT_OF_MEMORY;
        }
        first += source->meshes.at[copy->mesh].triangle_count;
    }
    face_selection faces;
    const rw_status status =
        select_some(source, merged, roles, true, &faces) ? rw_world_create(faces.mesh, &made->world) : RW_OUT_OF_MEMORY;
    free(faces.copy);
    return status;
}

// A joint's faces in its own coordinates, each with three vertices of its own.
typedef struct {
    LIST(position) corners;
    LIST(uint32_t) numbers;
    element_spans spans;
} loose_faces;

static bool add_loose_faces(loose_faces *faces, const geometry *merged, const transform *to_joint, size_t first,
                            size_t count)
{
    bool has_memory = true;
    for (size_t face = first; has_memory && face < first + count; face++) {
        rw_vec3 corners[3];
        geometry_corners(merged, face, corners);
        for (int i = 0; i < 3; i++) {
            has_memory &= list_add(&faces->numbers, (uint32_t)faces->corners.count) &&
                          list_add(&faces->corners, position_of(within_world(transform_point(to_joint, corners[i]))));
        }
    }
    return has_memory;
}

// Takes the spans.
static rw_status add_part(collider *made, loose_faces *faces, uint32_t joint_number, rw_pose rest)
{
    if (!list_add(&made->parts, (collider_part){joint_number, NULL, faces->spans})) {
        return RW_OUT_OF_MEMORY;
    }
    faces->spans = (element_spans){0};
    rw_shape **shape = &list_last(&made->parts)->shape;
    const rw_mesh own = {faces->corners.at->xyz, faces->corners.count, faces->numbers.at, faces->numbers.count / 3};
    const rw_status status = rw_shape_create(own, shape);
    return status == RW_OK ? rw_part_add(made->world, *shape, rest, RW_FIXED_LAYER, &(rw_part_id){0}) : status;
}

rw_status collider_create(const model *source, const geometry *merged, const figure *joints, role_set roles,
                          collider *made)
{
    *made = (collider){0};
    loose_faces *loose = calloc(joints->count + 1, sizeof *loose);
    rw_status status = loose ? add_fixed(source, merged, roles, made) : RW_OUT_OF_MEMORY;
    for (size_t i = 0, first = 0; status == RW_OK && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        const size_t count = source->meshes.at[copy->mesh].triangle_count;
        if (copy->joint != NONE && has_role(copy, roles)) {
            loose_faces *faces = &loose[copy->joint];
            if (!spans_add(&faces->spans, (uint32_t)faces->numbers.count / 3, copy->element) ||
                !add_loose_faces(faces, merged, &joints->from_rest[copy->joint], first, count)) {
                status = RW_OUT_OF_MEMORY;
            }
        }
        first += count;
    }
    for (uint32_t i = 0; loose && i < joints->count; i++) {
        if (status == RW_OK && loose[i].numbers.count > 0) {
            status = add_part(made, &loose[i], i, joints->now[i]);
        }
        free(loose[i].corners.at);
        free(loose[i].numbers.at);
        free(loose[i].spans.at);
    }
    free(loose);
    return status;
}

void collider_follow(collider *self, const figure *joints)
{
    // A pose that is out of the world's range is refused, and the part waits where it is.
    for (rw_part_id i = 0; i < self->parts.count; i++) {
        const uint32_t number = self->parts.at[i].joint;
        (joints->has_leapt[number] ? rw_part_place : rw_part_move)(self->world, i + 1, joints->now[number]);
    }
}

uint32_t collider_element(const collider *self, rw_contact contact)
{
    return spans_element(contact.part == 0 ? &self->spans : &self->parts.at[contact.part - 1].spans, contact.face);
}

void collider_destroy(collider *self)
{
    rw_world_destroy(self->world);
    for (size_t i = 0; i < self->parts.count; i++) {
        rw_shape_destroy(self->parts.at[i].shape);
        free(self->parts.at[i].spans.at);
    }
    free(self->parts.at);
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
            picked = collider_element(c, hit.contact);
        }
    }
    return picked;
}
