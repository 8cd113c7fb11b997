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

// Marks the vertices that an instance uses, and returns their bounds in the coordinates that users see, or no bounds
// if they are within those that are `known`.
static rw_box measure_instance(const model_builder *builder, const instance *copy, rw_box known, uint8_t *uses)
{
    const model *draft = &builder->draft;
    const mesh *shape = &draft->meshes.at[copy->mesh];
    rw_box bounds = NO_BOX;
    bool is_finite = true;
    if (copy->transform != NONE) {
        const transform to_metres =
            transform_within(&draft->placement.from_file, draft->transforms.at[copy->transform]);
        // Most instances of a large set lie within those before them.
        const bool adds_nothing =
            uses[shape->first_vertex] == VERTEX_SHARED && box_holds(known, transform_box(&to_metres, shape->bounds));
        for (size_t i = shape->first_vertex; !adds_nothing && i < shape->first_vertex + shape->vertex_count; i++) {
            const rw_vec3 rounded = v3_of(position_of(builder->points.at[i]).xyz);
            const rw_vec3 point = transform_point(&to_metres, rounded);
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
                bounds = box_with(bounds, place_point(&draft->placement, builder->points.at[number]));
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
    rw_box placed = NO_BOX;
    for (size_t i = 0; i < draft->instances.count; i++) {
        const rw_box bounds = measure_instance(builder, &draft->instances.at[i], placed, uses);
        if (has_role(&draft->instances.at[i], PRESENT_ROLES)) {
            placed = box_union(placed, bounds);
        }
    }
    if (builder->out->error[0]) {
        return false;
    }
    placement *how = &draft->placement;
    how->origin = centre_on_grid(placed);
    how->from_file.origin = v3_scale(how->origin, -1);
    draft->bounds = (rw_box){v3_sub(placed.min, how->origin), v3_sub(placed.max, how->origin)};
    return (v3_within(draft->bounds.min, RW_MAX_COORDINATE) && v3_within(draft->bounds.max, RW_MAX_COORDINATE)) ||
           fail(builder->out, "the model is over %g km across, which is past the limit; check its units with --scale",
                2 * RW_MAX_COORDINATE / 1000);
}

static void round_vertices(const model_builder *builder, const uint8_t *uses, geometry *shapes)
{
    const model *draft = &builder->draft;
    for (size_t i = 0; i < builder->points.count; i++) {
        rw_vec3 point = builder->points.at[i];
        if (uses[i] == VERTEX_IN_PLACE) {
            point = within_world(place_point(&draft->placement, point));
        }
        shapes->positions[i] = position_of(uses[i] == VERTEX_UNUSED ? draft->bounds.min : point);
    }
    for (size_t i = 0; i < builder->normals.count; i++) {
        const rw_vec3 normal = v3_of(builder->normals.at[i].xyz);
        shapes->normals[i] =
            pack_normal(uses[i] == VERTEX_SHARED ? normal : transform_direction(&draft->placement.from_file, normal));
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
    for (int slot = 0; slot < UV_SETS; slot++) {
        shapes->uvs[slot] = builder->uvs[slot].at;
        builder->uvs[slot].at = NULL;
    }
    *finished = builder->draft;
    builder->draft = (model){0};
}

bool builder_finish(model_builder *builder, reading units, model *finished, geometry *shapes)
{
    builder->draft.placement = (placement){.units = units, .from_file = reading_transform(units)};
    drop_left_out(&builder->draft);
    if (model_triangles(&builder->draft, PRESENT_ROLES) == 0) {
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
