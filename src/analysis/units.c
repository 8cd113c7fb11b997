// Two facts about buildings do the work: floors and ceilings have more area than the walls that face any one way,
// and a storey is about 2.7 m high.
#include "units.h"

#include <stdio.h>

enum {
    MAX_SAMPLES = 30000, // triangles
    COLUMNS = 24,        // along each side of the plan
    MAX_LAYERS = 32,
};

static const double USUAL_STOREY = 2.7;
// A building stays as it is unless its rooms are higher than this, or the whole is smaller or larger than these.
static const double HIGHEST_STOREY = 70;
static const double SMALLEST_EXTENT = 2;
static const double LARGEST_EXTENT = 20000;

static const struct {
    const char *name;
    double metres, oddity;
} UNITS[] = {{"metres", 1, 0},        {"millimetres", 0.001, 0}, {"centimetres", 0.01, 0},
             {"inches", 0.0254, 0.1}, {"a large unit", 100, 1},  {"a large unit", 1000, 1}};

// The model as it would stand with one axis up. Lengths are in the file's units.
typedef struct {
    up_axis up;
    rw_box bounds;
    double area, horizontal_area, wall_area;
    double projected_area, projected_height; // seen from above; and its mean height
    double wall_height;                      // the mean of the walls' triangles
} shape_facts;

// Goes through the faces of every instance in turn, as they would stand with one axis up.
typedef struct {
    const model_builder *builder;
    transform upright;
    size_t stride;
    size_t instance, face; // the next
} face_cursor;

static face_cursor first_face(const model_builder *builder, up_axis up, size_t stride)
{
    return (face_cursor){.builder = builder, .upright = transform_upright(up), .stride = stride};
}

static bool next_face(face_cursor *at, rw_vec3 corners[3])
{
    const model *draft = &at->builder->draft;
    for (; at->instance < draft->instances.count; at->instance++) {
        const instance *copy = &draft->instances.at[at->instance];
        const size_t count = has_role(copy, SEEN_ROLES) ? draft->meshes.at[copy->mesh].triangle_count : 0;
        if (at->face < count) {
            builder_corners(at->builder, copy, at->face, corners);
            for (int i = 0; i < 3; i++) {
                corners[i] = transform_direction(&at->upright, corners[i]);
            }
            at->face += at->stride;
            return !at->builder->out->is_cancelled;
        }
        at->face -= count;
    }
    return false;
}

static bool is_wall(rw_vec3 normal)
{
    return fabs(normal.y) < 0.25 * v3_length(normal);
}

static shape_facts gather_facts(const model_builder *builder, up_axis up)
{
    const size_t count = model_triangles(&builder->draft, SEEN_ROLES);
    shape_facts s = {.bounds = NO_BOX, .up = up};
    // A sample would miss the few large walls of a model that is mostly furniture, so it is only for scans, whose
    // parts are few and whose triangles are all alike.
    const size_t stride = builder->draft.instances.count > 8 ? 1 : 1 + 2 * (count / MAX_SAMPLES / 2);
    rw_vec3 c[3];
    for (face_cursor faces = first_face(builder, up, stride); next_face(&faces, c);) {
        const rw_box box = box_round(c);
        const rw_vec3 normal = area_normal(c);
        const double area = v3_length(normal);
        const double projected = fabs(normal.y);
        s.bounds = box_union(s.bounds, box);
        s.area += area;
        s.horizontal_area += projected > 0.97 * area ? area : 0;
        if (is_wall(normal)) {
            s.wall_area += area;
            s.wall_height += area * (box.max.y - box.min.y);
        }
        s.projected_area += projected;
        s.projected_height += projected * (box.min.y + box.max.y) / 2;
    }
    s.wall_height = s.wall_area > 0 ? s.wall_height / s.wall_area : 0;
    s.projected_height = s.projected_area > 0 ? s.projected_height / s.projected_area : 0;
    return s;
}

// How much the model looks as if it stands this way up, as a logarithm.
static double uprightness(shape_facts s)
{
    const double height = s.bounds.max.y - s.bounds.min.y;
    const double is_square = (s.horizontal_area + s.wall_area) / s.area;
    const double is_low = height > 0 ? 0.5 - (s.projected_height - s.bounds.min.y) / height : 0.5;
    const bool rests_on_zero = fabs(s.bounds.min.y) <= 0.15 * height;
    // In metres, centimetres or millimetres; or in inches.
    const bool is_one_storey = within(height / pow(10, floor(log10(height))), 2.2, 3.2) || within(height, 86, 126);
    return log(s.projected_area / s.area + 0.01) + is_square + 1.5 * is_low + (rests_on_zero ? 0.3 : 0) +
           (is_one_storey ? 0.25 : 0);
}

static up_axis guess_up(const model_builder *builder)
{
    const double habit = builder->declared.is_usually_z_up ? 0.1 : 0.22;
    return uprightness(gather_facts(builder, UP_Z)) > uprightness(gather_facts(builder, UP_Y)) + habit ? UP_Z : UP_Y;
}

typedef struct {
    int count;
    double heights[MAX_LAYERS];
} column;

// Adds the triangle's height to each upright line that passes through it.
static void pierce(column columns[COLUMNS][COLUMNS], rw_box bounds, const rw_vec3 corners[3])
{
    rw_vec3 c[3];
    for (int i = 0; i < 3; i++) {
        // The odd offsets keep the lines off the edges of a regular model.
        c[i] = v3((corners[i].x - bounds.min.x) / (bounds.max.x - bounds.min.x) * COLUMNS - 0.4817, corners[i].y,
                  (corners[i].z - bounds.min.z) / (bounds.max.z - bounds.min.z) * COLUMNS - 0.5231);
    }
    const rw_box box = box_round(c);
    for (int x = (int)ceil(clamped(box.min.x, 0, COLUMNS)); x < COLUMNS && x <= box.max.x; x++) {
        for (int z = (int)ceil(clamped(box.min.z, 0, COLUMNS)); z < COLUMNS && z <= box.max.z; z++) {
            double share[3];
            for (int i = 0; i < 3; i++) {
                share[i] = v3_cross(v3_sub(c[(i + 1) % 3], v3(x, 0, z)), v3_sub(c[(i + 2) % 3], v3(x, 0, z))).y;
            }
            column *line = &columns[x][z];
            if (share[0] * share[1] > 0 && share[0] * share[2] > 0 && line->count < MAX_LAYERS) {
                line->heights[line->count++] =
                    (share[0] * c[0].y + share[1] * c[1].y + share[2] * c[2].y) / (share[0] + share[1] + share[2]);
            }
        }
    }
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The height of a typical storey; zero for open ground.
static double storey_height(const model_builder *builder, shape_facts s)
{
    struct {
        column columns[COLUMNS][COLUMNS];
        double gaps[COLUMNS * COLUMNS * MAX_LAYERS];
    } *scratch = calloc(1, sizeof *scratch);
    if (!scratch) {
        (void)fail_memory(builder->out);
        return 0;
    }
    rw_vec3 corners[3];
    for (face_cursor faces = first_face(builder, s.up, 1); next_face(&faces, corners);) {
        pierce(scratch->columns, s.bounds, corners);
    }
    double *gaps = scratch->gaps;
    size_t count = 0;
    double enclosed = 0;
    for (int i = 0; i < COLUMNS * COLUMNS; i++) {
        column *line = &scratch->columns[i / COLUMNS][i % COLUMNS];
        qsort(line->heights, (size_t)line->count, sizeof(double), ascending);
        for (int layer = 1; layer < line->count; layer++) {
            gaps[count] = line->heights[layer] - line->heights[layer - 1];
            enclosed += gaps[count++];
        }
    }
    // The median by volume, so that the many thin gaps inside slabs and furniture count for little.
    qsort(gaps, count, sizeof *gaps, ascending);
    double median = 0;
    double below = 0;
    for (size_t i = 0; i < count && below < enclosed / 2; i++) {
        median = gaps[i];
        below += median;
    }
    free(scratch);
    const double height = s.bounds.max.y - s.bounds.min.y;
    const bool is_roofless = s.wall_area > 0.2 * s.area && s.projected_height - s.bounds.min.y < 0.15 * height;
    return is_roofless ? height : greater(median, s.wall_height);
}

// A level often lies in a box of sky: faces as tall as the whole, round walls that are all far lower.
// Returns the mean height of those walls, or zero if it does not.
static double walls_under_sky(const model_builder *builder, shape_facts s)
{
    const double height = s.bounds.max.y - s.bounds.min.y;
    rw_box inner = {s.bounds.max, s.bounds.min};
    double area = 0;
    double wall_height = 0;
    rw_vec3 c[3];
    for (face_cursor faces = first_face(builder, s.up, 1);
         inner.max.y - inner.min.y < height / 6 && next_face(&faces, c);) {
        const rw_box box = box_round(c);
        const rw_vec3 normal = area_normal(c);
        if (is_wall(normal) && box.max.y - box.min.y < 0.9 * height) {
            inner = box_union(inner, box);
            area += v3_length(normal);
            wall_height += v3_length(normal) * (box.max.y - box.min.y);
        }
    }
    return area > 0 && inner.max.y - inner.min.y < height / 6 && s.wall_height > height / 2 ? wall_height / area : 0;
}

static bool is_believable(double scale, double floor_to_floor, double extent)
{
    return floor_to_floor * scale <= HIGHEST_STOREY && extent * scale >= SMALLEST_EXTENT &&
           (extent * scale <= LARGEST_EXTENT ||
            (floor_to_floor * scale >= 2 && extent * scale <= 2 * RW_MAX_COORDINATE));
}

static double guess_scale(const model_builder *builder, up_axis up, double declared)
{
    const shape_facts s = gather_facts(builder, up);
    const rw_vec3 size = v3_sub(s.bounds.max, s.bounds.min);
    const double extent = greater(size.y, greater(size.x, size.z));
    if (is_believable(declared, size.y, extent)) {
        return declared;
    }
    // Low walls are as often a room's furniture, unless the room would be absurd in every unit or they look like rooms.
    const double walls = walls_under_sky(builder, s);
    const double floor_to_floor =
        walls > 0 && (within(walls * declared, 2, 10) || size.y > 20000) ? walls : storey_height(builder, s);
    if (is_believable(declared, floor_to_floor, extent)) {
        return declared;
    }
    double best = declared;
    double least = HUGE_VAL;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        const double scale = UNITS[i].metres;
        const double ratio = floor_to_floor > 0 ? floor_to_floor * scale / USUAL_STOREY : extent * scale / 30;
        // A storey is far more often twice the usual height than half of it.
        const double misfit = (ratio < 1 ? -3 : 1) * log(ratio) + UNITS[i].oddity;
        if (is_believable(scale, floor_to_floor, extent) && misfit < least && (scale <= 1 || misfit < 1.6)) {
            best = scale;
            least = misfit;
        }
    }
    return best;
}

// The scale must be one of UNITS.
static const char *unit_name(double scale)
{
    size_t i = 0;
    while (UNITS[i].metres != scale) {
        i++;
    }
    return UNITS[i].name;
}

model_units settle_units(const model_builder *builder, model_units given)
{
    model_units settled = {given.scale, given.up != UP_UNKNOWN ? given.up : builder->declared.up};
    const bool guesses_up = settled.up == UP_UNKNOWN;
    if (guesses_up) {
        settled.up = guess_up(builder);
    }
    const double declared = builder->declared.scale > 0 ? builder->declared.scale : 1;
    if (given.scale == 0) {
        settled.scale = builder->declared.is_binding ? declared : guess_scale(builder, settled.up, declared);
    }
    if (!report_may_continue(builder->out)) {
        return settled;
    }
    const bool turned = guesses_up && settled.up != UP_Y;
    if (given.scale == 0 && settled.scale != declared) {
        note(builder->out, "assuming %s (--scale %g)%s from its geometry; override with --scale%s",
             unit_name(settled.scale), settled.scale, turned ? " and Z up (--up z)" : "",
             guesses_up ? " and --up" : "");
    } else if (turned) {
        note(builder->out, "assuming Z up (--up z) from its geometry; override with --up");
    }
    return settled;
}
