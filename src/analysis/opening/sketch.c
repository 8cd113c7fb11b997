#include "sketch.h"
#include "backdrop.h"
#include "base/order.h"

enum {
    MOST_FACES = 12000,
    MOST_VISITED = 2000000, // of instances, beyond which only some of each are looked at
    AREA_CLASSES = 256,     // a doubling each, as a float's exponent
};

// Enlarged faces lie at random, so they need this much more area than they stand for to leave few holes.
static const double OVERLAP = 3;
// In the sketch's units. What lies further out is a stray.
static const double STRAY_DISTANCE = 300;

typedef struct {
    const model_builder *builder;
    size_t instanced_stride;
    size_t instance, face; // the next
    size_t stride;         // the number of faces that the last one stands for
} face_cursor;

static bool next_face(face_cursor *at, rw_vec3 corners[3])
{
    const model *draft = &at->builder->draft;
    for (; at->instance < draft->instances.count; at->instance++) {
        const instance *copy = &draft->instances.at[at->instance];
        const size_t count = has_role(copy, BLOCKING_ROLES) ? draft->meshes.at[copy->mesh].triangle_count : 0;
        if (at->face < count) {
            builder_corners(at->builder, copy, at->face, corners);
            at->stride = copy->transform == NONE ? 1 : at->instanced_stride;
            at->face += at->stride;
            return !at->builder->out->is_cancelled;
        }
        at->face = (at->face - count) % at->instanced_stride;
    }
    return false;
}

static double area_of(const face_cursor *at, const rw_vec3 corners[3])
{
    return v3_length(area_normal(corners)) / 2 * (double)at->stride;
}

// The area under which faces are pooled, for the sketch to have about MOST_FACES.
static double least_exact_area(face_cursor at)
{
    double counts[AREA_CLASSES] = {0};
    double areas[AREA_CLASSES] = {0};
    double larger = 0;
    for (rw_vec3 corners[3]; next_face(&at, corners); larger++) {
        const float area = (float)lesser(area_of(&at, corners), 1e38);
        const uint32_t size = u32_at((const char *)&area) >> 23 & (AREA_CLASSES - 1);
        counts[size]++;
        areas[size] += (double)area;
    }
    double pooled = 0;
    for (int size = 0; size < AREA_CLASSES; size++) {
        const double least = ldexp(1, size - 127);
        if (larger + pooled / least <= MOST_FACES) {
            return size == 0 ? 0 : least;
        }
        larger -= counts[size];
        pooled += areas[size];
    }
    return HUGE_VAL;
}

static sketch_face enlarged(const rw_vec3 corners[3], double area)
{
    const rw_vec3 middle = v3_scale(v3_add(corners[0], v3_add(corners[1], corners[2])), 1.0 / 3);
    const transform axes = transform_frame(middle, area_normal(corners), v3_sub(corners[1], corners[0]));
    const double radius = sqrt(4 * area / sqrt(27));
    const double across = radius * sqrt(0.75);
    return (sketch_face){{transform_point(&axes, v3(radius, 0, 0)), transform_point(&axes, v3(-radius / 2, across, 0)),
                          transform_point(&axes, v3(-radius / 2, -across, 0))},
                         false};
}

static bool gather_faces(const model_builder *builder, sketch *made)
{
    const size_t total = model_triangles(&builder->draft, BLOCKING_ROLES);
    face_cursor at = {.builder = builder, .instanced_stride = 1 + 2 * (total / MOST_VISITED)};
    const double least = total > MOST_FACES ? least_exact_area(at) : 0;
    double pooled = 0;
    size_t enlarged_count = 0;
    bool has_memory = true;
    for (rw_vec3 corners[3]; has_memory && next_face(&at, corners);) {
        const double area = area_of(&at, corners);
        if (area >= least && at.stride == 1) {
            has_memory = !within(area, 1e-60, 1e60) ||
                         list_add(&made->faces, (sketch_face){{corners[0], corners[1], corners[2]}, true});
        } else if (within(area, 1e-60, 1e60) && (pooled += area) >= least) {
            has_memory = list_add(&made->faces, enlarged(corners, OVERLAP * pooled));
            pooled = 0;
            enlarged_count++;
        }
    }
    made->grain = enlarged_count > made->faces.count * 9 / 10 ? 2.5 * sqrt(least) : 0;
    return has_memory;
}

// By the middle four fifths of the faces' corners.
static void find_bulk(sketch *made)
{
    enum { SAMPLES = 201 };
    double ends[2][3];
    for (int axis = 0; axis < 3; axis++) {
        double values[SAMPLES];
        for (size_t i = 0; i < SAMPLES; i++) {
            const rw_vec3 corner = made->faces.at[i * made->faces.count / SAMPLES].corners[i % 3];
            values[i] = (double[]){corner.x, corner.y, corner.z}[axis];
        }
        ends[0][axis] = quantile(values, SAMPLES, 0.1);
        ends[1][axis] = quantile(values, SAMPLES, 0.9);
    }
    const rw_vec3 low = {ends[0][0], ends[0][1], ends[0][2]};
    const rw_vec3 high = {ends[1][0], ends[1][1], ends[1][2]};
    made->centre = v3_between(low, high, 0.5);
    made->unit = greater(v3_distance(low, high), 1e-30);
}

static void normalise_faces(sketch *made)
{
    rw_box near = NO_BOX;
    size_t kept = 0;
    for (sketch_face *face = made->faces.at; face < list_end(&made->faces); face++) {
        const rw_box in_file = box_round(face->corners);
        for (int i = 0; i < 3; i++) {
            face->corners[i] = within_world(v3_scale(v3_sub(face->corners[i], made->centre), 1 / made->unit));
        }
        if (boxes_touch(box_round(face->corners), box_grown((rw_box){0}, STRAY_DISTANCE))) {
            made->faces.at[kept++] = *face;
            near = box_union(near, in_file);
        }
    }
    made->faces.count = kept;
    made->focus = box_is_empty(made->focus) ? near : made->focus;
}

static bool build_world(sketch *made)
{
    const size_t count = 3 * made->faces.count;
    position *corners = malloc((count + 1) * sizeof *corners);
    uint32_t *numbers = malloc((count + 1) * sizeof *numbers);
    for (uint32_t i = 0; corners && numbers && i < count; i++) {
        corners[i] = position_of(made->faces.at[i / 3].corners[i % 3]);
        numbers[i] = i;
    }
    const bool is_built = corners && numbers &&
                          rw_world_create((rw_mesh){corners->xyz, count, numbers, count / 3}, &made->world) == RW_OK;
    free(corners);
    free(numbers);
    return is_built;
}

bool sketch_create(const model_builder *builder, bool needs_world, sketch *made)
{
    *made = (sketch){.unit = 1, .focus = NO_BOX};
    if (!gather_faces(builder, made) || !remove_backdrop(made)) {
        return fail_memory(builder->out);
    }
    if (made->faces.count > 0) {
        find_bulk(made);
        normalise_faces(made);
    }
    return report_may_continue(builder->out) && (!needs_world || build_world(made) || fail_memory(builder->out));
}

void sketch_free(sketch *self)
{
    free(self->faces.at);
    rw_world_destroy(self->world);
}
