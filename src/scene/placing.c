#include "placing.h"
#include "transform.h"

#include <fnmatch.h>

// The origin is a multiple of this, so a model that is already near zero keeps its exact coordinates.
static const double ORIGIN_GRID = 256;

// Of the points that triangles use: a stray one at zero must not stretch a model at survey coordinates.
static rw_box used_bounds(const scene *model, bool *used)
{
    for (size_t i = 0; i < model->triangles.count; i++) {
        const uint32_t *corner = model->triangles.at[i].corner;
        used[corner[0]] = used[corner[1]] = used[corner[2]] = true;
    }
    const rw_vec3 first = model->points.at[model->triangles.at[0].corner[0]];
    rw_box bounds = {first, first};
    for (size_t i = 0; i < model->points.count; i++) {
        if (used[i]) {
            bounds = box_union(bounds, (rw_box){model->points.at[i], model->points.at[i]});
        }
    }
    return bounds;
}

static double on_grid(double low, double high)
{
    return round((low + high) / 2 / ORIGIN_GRID) * ORIGIN_GRID;
}

static bool place_points(scene *model, bool *used, report *out)
{
    const transform turn = transform_upright(model->up);
    const rw_box raw = used_bounds(model, used);
    const rw_vec3 a = v3_scale(transform_direction(&turn, raw.min), model->scale);
    const rw_vec3 b = v3_scale(transform_direction(&turn, raw.max), model->scale);
    model->origin = v3(on_grid(a.x, b.x), on_grid(a.y, b.y), on_grid(a.z, b.z));
    model->bounds = (rw_box){v3_sub(v3_min(a, b), model->origin), v3_sub(v3_max(a, b), model->origin)};
    if (!v3_within(model->bounds.min, RW_MAX_COORDINATE) || !v3_within(model->bounds.max, RW_MAX_COORDINATE)) {
        return fail(out, "the model is over %g km across, which is past the limit; check its units with --scale",
                    2 * RW_MAX_COORDINATE / 1000);
    }
    for (size_t i = 0; i < model->points.count; i++) {
        const rw_vec3 placed = v3_scale(transform_direction(&turn, model->points.at[i]), model->scale);
        const rw_vec3 p = used[i] ? v3_sub(placed, model->origin) : model->bounds.min;
        model->positions.at[i] = (position){{(float)p.x, (float)p.y, (float)p.z}};
    }
    model->positions.count = model->points.count;
    for (size_t i = 0; model->up != UP_Y && i < model->normals.count; i++) {
        int8_t *n = model->normals.at[i].xyzw;
        const rw_vec3 turned = transform_direction(&turn, v3(n[0], n[1], n[2]));
        model->normals.at[i] = (packed_normal){{(int8_t)turned.x, (int8_t)turned.y, (int8_t)turned.z, 0}};
    }
    return true;
}

bool scene_place(scene *model, report *out)
{
    const size_t count = model->points.count;
    bool *used = calloc(count, sizeof *used);
    const bool placed = used && list_reserve(&model->positions, count) && scene_pad_attributes(model)
                            ? place_points(model, used, out)
                            : fail_memory(out);
    free(used);
    free(model->points.at);
    memset(&model->points, 0, sizeof model->points);
    return placed;
}

static bool mark_passable(scene *model, const char *pattern)
{
    bool matched = false;
    for (part *run = model->parts.at; run < model->parts.at + model->parts.count; run++) {
        for (uint32_t at = run->name; at != NONE; at = model->names.at[at].parent) {
            if (fnmatch(pattern, scene_name(model, at), FNM_CASEFOLD) == 0) {
                matched = run->passable = true;
            }
        }
    }
    return matched;
}

static bool move_passable_last(scene *model, report *out)
{
    triangle *triangles = malloc(model->triangles.count * sizeof *triangles);
    part *parts = malloc(model->parts.count * sizeof *parts);
    const bool has_memory = triangles && parts;
    size_t triangle_count = 0;
    size_t part_count = 0;
    for (int passable = 0; has_memory && passable < 2; passable++) {
        model->blocking = triangle_count;
        for (const part *run = model->parts.at; run < model->parts.at + model->parts.count; run++) {
            if (run->passable == passable) {
                const size_t count = scene_part_end(model, run) - run->first;
                memcpy(triangles + triangle_count, model->triangles.at + run->first, count * sizeof *triangles);
                parts[part_count] = *run;
                parts[part_count++].first = (uint32_t)triangle_count;
                triangle_count += count;
            }
        }
    }
    if (has_memory) {
        memcpy(model->triangles.at, triangles, triangle_count * sizeof *triangles);
        memcpy(model->parts.at, parts, part_count * sizeof *parts);
    }
    free(triangles);
    free(parts);
    return has_memory || fail_memory(out);
}

bool scene_open_passages(scene *model, const char *const *patterns, size_t count, report *out)
{
    for (size_t i = 0; i < count; i++) {
        if (!mark_passable(model, patterns[i])) {
            say("%s: no object matches --pass \"%s\"; F3 shows the names of those nearby", out->path, patterns[i]);
        }
    }
    model->blocking = model->triangles.count;
    for (size_t i = 0; i < model->parts.count; i++) {
        if (model->parts.at[i].passable) {
            return move_passable_last(model, out);
        }
    }
    return true;
}

rw_mesh scene_blocking_mesh(const scene *model)
{
    return (rw_mesh){(const float *)model->positions.at, model->positions.count, (const uint32_t *)model->triangles.at,
                     model->blocking};
}
