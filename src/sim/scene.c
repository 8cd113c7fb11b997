#include "scene.h"

void scene_destroy(scene *self)
{
    if (!self) {
        return;
    }
    player_destroy(&self->visitor);
    for (int i = 0; i < COLLIDER_COUNT; i++) {
        collider_destroy(&self->colliders[i]);
    }
    free(self->hidden.elements.at);
    free(self->hidden.roles);
    free(self->parcel.at);
    door_play_free(&self->swings);
    figure_free(&self->show.joints);
    places_free(&self->named);
    free(self->doors.at);
    ground_free(&self->round);
    geometry_free(&self->merged);
    model_free(&self->source);
    free(self);
}

transform scene_motion(const scene *self, uint32_t mover, double share)
{
    const figure *joints = &self->show.joints;
    if (mover < joints->count) {
        return figure_motion(joints, mover, share);
    }
    const size_t leaf = mover - joints->count;
    return leaf_motion(&self->doors.at[leaf], door_play_share(&self->swings, leaf));
}

bool scene_is_still(const scene *self)
{
    return !self->show.is_playing && self->swings.moving == 0 && player_is_still(&self->visitor);
}

plan_source scene_plan_source(const scene *self)
{
    return (plan_source){
        &self->colliders[COLLIDER_BLOCKING], &self->named, &self->doors, self->focus,
        greater(standing_height(self->visitor.start.body),
                self->visitor.start.body.kind == BODY_WHEELCHAIR ? standing_height(default_body()) : 0)};
}

// The colliders hold each leaf shut. So a ray passes those that are open, unless it has been moved back along with
// the one that it is meant for.
static void look_into(const scene *self, const collider *faces, uint32_t open_leaf, rw_vec3 origin, rw_vec3 direction,
                      sighting *nearest)
{
    enum { MOST_PASSED = 64 };
    static const double PAST = 1e-5;
    const transform motion = open_leaf == NONE
                                 ? IDENTITY
                                 : leaf_motion(&self->doors.at[open_leaf], door_play_share(&self->swings, open_leaf));
    const transform back = transform_undone(&motion);
    const rw_vec3 way = transform_direction(&back, direction);
    rw_vec3 from = transform_point(&back, origin);
    rw_hit hit = {0};
    for (int i = 0; i < MOST_PASSED &&
                    rw_cast_ray(faces->world, from, v3_scale(way, RW_MAX_COORDINATE), &hit) == RW_OK && hit.blocked;
         i++) {
        const uint32_t number = collider_instance(faces, hit.contact);
        const instance *copy = number == NONE ? NULL : &self->source.instances.at[number];
        const bool is_open = copy && copy->leaf != NONE && door_play_share(&self->swings, copy->leaf) != 0;
        const rw_vec3 point = transform_point(&motion, hit.contact.point);
        if ((is_open ? copy->leaf : NONE) == open_leaf && !(copy && copy->role == ROLE_UNSEEN)) {
            if (!nearest->is_met || v3_distance(point, origin) < v3_distance(nearest->point, origin)) {
                *nearest = (sighting){copy ? copy->element : NONE, point, true, is_open};
            }
            return;
        }
        from = v3_along(hit.contact.point, way, PAST);
    }
}

sighting scene_look(const scene *self, rw_vec3 origin, rw_vec3 direction)
{
    sighting nearest = {.element = NONE};
    for (int kind = 0; kind < COLLIDER_COUNT; kind++) {
        look_into(self, &self->colliders[kind], NONE, origin, direction, &nearest);
    }
    for (uint32_t leaf = 0; leaf < self->doors.count; leaf++) {
        if (door_play_share(&self->swings, leaf) != 0) {
            look_into(self, &self->colliders[COLLIDER_PASSABLE], leaf, origin, direction, &nearest);
        }
    }
    return nearest;
}

uint32_t scene_find_id(const scene *self, const char *id)
{
    for (uint32_t i = 0; i < self->source.elements.count; i++) {
        if (strcmp(model_string(&self->source, self->source.elements.at[i].id), id) == 0) {
            return i;
        }
    }
    return NONE;
}

bool *elements_within(const model *source, uint32_t outer)
{
    bool *is_within = calloc(source->elements.count, sizeof *is_within);
    for (size_t i = outer; is_within && i < source->elements.count; i++) {
        const uint32_t parent = source->elements.at[i].parent;
        is_within[i] = i == outer || (parent != NONE && is_within[parent]);
    }
    return is_within;
}
