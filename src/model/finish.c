#include "finish.h"
#include "instances.h"

#include <roomwalk/base.h>

typedef enum {
    VERTEX_UNUSED,   // by any face: a stray one at zero must not stretch a model at survey coordinates
    VERTEX_IN_PLACE, // in the file's coordinates
    VERTEX_SHARED,   // in its mesh's own
} vertex_use;

static void drop_left_out(model *draft)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->instances.count; i++) {
        if (draft->instances.at[i].role != ROLE_LEFT_OUT) {
            draft->instances.at[kept++] = draft->instances.at[i];
        }
    }
    draft->instances.count = kept;
}

// Marks the vertices that an instance uses, and returns their bounds in the file's coordinates.
static rw_box measure_instance(const model_builder *builder, const instance *copy, uint8_t *uses)
{
    const model *draft = &builder->draft;
    const mesh *shape = &draft->meshes.at[copy->mesh];
    rw_box bounds = NO_BOX;
    bool is_finite = true;
    if (copy->transform != NONE) {
        for (size_t i = shape->first_vertex; i < shape->first_vertex + shape->vertex_count; i++) {
            const rw_vec3 rounded = v3_of(position_of(builder->points.at[i]).xyz);
            const rw_vec3 point = transform_point(&draft->transforms.at[copy->transform], rounded);
            uses[i] = VERTEX_SHARED;
            bounds = box_with(bounds, point);
            is_finite &= v3_within(point, MAX_FILE_COORDINATE);
        }
    }
    const triangle *faces = builder->triangles.at + shape->first_triangle;
    for (size_t i = 0; copy->transform == NONE && i < shape->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t number = faces[i].corner[corner];
            if (uses[number] == VERTEX_UNUSED) {
                uses[number] = VERTEX_IN_PLACE;
                bounds = box_with(bounds, builder->points.at[number]);
                is_finite &= v3_within(builder->points.at[number], MAX_FILE_COORDINATE);
            }
        }
    }
    if (!is_finite) {
        (void)fail_not_finite(builder->out);
    }
    return bounds;
}

static bool choose_origin(model_builder *builder, uint8_t *uses)
{
    model *draft = &builder->draft;
    rw_box in_file = NO_BOX;
    for (size_t i = 0; i < draft->instances.count; i++) {
        const rw_box bounds = measure_instance(builder, &draft->instances.at[i], uses);
        if (has_role(&draft->instances.at[i], SEEN_ROLES)) {
            in_file = box_union(in_file, bounds);
        }
    }
    if (builder->out->error[0]) {
        return false;
    }
    placement *how = &draft->placement;
    const transform upright = transform_upright(how->up);
    const rw_box placed =
        box_with(box_with(NO_BOX, place_point(how, &upright, in_file.min)), place_point(how, &upright, in_file.max));
    how->origin = centre_on_grid(placed);
    draft->bounds = (rw_box){v3_sub(placed.min, how->origin), v3_sub(placed.max, how->origin)};
    return (v3_within(draft->bounds.min, RW_MAX_COORDINATE) && v3_within(draft->bounds.max, RW_MAX_COORDINATE)) ||
           fail(builder->out, "the model is over %g km across, which is past the limit; check its units with --scale",
                2 * RW_MAX_COORDINATE / 1000);
}

static void round_vertices(const model_builder *builder, const uint8_t *uses, geometry *shapes)
{
    const model *draft = &builder->draft;
    const transform upright = transform_upright(draft->placement.up);
    for (size_t i = 0; i < builder->points.count; i++) {
        rw_vec3 point = builder->points.at[i];
        if (uses[i] == VERTEX_IN_PLACE) {
            point = within_world(place_point(&draft->placement, &upright, point));
        }
        shapes->positions[i] = position_of(uses[i] == VERTEX_UNUSED ? draft->bounds.min : point);
    }
    for (size_t i = 0; i < builder->normals.count; i++) {
        const rw_vec3 normal = v3_of(builder->normals.at[i].xyz);
        shapes->normals[i] = pack_normal(uses[i] == VERTEX_SHARED ? normal : transform_direction(&upright, normal));
    }
}

static void hand_over(model_builder *builder, model *finished, geometry *shapes)
{
    shapes->vertex_count = builder->points.count;
    shapes->triangle_count = builder->triangles.count;
    shapes->triangles = builder->triangles.at;
    builder->triangles.at = NULL;
    shapes->colours = builder->colours.at;
    builder->colours.at = NULL;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        shapes->uvs[slot] = builder->uvs[slot].at;
        builder->uvs[slot].at = NULL;
    }
    *finished = builder->draft;
    builder->draft = (model){0};
}

bool builder_finish(model_builder *builder, double scale, up_axis up, model *finished, geometry *shapes)
{
    builder->draft.placement = (placement){.scale = scale, .up = up};
    drop_left_out(&builder->draft);
    if (model_triangles(&builder->draft, SEEN_ROLES) == 0) {
        return fail(builder->out, "--hide leaves nothing of it; --list shows what there is");
    }
    const size_t count = builder->points.count;
    const bool has_normals = builder->normals.count > 0;
    uint8_t *uses = calloc(count, sizeof *uses);
    *shapes = (geometry){.positions = malloc(count * sizeof(position)),
                         .normals = has_normals ? malloc(count * sizeof(packed_normal)) : NULL};
    const bool has_memory =
        (uses && shapes->positions && (shapes->normals || !has_normals)) || fail_memory(builder->out);
    const bool is_placed = has_memory && choose_origin(builder, uses);
    if (is_placed) {
        round_vertices(builder, uses, shapes);
        hand_over(builder, finished, shapes);
    } else {
        geometry_free(shapes);
    }
    free(uses);
    return is_placed;
}
