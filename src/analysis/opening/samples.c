#include "evidence.h"

// A face of a wide plain counts for no more than a part of what stands on it.
static double weight_of(const sketch *model_sketch, size_t face, bool favours_small)
{
    const double size = v3_distance(model_sketch->focus.min, model_sketch->focus.max) / model_sketch->unit;
    const double area = lesser(v3_length(area_normal(model_sketch->faces.at[face].corners)), size * size / 2);
    return favours_small ? sqrt(sqrt(area)) : area;
}

void spread_samples(const sketch *model_sketch, sample samples[SAMPLES])
{
    const sketch_face *faces = model_sketch->faces.at;
    for (int kind = 0; kind < 2; kind++) {
        double total = 0;
        for (size_t i = 0; i < model_sketch->faces.count; i++) {
            total += weight_of(model_sketch, i, kind == 1);
        }
        size_t face = 0;
        double passed = weight_of(model_sketch, 0, kind == 1);
        for (int i = kind; i < SAMPLES; i += 2) {
            while (passed * SAMPLES < total * (i + 0.5) && face + 1 < model_sketch->faces.count) {
                passed += weight_of(model_sketch, ++face, kind == 1);
            }
            samples[i] = (sample){point_in_triangle(faces[face].corners, i), v3_unit(area_normal(faces[face].corners)),
                                  &faces[face]};
        }
    }
}

// 1 for parallel directions, falling to a half at about 48 / sqrt(2^doublings) degrees.
static double closeness(rw_vec3 a, rw_vec3 b, int doublings)
{
    double value = v3_dot(a, b) * v3_dot(a, b);
    for (int i = 0; i < doublings; i++) {
        value *= value;
    }
    return value;
}

// The normal that most are close to, of those that are square to `other`, which may be zero.
static rw_vec3 commonest_normal(const sample samples[SAMPLES], rw_vec3 other)
{
    enum { TRIED_EVERY = 14, NARROW = 6 };
    rw_vec3 best = IDENTITY.x;
    double most = 0;
    for (int i = 0; i < SAMPLES; i += TRIED_EVERY) {
        double support = 0;
        for (int k = 0; k < SAMPLES && fabs(v3_dot(samples[i].normal, other)) < 0.2; k += 2) {
            support += closeness(samples[i].normal, samples[k].normal, NARROW);
        }
        if (support > most) {
            most = support;
            best = samples[i].normal;
        }
    }
    return best;
}

// Moves to the mean of the normals near it: broadly for a scan's noise, and then ever more narrowly.
static rw_vec3 refined(const sample samples[SAMPLES], rw_vec3 axis)
{
    static const int DOUBLINGS[] = {4, 5, 6, 7, 9};
    for (size_t round = 0; round < COUNT_OF(DOUBLINGS); round++) {
        rw_vec3 sum = v3_scale(axis, 1e-9);
        for (int i = 0; i < SAMPLES; i += 2) {
            sum = v3_along(
                sum, samples[i].normal,
                copysign(closeness(axis, samples[i].normal, DOUBLINGS[round]), v3_dot(axis, samples[i].normal)));
        }
        axis = v3_unit(sum);
    }
    return axis;
}

transform find_own_axes(const sample samples[SAMPLES])
{
    const rw_vec3 first = refined(samples, commonest_normal(samples, v3(0, 0, 0)));
    const transform rough = transform_frame(v3(0, 0, 0), first, commonest_normal(samples, first));
    return (transform){refined(samples, rough.x), refined(samples, rough.y), first, {0, 0, 0}};
}
