#include "units.h"
#include "evidence.h"
#include "platform/task.h"
#include <stdio.h>

// Scores are in points, of which each makes a reading about e times as likely. `bench_readings` shows what a change
// to them does.

static const double SIGN_POINTS[SIGN_COUNT] = {
    [SIGN_LEVEL] = 10,   [SIGN_SQUARE] = 10,  [SIGN_ENCLOSED] = 18, [SIGN_STANDING] = 3,  [SIGN_CLUTTER] = 4,
    [SIGN_DOORWAYS] = 3, [SIGN_STAIRS] = 2.7, [SIGN_ROOFS] = 17,    [SIGN_WINDING] = 1.2, [SIGN_ZERO] = 2,
};

typedef struct {
    double metres, points;
} knot;

enum { KNOTS = 8 };

// Between two knots the points go with the logarithm of the length. Beyond the ends they stay.
static const knot SIZE_POINTS[SIZE_COUNT][KNOTS] = {
    [SIZE_CEILING] = {{0.5, -9}, {1.7, -5}, {2.15, 4}, {3.1, 4}, {5, 1.2}, {25, 0.3}, {70, -2}, {400, -9}},
    [SIZE_WALL] = {{0.05, -6}, {0.9, -0.5}, {2.3, 2.5}, {3.3, 2.5}, {6, 1}, {40, 0.2}, {150, -0.8}, {1000, -7}},
    [SIZE_DOORWAY] = {{0.5, -4}, {1.8, -1}, {1.95, 4}, {2.35, 4}, {2.9, 0.5}, {5, 0}, {15, -0.5}, {80, -4}},
    [SIZE_TABLE] = {{0.03, -2}, {0.2, -0.5}, {0.38, 1.5}, {0.9, 1.5}, {1.25, 0}, {3, 0}, {10, -0.5}, {50, -2}},
    [SIZE_RISER] = {{0.02, -3}, {0.09, -1}, {0.14, 2}, {0.21, 2}, {0.35, 1}, {0.55, -0.5}, {1, -2}, {5, -3}},
    [SIZE_FLOOR] = {{0.3, -9}, {1.2, -4}, {2.2, -0.5}, {5, 0}, {100, 0}, {1000, -0.5}, {20000, -1.4}, {100000, -9}},
};

// How unusual each is in a file that does not say so.
static const struct {
    const char *name;
    double metres, points;
} UNITS[] = {{"metres", 1, -1},         {"millimetres", 0.001, -1.5}, {"centimetres", 0.01, -1.5},
             {"inches", 0.0254, -2.2},  {"feet", 0.3048, -3.4},       {"Quake units", QUAKE_UNIT, -7},
             {"a large unit", 100, -4}, {"a large unit", 1000, -4}};
static const double BRUSH_MAP_POINTS = 14; // for Quake's unit, where the objects are named as brushes
static const double GRID_POINTS = 7;       // and where the corners lie on its grid
static const double Z_UP_POINTS = -1.3;
static const double OTHER_UP_POINTS = -2.9;
static const double TILT_POINTS = -4.2;
// With a smaller share of upright faces, a tilted model cannot be told from a hillside.
static const double TILT_NEEDS_WALLS = 0.15;
// Some unit makes almost any axis look human, so sizes count for less in choosing the axis.
static const double SIZES_FOR_UP = 0.45;
// For going against what a file declares. A scanner declares an axis without knowing it, so a tilt does not.
static const double OVERRULED_UP_POINTS = -5;
static const double OVERRULED_UNIT_POINTS = -6;
// Any small thing makes a hall if it is enlarged enough, so its sizes must then earn this much.
static const double ENLARGING_NEEDS = 1.5;
// The cosine of the tilt up to which a model counts as level.
static const double UNTILTED = 0.9991;

enum { MOST_AXES = 6 };

typedef struct {
    const sketch *model_sketch;
    sample samples[SAMPLES];
    rw_vec3 axes[MOST_AXES];
    size_t axis_count;
    evidence found[MOST_AXES][2];
    atomic_bool lacks_memory;
    reading as_is, given;
    declared_units declared;
    double quake_points;
} trial;

static double points_for(const knot knots[KNOTS], double metres)
{
    int next = 1;
    while (next < KNOTS - 1 && metres > knots[next].metres) {
        next++;
    }
    const knot low = knots[next - 1];
    const double share = log(greater(metres, low.metres) / low.metres) / log(knots[next].metres / low.metres);
    return low.points + (knots[next].points - low.points) * lesser(share, 1);
}

static double size_points(const evidence *found, double scale)
{
    double points = 0;
    for (int kind = 0; kind < SIZE_COUNT; kind++) {
        points += found->sizes[kind].confidence * points_for(SIZE_POINTS[kind], found->sizes[kind].length * scale);
    }
    return points;
}

static double up_points(const trial *self, reading tried, const evidence *found)
{
    // What is higher than this may as well be a pillar on its side.
    static const double HIGHEST_FURNITURE = 1.5;
    const rw_vec3 up = v3_unit(tried.up);
    const bool is_furniture = found->sizes[SIZE_TABLE].length * tried.scale < HIGHEST_FURNITURE;
    double points = is_furniture ? 0 : -SIGN_POINTS[SIGN_CLUTTER] * found->signs[SIGN_CLUTTER];
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        points += SIGN_POINTS[sign] * found->signs[sign];
    }
    if (v3_dot(up, v3_unit(self->as_is.up)) > UNTILTED) {
        return points;
    }
    if (v3_within(up, UNTILTED)) {
        return found->signs[SIGN_SQUARE] - found->signs[SIGN_LEVEL] < TILT_NEEDS_WALLS ? -HUGE_VAL
                                                                                       : points + TILT_POINTS;
    }
    points += knows_up(self->declared.units) ? OVERRULED_UP_POINTS : 0;
    if (up.z == 1) {
        return points + (self->declared.is_usually_z_up ? Z_UP_POINTS / 3 : Z_UP_POINTS);
    }
    return points + (up.y == 1 ? Z_UP_POINTS : OTHER_UP_POINTS);
}

// Sets the best scale, and returns its points.
static double choose_scale(const trial *self, const evidence *found, double *scale)
{
    *scale = self->as_is.scale;
    double best = size_points(found, *scale);
    for (size_t i = 0; self->given.scale == 0 && i < COUNT_OF(UNITS); i++) {
        const double earned = size_points(found, UNITS[i].metres);
        const double points = earned + UNITS[i].points + (self->declared.units.scale > 0 ? OVERRULED_UNIT_POINTS : 0) +
                              (UNITS[i].metres == QUAKE_UNIT ? self->quake_points : 0);
        if (points > best && (UNITS[i].metres < self->as_is.scale || earned > ENLARGING_NEEDS)) {
            best = points;
            *scale = UNITS[i].metres;
        }
    }
    return best;
}

// The share of the sampled corners whose coordinates are all multiples of eight.
static double share_on_grid(const trial *self)
{
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const rw_vec3 cells = v3_scale(
            v3_along(self->model_sketch->centre, self->samples[i].face->corners[i % 3], self->model_sketch->unit),
            1.0 / 8);
        count += v3_within(v3_sub(cells, v3(round(cells.x), round(cells.y), round(cells.z))), 1e-4) ? 1 : 0;
    }
    return (double)count / SAMPLES;
}

// To the digits that a message shows, so that its --up repeats it exactly.
static rw_vec3 rounded(rw_vec3 direction)
{
    return v3(round(direction.x * 1e4) / 1e4, round(direction.y * 1e4) / 1e4, round(direction.z * 1e4) / 1e4);
}

static void list_axes(trial *self)
{
    if (knows_up(self->given)) {
        self->axes[self->axis_count++] = self->given.up;
        return;
    }
    const transform own = find_own_axes(self->samples);
    const rw_vec3 tried[MOST_AXES] = {IDENTITY.y,     IDENTITY.z,     IDENTITY.x,
                                      rounded(own.z), rounded(own.x), rounded(own.y)};
    for (size_t i = 0; i < MOST_AXES; i++) {
        if (i < 3 || v3_within(tried[i], UNTILTED)) {
            self->axes[self->axis_count++] = tried[i];
        }
    }
}

static void try_axis(void *context, size_t number, size_t worker)
{
    (void)worker;
    trial *self = context;
    if (!gather_evidence(self->model_sketch, self->samples, v3_unit(self->axes[number]), self->found[number])) {
        self->lacks_memory = true;
    }
}

static reading best_reading(trial *self, bool is_brush_map)
{
    spread_samples(self->model_sketch, self->samples);
    self->quake_points = is_brush_map ? BRUSH_MAP_POINTS : GRID_POINTS * share_on_grid(self);
    list_axes(self);
    parallel_for(self->axis_count, try_axis, self);
    reading best = self->as_is;
    double most = -HUGE_VAL;
    for (size_t i = 0; i < (knows_up(self->given) ? 1 : 2 * self->axis_count); i++) {
        const evidence *found = &self->found[i / 2][i % 2];
        reading next = {.up = v3_scale(self->axes[i / 2], i % 2 == 0 ? 1 : -1)};
        const double for_sizes = choose_scale(self, found, &next.scale);
        const double points = SIZES_FOR_UP * for_sizes + up_points(self, next, found);
        if (points > most) {
            most = points;
            best = next;
        }
    }
    return best;
}

static reading or_else(reading first, reading second)
{
    return (reading){first.scale > 0 ? first.scale : second.scale, knows_up(first) ? first.up : second.up};
}

static reading as_it_is(const model_builder *builder, reading given)
{
    return or_else(given, or_else(builder->declared.units, (reading){1, IDENTITY.y}));
}

bool settle_units(const model_builder *builder, reading given, bool is_brush_map, opening *settled)
{
    *settled = (opening){as_it_is(builder, given), NO_BOX};
    if (builder->declared.is_binding) {
        return true;
    }
    const bool is_open = given.scale == 0 || !knows_up(given);
    sketch model_sketch = {0};
    trial *self = calloc(1, sizeof *self);
    bool is_done = (self || fail_memory(builder->out)) && sketch_create(builder, is_open, &model_sketch);
    if (is_done && is_open && model_sketch.faces.count > 0) {
        self->model_sketch = &model_sketch;
        self->as_is = settled->units;
        self->given = given;
        self->declared = builder->declared;
        settled->units = best_reading(self, is_brush_map);
        is_done = !self->lacks_memory || fail_memory(builder->out);
    }
    settled->focus = model_sketch.focus;
    sketch_free(&model_sketch);
    free(self);
    return is_done;
}

void say_units(const model_builder *builder, reading given, reading settled)
{
    const reading as_is = as_it_is(builder, given);
    char assumed[MESSAGE_SIZE / 2] = "";
    char undoing[MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; settled.scale != as_is.scale && i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].metres == settled.scale) {
            snprintf(assumed, sizeof assumed, "%s (--scale %g)", UNITS[i].name, settled.scale);
            snprintf(undoing, sizeof undoing, " --scale %g", as_is.scale);
        }
    }
    if (v3_distance(settled.up, as_is.up) > 0) {
        char up[UP_NAME_SIZE];
        name_up(settled.up, up);
        snprintf(assumed + strlen(assumed), sizeof assumed - strlen(assumed), "%s%s (--up %s)",
                 assumed[0] ? " and " : "", strchr(up, ',') ? "that it is tilted" : "another axis up", up);
        name_up(as_is.up, up);
        snprintf(undoing + strlen(undoing), sizeof undoing - strlen(undoing), " --up %s", up);
    }
    if (assumed[0]) {
        note(builder->out, "assuming %s from its geometry; to take it as it is, give%s", assumed, undoing);
    }
}
