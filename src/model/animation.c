#include "animation.h"

static rw_quaternion quaternion_of(const double value[4])
{
    return (rw_quaternion){value[0], value[1], value[2], value[3]};
}

// The last one that is not after that time, or the first.
static const keyframe *keyframe_at(const animation *self, const track *keys, double seconds)
{
    const keyframe *low = self->keyframes.at + keys->first;
    for (const keyframe *high = low + keys->count; high - low > 1;) {
        const keyframe *middle = low + (high - low) / 2;
        if (middle->seconds > seconds) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return low;
}

static double time_in_loop(const track *keys, double seconds)
{
    return keys->period > 0 ? fmod(seconds, keys->period) : 0;
}

// At an even rate, and the short way.
static rw_quaternion turn_between(rw_quaternion from, rw_quaternion to, double share)
{
    from = quaternion_unit(from);
    to = quaternion_unit(to);
    const double cosine = quaternion_dot(from, to);
    const double angle = angle_of_cosine(lesser(fabs(cosine), 1));
    if (angle < 1e-9) {
        return from;
    }
    return quaternion_mix(from, sine_of((1 - share) * angle), to, copysign(sine_of(share * angle), cosine));
}

static rw_quaternion spline_between(const keyframe *from, const keyframe *to, double t)
{
    const double span = to->seconds - from->seconds;
    const double arrived = t * t * (3 - 2 * t);
    const rw_quaternion values =
        quaternion_mix(quaternion_of(from->value), 1 - arrived, quaternion_of(to->value), arrived);
    const rw_quaternion slopes = quaternion_mix(quaternion_of(from->slope_out), t * (1 - t) * (1 - t),
                                                quaternion_of(to->slope_in), t * t * (t - 1));
    return quaternion_mix(values, 1, slopes, span);
}

// Every kind of value is handled as four numbers.
static rw_quaternion sample(const animation *self, const joint *which, track_kind kind, double seconds)
{
    const track *keys = &which->tracks[kind];
    const keyframe *from = keyframe_at(self, keys, seconds);
    const keyframe *to = from + 1;
    if (keys->blend == BLEND_STEP || to == self->keyframes.at + keys->first + keys->count || seconds <= from->seconds) {
        return quaternion_of(from->value);
    }
    const double share = (seconds - from->seconds) / (to->seconds - from->seconds);
    if (keys->blend == BLEND_CUBIC) {
        return spline_between(from, to, share);
    }
    return kind == TRACK_ROTATION
               ? turn_between(quaternion_of(from->value), quaternion_of(to->value), share)
               : quaternion_mix(quaternion_of(from->value), 1 - share, quaternion_of(to->value), share);
}

rw_pose joint_pose(const animation *self, const joint *which, double seconds)
{
    rw_pose now = which->rest;
    for (track_kind kind = TRACK_POSITION; kind < TRACK_COUNT; kind++) {
        if (which->tracks[kind].count == 0) {
            continue;
        }
        const rw_quaternion value = sample(self, which, kind, time_in_loop(&which->tracks[kind], seconds));
        if (kind == TRACK_POSITION) {
            now.position = v3(value.x, value.y, value.z);
        } else if (kind == TRACK_SCALE) {
            now.scale = v3(value.x, value.y, value.z);
        } else if (quaternion_dot(value, value) > 0) {
            now.rotation = value;
        }
    }
    return now;
}

static bool differ(track_kind kind, rw_quaternion a, rw_quaternion b)
{
    static const double ROUNDING = 1e-4;
    const rw_quaternion change = quaternion_mix(a, 1, b, kind == TRACK_ROTATION && quaternion_dot(a, b) < 0 ? 1 : -1);
    return quaternion_dot(change, change) > ROUNDING * ROUNDING;
}

bool joint_leaps(const animation *self, const joint *which, double from, double to)
{
    bool leaps = false;
    for (track_kind kind = TRACK_POSITION; kind < TRACK_COUNT; kind++) {
        const track *keys = &which->tracks[kind];
        const double before = time_in_loop(keys, from);
        const double after = time_in_loop(keys, to);
        if (keys->count > 0 && keys->blend == BLEND_STEP) {
            leaps |= differ(kind, sample(self, which, kind, before), sample(self, which, kind, after));
        } else if (keys->count > 0 && after < before) {
            leaps |= differ(kind, sample(self, which, kind, keys->period), sample(self, which, kind, 0));
        }
    }
    return leaps;
}

// From the largest of the four components, which keeps the most digits.
static rw_quaternion rotation_of(const transform *t)
{
    const rw_vec3 x = t->x;
    const rw_vec3 y = t->y;
    const rw_vec3 z = t->z;
    const rw_quaternion choices[] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                     {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                     {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                     {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    rw_quaternion best = choices[0];
    for (size_t i = 1; i < COUNT_OF(choices); i++) {
        if (quaternion_dot(choices[i], choices[i]) > quaternion_dot(best, best)) {
            best = choices[i];
        }
    }
    return quaternion_unit(best);
}

rw_pose pose_of_transform(const transform *t)
{
    // An axis that is scaled to nothing takes its direction from the other two.
    const rw_vec3 z = v3_square(t->z) > 0 ? t->z : v3_cross(t->x, t->y);
    const transform axes = transform_frame(t->origin, z, v3_square(t->x) > 0 ? t->x : v3_cross(t->y, z));
    return (rw_pose){t->origin, rotation_of(&axes), {v3_dot(t->x, axes.x), v3_dot(t->y, axes.y), v3_dot(t->z, axes.z)}};
}
