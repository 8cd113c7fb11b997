#include "evidence.h"
#include "base/order.h"

// Of the cosine between a face's normal and up.
static const double LEVEL = 0.96;
static const double UPRIGHT = 0.15;
static const double SQUARE_ON = 0.9;
// In the sketch's units: how far a ray goes, how far from a face it starts, and how far from a wall the floor is felt.
static const double FAR = 1000;
static const double NUDGE = 1e-4;
static const double STANDOFF = 0.03;

typedef struct {
    double at[2 * SAMPLES];
    size_t count;
} lengths;

// The last index of each is the side: 0 for the axis as up, 1 for its opposite.
typedef struct {
    const sketch *of;
    rw_vec3 axis;
    lengths ceilings, widths, bare_walls, walls[2], doorways[2], tables[2], risers;
    double wall_sides, standing, stairs;
    double blocks; // wall samples with far more depth behind them than a wall has
    double room_height;
} probing;

// From a point to the faces below and above it; infinite where there is none.
typedef struct {
    double to[2];
} span;

static void add_length(lengths *list, double length)
{
    if (list->count < COUNT_OF(list->at)) {
        list->at[list->count++] = length;
    }
}

static rw_hit cast(const probing *self, rw_vec3 from, rw_vec3 direction)
{
    rw_hit hit = {0};
    rw_cast_ray(self->of->world, from, v3_scale(direction, FAR), &hit);
    return hit;
}

static double free_distance(const probing *self, rw_vec3 from, rw_vec3 direction)
{
    const rw_hit hit = cast(self, from, direction);
    return hit.blocked ? hit.fraction * FAR : HUGE_VAL;
}

// Whether the ray meets a face square on.
static bool meets_squarely(const probing *self, rw_vec3 from, rw_vec3 direction)
{
    const rw_hit hit = cast(self, from, direction);
    return hit.blocked && v3_dot(hit.contact.normal, direction) < -SQUARE_ON;
}

static rw_vec3 up_for(const probing *self, int side)
{
    return v3_scale(self->axis, side == 0 ? 1 : -1);
}

static span span_at(const probing *self, rw_vec3 point)
{
    return (span){{free_distance(self, point, up_for(self, 1)), free_distance(self, point, self->axis)}};
}

// 1 on the floor and -1 at the ceiling. Under an open sky it is 1.
static double lowness(span gap)
{
    if (isinf(gap.to[0]) || isinf(gap.to[1])) {
        return (isinf(gap.to[1]) ? 1 : 0) - (isinf(gap.to[0]) ? 1 : 0);
    }
    return (gap.to[1] - gap.to[0]) / (gap.to[0] + gap.to[1] + NUDGE);
}

// Between two jambs and under a lintel that all soon end, on a floor that goes on.
static void probe_doorway(probing *self, rw_vec3 jamb, rw_vec3 across, double width)
{
    const rw_vec3 middle = v3_along(jamb, across, width / 2);
    const span own = span_at(self, middle);
    const double height = own.to[0] + own.to[1];
    if (!within(height / width, 1.1, 3.8) || !meets_squarely(self, middle, across)) {
        return;
    }
    const rw_vec3 through = v3_scale(v3_cross(across, self->axis), 0.3 * height);
    const span beyond[2] = {span_at(self, v3_add(middle, through)), span_at(self, v3_sub(middle, through))};
    bool opens_out = greater(free_distance(self, middle, v3_unit(through)),
                             free_distance(self, middle, v3_scale(v3_unit(through), -1))) > v3_length(through);
    for (int way = -1; way <= 1; way += 2) {
        const rw_vec3 past = v3_along(middle, through, way);
        opens_out &= free_distance(self, past, across) + free_distance(self, past, v3_scale(across, -1)) > 1.1 * width;
    }
    for (int side = 0; opens_out && side < 2; side++) {
        const double step = lesser(fabs(beyond[0].to[side] - own.to[side]), fabs(beyond[1].to[side] - own.to[side]));
        const double lintel = lesser(beyond[0].to[1 - side], beyond[1].to[1 - side]) - own.to[1 - side];
        if (step < 0.025 * height && lintel > 0.04 * height) {
            add_length(&self->doorways[side], height);
        }
    }
}

// From a sample to its face's lowest and highest corners.
static span ends_of(const probing *self, const sample *at)
{
    span ends = {{0, 0}};
    for (int i = 0; i < 3; i++) {
        const double height = v3_dot(v3_sub(at->face->corners[i], at->point), self->axis);
        ends = (span){{greater(ends.to[0], -height), greater(ends.to[1], height)}};
    }
    return ends;
}

// With a tread behind it, and behind that one that is as much higher again.
static void probe_riser(probing *self, const sample *wall, rw_vec3 outward)
{
    const span ends = ends_of(self, wall);
    const double rise = ends.to[0] + ends.to[1];
    for (int side = 0; side < 2; side++) {
        const rw_vec3 over = v3_along(wall->point, up_for(self, side), ends.to[1 - side] + 3.5 * rise);
        const double first = free_distance(self, v3_along(over, outward, -0.6 * rise), up_for(self, 1 - side)) / rise;
        if (!within(first, 3.2, 3.6)) {
            continue;
        }
        const double second = free_distance(self, v3_along(over, outward, -2.2 * rise), up_for(self, 1 - side)) / rise;
        const double third = free_distance(self, v3_along(over, outward, -4.2 * rise), up_for(self, 1 - side)) / rise;
        if (within(first - second, 0.9, 1.3) &&
            (within(second - third, 0.9, 1.3) || within(second - third, 1.9, 2.5))) {
            if (v3_dot(outward, wall->normal) > 0) {
                self->stairs += side == 0 ? 1 : -1;
            }
            add_length(&self->risers, first - second < 1.1 ? rise : rise * (first - second));
        }
    }
}

// False if it has nothing above or below it.
static bool probe_wall_side(probing *self, rw_vec3 point, rw_vec3 outward, double width, bool is_back)
{
    // The back of a face that looks into so flat a space is in a slab, not a room.
    static const double SLAB = 6;
    span gap = span_at(self, v3_along(point, outward, lesser(width / 2, STANDOFF)));
    const double height = gap.to[0] + gap.to[1];
    const int floor_side = gap.to[0] < gap.to[1] ? 0 : 1;
    if (is_back && height < width / SLAB) {
        return true;
    }
    const bool has_floor = !isinf(gap.to[floor_side]);
    // Eaves that are upside down look like a floor, but do not reach as far out.
    if (isinf(height) && !isinf(gap.to[floor_side])) {
        gap.to[floor_side] =
            free_distance(self, v3_along(point, outward, lesser(width / 2, STANDOFF + gap.to[floor_side])),
                          up_for(self, 1 - floor_side));
    }
    self->wall_sides++;
    self->standing += lowness(gap);
    if (!isinf(height)) {
        add_length(&self->ceilings, height);
    } else if (!isinf(gap.to[floor_side])) {
        add_length(&self->walls[floor_side], gap.to[floor_side]);
    }
    return has_floor;
}

static void probe_wall(probing *self, const sample *wall, bool measures)
{
    const rw_vec3 normal = v3_unit(v3_along(wall->normal, self->axis, -v3_dot(wall->normal, self->axis)));
    const rw_vec3 outward[2] = {normal, v3_scale(normal, -1)};
    double widths[2];
    for (int i = 0; i < 2; i++) {
        widths[i] = free_distance(self, v3_along(wall->point, outward[i], NUDGE), outward[i]);
    }
    bool has_floor = false;
    bool has_front_floor = false;
    for (int i = 0; i < 2; i++) {
        // The far narrower side is the inside of a wall or of furniture. So may be the back of a face that has a floor.
        const bool is_inside = widths[i] < lesser(widths[1 - i], 1) / 8 || has_floor;
        if (measures && !is_inside) {
            has_floor |= probe_wall_side(self, wall->point, outward[i], widths[i], i == 1);
        }
        has_front_floor |= has_floor && i == 0;
        if (i == 0 && !isinf(widths[i])) {
            probe_doorway(self, wall->point, outward[i], widths[i]);
        }
        if (wall->face->is_exact && widths[i] > widths[1 - i] / 8) {
            probe_riser(self, wall, outward[i]);
        }
    }
    const span ends = ends_of(self, wall);
    if (measures && wall->face->is_exact && has_front_floor && within(widths[1] / (ends.to[0] + ends.to[1]), 0.2, 5)) {
        self->blocks++;
    }
    // With no floor to measure from, its face is the best guess at its height.
    if (measures && !has_floor && wall->face->is_exact) {
        add_length(&self->bare_walls, ends.to[0] + ends.to[1]);
    }
}

// The room beside a level face tells how high in it that is.
static double probe_level_face(probing *self, const sample *level, int number)
{
    const transform axes = transform_frame(level->point, self->axis, IDENTITY.x);
    const rw_vec3 aside = transform_direction(
        &axes, v3_scale(v3(cosine_of(number * 2.4), sine_of(number * 2.4), 0), 0.35 * self->room_height));
    for (int side = 0; side < 2; side++) {
        const double lift = 0.02 * self->room_height;
        const rw_vec3 over = v3_along(level->point, up_for(self, side), lift);
        const span beside = span_at(self, v3_add(over, aside));
        const double height = beside.to[side] - lift;
        if (within(height / self->room_height, 0.08, 0.45) && beside.to[1 - side] > 1.2 * height &&
            free_distance(self, over, up_for(self, side)) > height &&
            free_distance(self, over, v3_unit(aside)) > v3_length(aside) &&
            meets_squarely(self, v3_add(over, aside), up_for(self, 1 - side))) {
            add_length(&self->tables[side], height);
            return side == 0 ? 1 : -1;
        }
    }
    return 0;
}

static measured_size size_of(const probing *self, lengths *list, double rank, double enough)
{
    const double length = quantile(list->at, list->count, rank) * self->of->unit;
    return (measured_size){length, length < self->of->grain ? 0 : lesser((double)list->count / enough, 1)};
}

// Neither the space between a table's legs is a doorway, nor a shaft that is higher than the rooms.
static void drop_odd_doorways(lengths *list, double room_height)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (within(list->at[i] / room_height, 0.4, 0.945)) {
            list->at[kept++] = list->at[i];
        }
    }
    list->count = kept;
}

// The lesser breadth of the whole, which decides whether there is floor enough to walk on.
static double breadth_of(probing *self, const sample samples[SAMPLES])
{
    const transform axes = transform_frame(v3(0, 0, 0), self->axis, IDENTITY.x);
    double area = 1;
    for (int i = 0; i < 2; i++) {
        self->widths.count = 0;
        for (int k = 0; k < SAMPLES; k += 2) {
            add_length(&self->widths, v3_dot(samples[k].point, i == 0 ? axes.x : axes.y));
        }
        area *=
            quantile(self->widths.at, self->widths.count, 0.98) - quantile(self->widths.at, self->widths.count, 0.02);
    }
    return lesser(sqrt(area) * self->of->unit, 3 * v3_distance(self->of->focus.min, self->of->focus.max));
}

static void measure_heights(probing *self, evidence found[2])
{
    // A point on a wall is anywhere up its height, and the low faces of furniture are among the walls.
    static const double WALL_RANK = 0.85;
    static const double CEILING_RANK = 0.6;
    const double known =
        (double)(self->ceilings.count + self->walls[0].count + self->walls[1].count + self->bare_walls.count);
    const double enough = greater(known, 12);
    for (int side = 0; side < 2; side++) {
        measured_size *sizes = found[side].sizes;
        sizes[SIZE_CEILING] = size_of(self, &self->ceilings, CEILING_RANK, enough);
        sizes[SIZE_WALL] = size_of(self, &self->walls[side], WALL_RANK, enough);
        sizes[SIZE_WALL].length /= WALL_RANK;
        if (self->bare_walls.count > self->walls[side].count) {
            sizes[SIZE_WALL] = size_of(self, &self->bare_walls, CEILING_RANK, enough);
        }
        // What is covered and far lower than the open walls is the space under furniture.
        if (sizes[SIZE_CEILING].confidence < sizes[SIZE_WALL].confidence &&
            sizes[SIZE_CEILING].length < sizes[SIZE_WALL].length / 2) {
            sizes[SIZE_WALL].confidence += sizes[SIZE_CEILING].confidence;
            sizes[SIZE_CEILING].confidence = 0;
        }
    }
    // Blocks may be towers of any height.
    for (int side = 0; side < 2; side++) {
        found[side].sizes[SIZE_WALL].confidence *= 1 - 0.7 * lesser(self->blocks / enough, 1);
    }
    const measured_size *sizes = found[self->walls[0].count > self->walls[1].count ? 0 : 1].sizes;
    self->room_height =
        sizes[sizes[SIZE_CEILING].confidence > 0.3 * sizes[SIZE_WALL].confidence ? SIZE_CEILING : SIZE_WALL].length /
        self->of->unit;
}

// Whether the space on one side of a level face is covered, and yet open at two opposite ends.
static bool is_in_tube(const probing *self, const sample *at)
{
    const rw_vec3 up = v3_scale(self->axis, v3_dot(at->normal, self->axis) < 0 ? -1 : 1);
    const double height = free_distance(self, v3_along(at->point, up, NUDGE), up);
    const transform axes = transform_frame(v3_along(at->point, up, lesser(height, FAR) / 2), self->axis, IDENTITY.x);
    bool is_open = false;
    for (int i = 0; within(height / self->room_height, 0.5, FAR) && !is_open && i < 2; i++) {
        const rw_vec3 along = i == 0 ? axes.x : axes.y;
        is_open = !cast(self, axes.origin, along).blocked && !cast(self, axes.origin, v3_scale(along, -1)).blocked;
    }
    return is_open;
}

// The signs that come from each face by itself. They are summed over the samples that are spread by area.
static void weigh_face(const probing *self, const sample *at, double signs[SIGN_COUNT])
{
    const double cosine = v3_dot(at->normal, self->axis);
    const double height = v3_dot(v3_along(at->point, self->of->centre, 1 / self->of->unit), self->axis);
    if (fabs(cosine) > LEVEL) {

        signs[SIGN_LEVEL]++;
        signs[SIGN_ENCLOSED] -= is_in_tube(self, at) ? 1 : 0;
        signs[SIGN_WINDING] += cosine;
        signs[SIGN_SQUARE]++;
        if (fabs(height) < 0.01 * self->room_height + NUDGE) {
            const double above = free_distance(self, v3_along(at->point, self->axis, NUDGE), self->axis);
            const double below = free_distance(self, v3_along(at->point, self->axis, -NUDGE), up_for(self, 1));
            signs[SIGN_ZERO] += (above > self->room_height / 2 ? 1 : 0) - (below > self->room_height / 2 ? 1 : 0);
        }
    } else if (fabs(cosine) < UPRIGHT) {
        signs[SIGN_SQUARE]++;
        const span ends = ends_of(self, at);
        if (ends.to[0] + ends.to[1] > self->room_height / 2) {
            signs[SIGN_ZERO] +=
                (fabs(height - ends.to[0]) < NUDGE ? 1 : 0) - (fabs(height + ends.to[1]) < NUDGE ? 1 : 0);
        }
    } else {
        const double lift = 0.1 * self->room_height + NUDGE;
        signs[SIGN_ROOFS] +=
            lowness((span){{free_distance(self, v3_along(at->point, self->axis, -lift), up_for(self, 1)),
                            free_distance(self, v3_along(at->point, self->axis, lift), self->axis)}});
    }
}

// Those that are spread by area come first. On a wide plain they meet too few walls, and the others make up for it.
static void probe_walls(probing *self, const sample samples[SAMPLES])
{
    static const double ENOUGH_SIDES = 40;
    for (int kind = 0; kind < 2; kind++) {
        const bool measures = kind == 0 || self->wall_sides < ENOUGH_SIDES;
        for (int i = kind; i < SAMPLES; i += 2) {
            if (fabs(v3_dot(samples[i].normal, self->axis)) < UPRIGHT) {
                probe_wall(self, &samples[i], measures);
            }
        }
    }
}

bool gather_evidence(const sketch *model_sketch, const sample samples[SAMPLES], rw_vec3 axis, evidence found[2])
{
    // So many of each are taken for certain.
    static const double DOORWAYS = 4;
    static const double TABLES = 12;
    static const double RISERS = 4;
    static const double MOST_WINDING = 0.2;
    probing *self = calloc(1, sizeof *self);
    if (!self) {
        return false;
    }
    self->of = model_sketch;
    self->axis = axis;
    probe_walls(self, samples);
    measure_heights(self, found);
    double signs[SIGN_COUNT] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        if (i % 2 == 0) {
            weigh_face(self, &samples[i], signs);
        }
        if (fabs(v3_dot(samples[i].normal, axis)) > LEVEL && self->room_height > 0) {
            signs[SIGN_CLUTTER] += probe_level_face(self, &samples[i], i);
        }
    }
    const double breadth = breadth_of(self, samples);
    for (int side = 0; side < 2; side++) {
        drop_odd_doorways(&self->doorways[side], self->room_height);
    }
    for (int side = 0; side < 2; side++) {
        const double way = side == 0 ? 1 : -1;
        const double share = 2.0 / SAMPLES;
        const double doorways = (double)self->doorways[side].count;
        const double flipped = (double)self->doorways[1 - side].count;
        double *own = found[side].signs;
        own[SIGN_LEVEL] = signs[SIGN_LEVEL] * share;
        own[SIGN_ENCLOSED] = signs[SIGN_ENCLOSED] * share;
        own[SIGN_SQUARE] = signs[SIGN_SQUARE] * share;
        own[SIGN_STANDING] = way * self->standing / (self->wall_sides + TABLES);
        own[SIGN_CLUTTER] =
            way * signs[SIGN_CLUTTER] / ((double)(self->tables[0].count + self->tables[1].count) + TABLES);
        own[SIGN_DOORWAYS] = (doorways - flipped) / (doorways + flipped + DOORWAYS);
        own[SIGN_STAIRS] = way * self->stairs / ((double)self->risers.count + RISERS);
        own[SIGN_ROOFS] = way * signs[SIGN_ROOFS] * share;
        own[SIGN_WINDING] = clamped(way * signs[SIGN_WINDING] * share / MOST_WINDING, -1, 1);
        own[SIGN_ZERO] = way * signs[SIGN_ZERO] / (fabs(signs[SIGN_ZERO]) + TABLES);
        found[side].sizes[SIZE_DOORWAY] = size_of(self, &self->doorways[side], 0.5, DOORWAYS);
        found[side].sizes[SIZE_TABLE] = size_of(self, &self->tables[side], 0.5, TABLES);
        found[side].sizes[SIZE_TABLE].confidence *=
            found[side].sizes[SIZE_CEILING].confidence; // outdoors they are platforms
        found[side].sizes[SIZE_RISER] = size_of(self, &self->risers, 0.5, RISERS);
        found[side].sizes[SIZE_FLOOR] = (measured_size){breadth, 1};
    }
    free(self);
    return true;
}
