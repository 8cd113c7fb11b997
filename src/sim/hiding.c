// Hides elements in the middle of a walk. Their roles change, and the colliders are built anew without them, so a step
// costs the same as ever.
#include "scene.h"

static rw_status rebuild(scene *self)
{
    static const role_set ROLES[COLLIDER_COUNT] = {BLOCKING_ROLES, PASSABLE_ROLES};
    const rw_state before = rw_walker_state(self->visitor.walker);
    player_destroy(&self->visitor);
    rw_status status = RW_OK;
    for (int kind = 0; status == RW_OK && kind < COLLIDER_COUNT; kind++) {
        collider_destroy(&self->colliders[kind]);
        status = collider_create(&self->source, &self->merged, &self->show.joints, ROLES[kind], &self->colliders[kind]);
    }
    if (status == RW_OK && self->round.faces.count > 0) {
        status = collider_add_ground(&self->colliders[COLLIDER_BLOCKING], ground_mesh(&self->round));
    }
    return status == RW_OK
               ? player_enter(&self->visitor, self->colliders[COLLIDER_BLOCKING].world, before, self->hidden.safe_eye)
               : status;
}

// The instances come first and then the elements, as `hiding.roles` has them.
static element_role *role_at(model *source, size_t number)
{
    return number < source->instances.count ? &source->instances.at[number].role
                                            : &source->elements.at[number - source->instances.count].role;
}

// False when out of memory.
static bool leave_out(scene *self, uint32_t element_number)
{
    model *source = &self->source;
    hiding *hidden = &self->hidden;
    const size_t count = source->instances.count + source->elements.count;
    if (!hidden->roles) {
        hidden->roles = malloc(count * sizeof *hidden->roles);
        hidden->safe_eye = self->visitor.now.eye;
        for (size_t i = 0; hidden->roles && i < count; i++) {
            hidden->roles[i] = *role_at(source, i);
        }
    }
    bool *is_within = elements_within(source, element_number);
    const bool has_memory = hidden->roles && is_within && list_add(&hidden->elements, element_number);
    for (size_t i = 0; has_memory && i < count; i++) {
        if (is_within[i < source->instances.count ? source->instances.at[i].element : i - source->instances.count]) {
            *role_at(source, i) = ROLE_LEFT_OUT;
        }
    }
    free(is_within);
    return has_memory;
}

rw_status scene_hide(scene *self, const uint32_t *elements, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!leave_out(self, elements[i])) {
            return RW_OUT_OF_MEMORY;
        }
    }
    return rebuild(self);
}

// Whichever way it looks, the eye first meets the back of a face that has just come back.
static bool is_shut_in(const scene *self, const bool *was_hidden)
{
    const collider *solid = &self->colliders[COLLIDER_BLOCKING];
    bool is_inside = true;
    for (int i = 0; is_inside && i < 5; i++) {
        rw_hit hit = {0};
        rw_cast_ray(solid->world, self->visitor.now.eye,
                    v3_scale(i < 4 ? heading_of(17 + 90 * i) : IDENTITY.y, RW_MAX_COORDINATE), &hit);
        rw_vec3 corners[3];
        is_inside = hit.blocked && collider_corners(solid, hit.contact, corners) &&
                    (i == 4 || (was_hidden[collider_instance(solid, hit.contact)] &&
                                v3_dot(area_normal(corners), hit.contact.normal) < 0));
    }
    return is_inside;
}

rw_status scene_show_all(scene *self)
{
    model *source = &self->source;
    hiding *hidden = &self->hidden;
    if (!hidden->roles) {
        return RW_OK;
    }
    const size_t count = source->instances.count + source->elements.count;
    bool *was_hidden = calloc(count, sizeof *was_hidden);
    if (!was_hidden) {
        return RW_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        was_hidden[i] = *role_at(source, i) != hidden->roles[i];
        *role_at(source, i) = hidden->roles[i];
    }
    const rw_status status = rebuild(self);
    if (status == RW_OK && is_shut_in(self, was_hidden)) {
        player_teleport(&self->visitor, hidden->safe_eye);
    }
    free(was_hidden);
    free(hidden->roles);
    hidden->roles = NULL;
    hidden->elements.count = 0;
    return status;
}
