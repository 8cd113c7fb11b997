#include "figure.h"

bool figure_create(const model *source, figure *made)
{
    const size_t count = source->motion.joints.count;
    *made = (figure){count,
                     calloc(count + 1, sizeof(rw_pose)),
                     calloc(count + 1, sizeof(rw_pose)),
                     calloc(count + 1, sizeof(transform)),
                     calloc(count + 1, sizeof(transform)),
                     calloc(count + 1, sizeof(bool))};
    if (!made->now || !made->before || !made->from_rest || !made->scratch || !made->has_leapt) {
        return false;
    }
    model_pose_joints(source, (double)NAN, made->scratch, made->now);
    figure_hold(made);
    for (size_t i = 0; i < count; i++) {
        const transform rest = transform_of_pose(&made->now[i]);
        const transform back = transform_inverse(&rest);
        // A joint that rests at no size has lost its faces.
        made->from_rest[i] = v3_within(v3_add(v3_add(back.x, back.y), v3_add(back.z, back.origin)), 1e30)
                                 ? back
                                 : (transform){.origin = {0, 0, 0}};
    }
    return true;
}

void figure_free(figure *self)
{
    free(self->now);
    free(self->before);
    free(self->from_rest);
    free(self->scratch);
    free(self->has_leapt);
    *self = (figure){0};
}

void figure_hold(figure *self)
{
    for (size_t i = 0; i < self->count; i++) {
        self->before[i] = self->now[i];
    }
}

void figure_advance(figure *self, const model *source, double from, double to)
{
    figure_hold(self);
    model_pose_joints(source, to, self->scratch, self->now);
    for (size_t i = 0; i < self->count; i++) {
        const joint *which = &source->motion.joints.at[i];
        self->has_leapt[i] = isnan(from) || (which->parent != NONE && self->has_leapt[which->parent]) ||
                             joint_leaps(&source->motion, which, from, to);
        if (self->has_leapt[i]) {
            self->before[i] = self->now[i];
        }
    }
}

transform figure_motion(const figure *self, uint32_t joint_number, double share)
{
    const rw_pose blended = pose_between(&self->before[joint_number], &self->now[joint_number], share);
    const transform place = transform_of_pose(&blended);
    return transform_within(&place, self->from_rest[joint_number]);
}
