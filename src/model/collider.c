#include "collider.h"

// Long thin faces that lie aslant have boxes that all overlap, so no tree can tell them apart. An instance that is
// mostly such is a part of its own, whose Z runs along them. Returns that direction, or zero for any other instance.
static rw_vec3 grain_of(const collider *self, size_t number)
{
    enum { LEAST_FACES = 2000, SAMPLES = 16 };
    static const double SLENDER = 200;
    const size_t count = instance_faces(self->source, number);
    rw_vec3 sum = {0, 0, 0};
    for (size_t i = 0; count >= LEAST_FACES && i < SAMPLES; i++) {
        rw_vec3 corners[3];
        instance_corners(self->source, self->merged, number, i * count / SAMPLES, corners);
        const rw_vec3 sides[2] = {v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])};
        const rw_vec3 along = sides[v3_square(sides[1]) > v3_square(sides[0]) ? 1 : 0];
        const rw_vec3 size = v3_abs(along);
        if (size.x * size.y + size.y * size.z + size.z * size.x > SLENDER * v3_length(area_normal(corners))) {
            sum = v3_along(sum, v3_unit(along), v3_dot(sum, along) < 0 ? -1 : 1);
        }
    }
    return 4 * v3_length(sum) > 3 * SAMPLES ? sum : v3(0, 0, 0);
}

static bool is_still(const collider *self, size_t number, role_set roles)
{
    const instance *copy = &self->source->instances.at[number];
    return has_role(copy, roles) && copy->joint == NONE && !self->merged->runs[number].is_shared;
}

static rw_status add_fixed(collider *self, role_set roles)
{
    const geometry *merged = self->merged;
    uint32_t count = 0;
    bool is_in_order = true;
    for (uint32_t i = 0; i < self->source->instances.count; i++) {
        if (is_still(self, i, roles) && v3_square(grain_of(self, i)) == 0) {
            if (!list_add(&self->spans, (instance_span){count, i})) {
                return RW_OUT_OF_MEMORY;
            }
            is_in_order &= merged->runs[i].first == count;
            count += instance_faces(self->source, i);
        }
    }
    triangle *copy = is_in_order ? NULL : malloc((count + 1) * sizeof *copy);
    for (const instance_span *span = self->spans.at; copy && span < list_end(&self->spans); span++) {
        memcpy(copy + span->first, merged->triangles + merged->runs[span->instance].first,
               instance_faces(self->source, span->instance) * sizeof *copy);
    }
    // The library checks every vertex that it is given, which is wasted on a mesh with no faces.
    const rw_mesh faces = {merged->positions->xyz, count > 0 ? merged->vertex_count : 0,
                           (copy ? copy : merged->triangles)->corner, count};
    const bool has_memory =
        (is_in_order || copy) && list_add(&self->parts, (collider_part){NONE, 0, (uint32_t)self->spans.count});
    const rw_status status = has_memory ? rw_world_create(faces, &self->world) : RW_OUT_OF_MEMORY;
    free(copy);
    return status;
}

static rw_status add_shape(collider *self, rw_mesh faces)
{
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers
    return list_add(&self->shapes, NULL) ? rw_shape_create(faces, list_last(&self->shapes)) : RW_OUT_OF_MEMORY;
}

// Its spans are those from `first_span` to the last.
static rw_status add_part(collider *self, const rw_shape *shape, rw_pose pose, uint32_t joint_number, size_t first_span)
{
    const collider_part added = {joint_number, (uint32_t)first_span, (uint32_t)(self->spans.count - first_span)};
    return list_add(&self->parts, added) ? rw_part_add(self->world, shape, pose, RW_FIXED_LAYER, &(rw_part_id){0})
                                         : RW_OUT_OF_MEMORY;
}

static rw_status add_shared_shape(collider *self, size_t number)
{
    const mesh *shape = &self->source->meshes.at[self->source->instances.at[number].mesh];
    const triangle *faces = self->merged->triangles + self->merged->runs[number].first;
    uint32_t *corners = malloc(3 * (size_t)shape->triangle_count * sizeof *corners);
    for (size_t i = 0; corners && i < 3 * (size_t)shape->triangle_count; i++) {
        corners[i] = faces[i / 3].corner[i % 3] - shape->first_vertex;
    }
    const rw_mesh own = {self->merged->positions[shape->first_vertex].xyz, shape->vertex_count, corners,
                         shape->triangle_count};
    const rw_status status = corners ? add_shape(self, own) : RW_OUT_OF_MEMORY;
    free(corners);
    return status;
}

static rw_status add_shared(collider *self, role_set roles)
{
    const model *source = self->source;
    uint32_t *shapes = list_of_none(source->meshes.count);
    rw_status status = shapes ? RW_OK : RW_OUT_OF_MEMORY;
    for (uint32_t i = 0; status == RW_OK && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        if (!self->merged->runs[i].is_shared || !has_role(copy, roles)) {
            continue;
        }
        if (shapes[copy->mesh] == NONE) {
            shapes[copy->mesh] = (uint32_t)self->shapes.count;
            status = add_shared_shape(self, i);
        }
        const transform place = instance_place(source, copy);
        if (status == RW_OK) {
            status = list_add(&self->spans, (instance_span){0, i})
                         ? add_part(self, self->shapes.at[shapes[copy->mesh]], pose_of_transform(&place), NONE,
                                    self->spans.count - 1)
                         : RW_OUT_OF_MEMORY;
        }
    }
    free(shapes);
    return status;
}

// A part of some instances' faces, in its own coordinates, each with three vertices of its own. `next` chains the
// instances, and is null for one alone.
static rw_status add_posed(collider *self, rw_pose pose, const transform *to_own, uint32_t number, uint32_t first,
                           const uint32_t *next)
{
    LIST(position) corners = {0};
    LIST(uint32_t) numbers = {0};
    const size_t first_span = self->spans.count;
    bool has_memory = true;
    for (uint32_t i = first; has_memory && i != NONE; i = next ? next[i] : NONE) {
        has_memory = list_add(&self->spans, (instance_span){(uint32_t)numbers.count / 3, i});
        for (size_t face = 0; has_memory && face < instance_faces(self->source, i); face++) {
            rw_vec3 at_rest[3];
            instance_corners(self->source, self->merged, i, face, at_rest);
            for (int k = 0; k < 3; k++) {
                has_memory &= list_add(&numbers, (uint32_t)corners.count) &&
                              list_add(&corners, position_of(within_world(transform_point(to_own, at_rest[k]))));
            }
        }
    }
    const rw_status status =
        has_memory ? add_shape(self, (rw_mesh){(const float *)corners.at, corners.count, numbers.at, numbers.count / 3})
                   : RW_OUT_OF_MEMORY;
    free(corners.at);
    free(numbers.at);
    return status == RW_OK ? add_part(self, *list_last(&self->shapes), pose, number, first_span) : status;
}

static rw_status add_slanted(collider *self, role_set roles)
{
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && i < self->source->instances.count; i++) {
        const rw_vec3 grain = is_still(self, i, roles) ? grain_of(self, i) : v3(0, 0, 0);
        if (v3_square(grain) > 0) {
            const transform place = transform_frame(v3(0, 0, 0), grain, IDENTITY.y);
            const transform to_own = transform_undone(&place);
            status = add_posed(self, pose_of_transform(&place), &to_own, NONE, i, NULL);
        }
    }
    return status;
}

static rw_status add_joints(collider *self, const figure *joints, role_set roles)
{
    const model *source = self->source;
    uint32_t *firsts = list_of_none(joints->count);
    uint32_t *next = list_of_none(source->instances.count);
    rw_status status = firsts && next ? RW_OK : RW_OUT_OF_MEMORY;
    for (size_t i = source->instances.count; status == RW_OK && i-- > 0;) {
        const instance *copy = &source->instances.at[i];
        if (copy->joint != NONE && has_role(copy, roles)) {
            next[i] = firsts[copy->joint];
            firsts[copy->joint] = (uint32_t)i;
        }
    }
    self->first_joint_part = self->parts.count;
    for (uint32_t i = 0; status == RW_OK && i < joints->count; i++) {
        status = firsts[i] == NONE ? RW_OK : add_posed(self, joints->now[i], &joints->from_rest[i], i, firsts[i], next);
    }
    free(firsts);
    free(next);
    return status;
}

rw_status collider_create(const model *source, const geometry *merged, const figure *joints, role_set roles,
                          collider *made)
{
    *made = (collider){.source = source, .merged = merged};
    rw_status status = add_fixed(made, roles);
    status = status == RW_OK ? add_shared(made, roles) : status;
    status = status == RW_OK ? add_slanted(made, roles) : status;
    return status == RW_OK ? add_joints(made, joints, roles) : status;
}

rw_status collider_add_ground(collider *self, rw_mesh faces)
{
    const rw_status status = add_shape(self, faces);
    return status == RW_OK
               ? add_part(self, *list_last(&self->shapes), rw_pose_at(v3(0, 0, 0), 0), NONE, self->spans.count)
               : status;
}

void collider_follow(collider *self, const figure *joints)
{
    // A pose that is out of the world's range is refused, and the part waits where it is.
    for (size_t id = self->first_joint_part; id < self->parts.count && self->parts.at[id].joint != NONE; id++) {
        const uint32_t number = self->parts.at[id].joint;
        (joints->has_leapt[number] ? rw_part_place : rw_part_move)(self->world, (rw_part_id)id, joints->now[number]);
    }
}

// Null for the ground.
static const instance_span *span_of(const collider *self, rw_contact contact)
{
    const collider_part *owner = &self->parts.at[contact.part];
    if (owner->spans == 0) {
        return NULL;
    }
    const instance_span *low = self->spans.at + owner->first_span;
    for (const instance_span *high = low + owner->spans; high - low > 1;) {
        const instance_span *middle = low + (high - low) / 2;
        if (middle->first > contact.face) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return low;
}

uint32_t collider_instance(const collider *self, rw_contact contact)
{
    const instance_span *span = span_of(self, contact);
    return span ? span->instance : NONE;
}

uint32_t collider_element(const collider *self, rw_contact contact)
{
    const instance_span *span = span_of(self, contact);
    return span ? self->source->instances.at[span->instance].element : NONE;
}

bool collider_corners(const collider *self, rw_contact contact, rw_vec3 corners[3])
{
    const instance_span *span = span_of(self, contact);
    if (span) {
        instance_corners(self->source, self->merged, span->instance, contact.face - span->first, corners);
    }
    return span != NULL;
}

void collider_destroy(collider *self)
{
    rw_world_destroy(self->world);
    for (size_t i = 0; i < self->shapes.count; i++) {
        rw_shape_destroy(self->shapes.at[i]);
    }
    free((void *)self->shapes.at);
    free(self->parts.at);
    free(self->spans.at);
    *self = (collider){0};
}
