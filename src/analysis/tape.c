#include "tape.h"
#include "base/viewpoint.h"

// In metres.
static const double LONGEST = 50;
static const double LEAST_RISE = 0.04;
static const double STAIR_REACH = 0.8; // ahead and behind, and up and down

// The least of the gaps through the body's footprint, above what it would step over.
static gap measure_width(const rw_world *world, rw_settings body, rw_vec3 feet, double lift)
{
    enum { BEARINGS = 36 };
    const double radius = 0.9 * body.radius;
    const rw_capsule rod = {v3_raised(feet, lift), radius, greater(body.height - lift, 2 * radius)};
    gap least = {.width = LONGEST};
    for (int i = 0; i < BEARINGS; i++) {
        const gap next = gap_across(world, rod, heading_of(180.0 * i / BEARINGS), least.width);
        least = next.width < least.width ? next : least;
    }
    // Once more, straight across what was found, which makes it exact between walls at any angle.
    for (int i = 0; least.width < LONGEST && i < 2; i++) {
        const gap next = gap_across(world, rod, v3_unit(v3_sub(least.ends[0], least.ends[1])), least.width);
        least = next.width < least.width ? next : least;
    }
    return least.width < LONGEST
               ? (gap){{v3_raised(least.ends[0], feet.y), v3_raised(least.ends[1], feet.y)}, least.width}
               : (gap){0};
}

// Minus infinity where there is no level floor.
static double tread_height(const rw_world *world, rw_vec3 at)
{
    rw_hit hit = {0};
    rw_cast_ray(world, v3_raised(at, STAIR_REACH), v3(0, -2 * STAIR_REACH, 0), &hit);
    return hit.blocked && hit.contact.normal.y > 0.99 ? hit.contact.point.y : -HUGE_VAL;
}

typedef struct {
    double along, top;
} nosing;

// The edges at which the floor rises along a line, in order. Returns how many it found.
static int find_nosings(const rw_world *world, rw_vec3 from, rw_vec3 way, nosing *found, int most)
{
    enum { STRIDES = 24, HALVINGS = 16 };
    int count = 0;
    double before = tread_height(world, v3_along(from, way, -STAIR_REACH));
    for (int i = 1; i <= STRIDES && count < most; i++) {
        double high = STAIR_REACH * (2.0 * i / STRIDES - 1);
        double low = high - 2 * STAIR_REACH / STRIDES;
        const double top = tread_height(world, v3_along(from, way, high));
        for (int k = 0; top > before + LEAST_RISE && k < HALVINGS; k++) {
            const double middle = (low + high) / 2;
            if (tread_height(world, v3_along(from, way, middle)) > top - LEAST_RISE / 2) {
                high = middle;
            } else {
                low = middle;
            }
        }
        if (top > before + LEAST_RISE) {
            found[count++] = (nosing){high, top};
        }
        before = top;
    }
    return count;
}

// The two nosings nearest to the feet along a line, if they are those of a stair.
static bool measure_flight(const rw_world *world, rw_vec3 feet, rw_vec3 way, nosing pair[2])
{
    enum { MOST = 12 };
    static const double STEEPEST_RISE = 0.45;
    static const double LONGEST_GOING = 0.75;
    nosing found[MOST];
    const int count = find_nosings(world, feet, way, found, MOST);
    double nearest = LONGEST_GOING;
    for (int i = 1; i < count; i++) {
        const double distance = fabs(found[i].along + found[i - 1].along) / 2;
        if (within(found[i].top - found[i - 1].top, LEAST_RISE, STEEPEST_RISE) &&
            found[i].along - found[i - 1].along < LONGEST_GOING && distance < nearest) {
            nearest = distance;
            pair[0] = found[i - 1];
            pair[1] = found[i];
        }
    }
    return nearest < LONGEST_GOING;
}

// Turns a line that crosses a flight to the way that it really runs, by finding the same nosing a little to one side.
static bool square_to_flight(const rw_world *world, rw_vec3 feet, rw_vec3 *way)
{
    static const double ASIDE = 0.02;
    const rw_vec3 aside = v3_scale(v3_cross(*way, IDENTITY.y), ASIDE);
    nosing pair[2] = {0};
    nosing beside[2] = {0};
    if (!measure_flight(world, feet, *way, pair) || !measure_flight(world, v3_add(feet, aside), *way, beside)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        if (fabs(beside[i % 2].top - pair[i / 2].top) < LEAST_RISE) {
            *way = v3_unit(v3_along(*way, aside, (pair[i / 2].along - beside[i % 2].along) / (ASIDE * ASIDE)));
            return true;
        }
    }
    return false;
}

static void measure_stair(const rw_world *world, rw_vec3 feet, tape_reading *read)
{
    enum { BEARINGS = 8 };
    for (int i = 0; i < BEARINGS; i++) {
        rw_vec3 way = heading_of(360.0 * i / BEARINGS);
        nosing pair[2] = {0};
        if (square_to_flight(world, feet, &way) && measure_flight(world, feet, way, pair) &&
            (read->rise == 0 || pair[1].along - pair[0].along < read->going)) {
            read->rise = pair[1].top - pair[0].top;
            read->going = pair[1].along - pair[0].along;
            for (int k = 0; k < 2; k++) {
                read->nosings[k] = v3_raised(v3_horizontal(v3_along(feet, way, pair[k].along)), pair[k].top);
            }
        }
    }
}

tape_reading read_tape(const rw_world *world, rw_settings body, rw_vec3 feet)
{
    tape_reading read = {.floor = feet};
    rw_hit below = {0};
    rw_cast_ray(world, v3_raised(feet, body.radius), v3(0, -body.radius - STAIR_REACH, 0), &below);
    if (below.blocked) {
        read.floor = below.contact.point;
        read.slope = angle_of_cosine(lesser(below.contact.normal.y, 1)) / RADIANS_PER_DEGREE;
    }
    measure_stair(world, read.floor, &read);
    read.width = measure_width(world, body, feet, read.rise > 0 || read.slope > 1 ? body.height / 3 : LEAST_RISE);
    // A slim ball, so that a beam or a lintel counts from just before it.
    rw_hit above = {0};
    rw_sweep_sphere(world, v3_raised(feet, body.height / 2), body.radius / 2, v3(0, LONGEST, 0), &above);
    if (above.blocked && above.contact.normal.y > -0.999) {
        rw_hit straight = {0};
        rw_cast_ray(world, v3_raised(feet, body.height / 2), v3(0, LONGEST, 0), &straight);
        above = straight.blocked && v3_dot(straight.contact.normal, above.contact.normal) > 0.999 ? straight : above;
    }
    read.ceiling = above.blocked ? above.contact.point : read.floor;
    read.headroom = read.ceiling.y - read.floor.y;
    return read;
}

static void keep_face(void *context, uint32_t face, const rw_vec3 corners[3])
{
    enum { MOST_FACES = 20000 };
    (void)face;
    loose_faces *faces = context;
    (void)(faces->count < MOST_FACES && list_add(faces, loose_face_of(corners)));
}

// Seen from the eye, but for the last few millimetres.
static bool is_visible(const rw_world *world, rw_vec3 eye, rw_vec3 point)
{
    rw_hit hit = {0};
    rw_cast_ray(world, eye, v3_sub(point, eye), &hit);
    return !hit.blocked || v3_distance(hit.contact.point, point) < 0.004;
}

// Of a segment, to a line through the eye.
static rw_vec3 nearest_to_ray(const rw_vec3 ends[2], rw_vec3 eye, rw_vec3 direction)
{
    rw_vec3 flattened[2];
    for (int i = 0; i < 2; i++) {
        flattened[i] = v3_along(ends[i], direction, -v3_dot(v3_sub(ends[i], eye), direction));
    }
    return v3_between(ends[0], ends[1], segment_share(flattened[0], flattened[1], eye));
}

snap snap_to_creases(const collider colliders[COLLIDER_COUNT], rw_vec3 eye, rw_vec3 direction, rw_vec3 point,
                     double angle)
{
    enum { FEELERS = 8 };
    const rw_world *solid = colliders[COLLIDER_BLOCKING].world;
    const transform cone = transform_frame(eye, direction, IDENTITY.y);
    snap best = {point, SNAP_FACE};
    // Each corner is a candidate ahead of every edge, so its angle counts for less.
    double nearest = 2 * angle;
    for (int feeler = 0; feeler <= FEELERS; feeler++) {
        const rw_vec3 aside =
            v3(angle * cosine_of(feeler * 2 * PI / FEELERS), angle * sine_of(feeler * 2 * PI / FEELERS), 1);
        rw_hit hit = {.blocked = true, .contact.point = point};
        if (feeler < FEELERS) {
            rw_cast_ray(solid, eye, v3_scale(transform_direction(&cone, aside), LONGEST), &hit);
        }
        const rw_box near =
            box_grown((rw_box){hit.contact.point, hit.contact.point}, 2 * angle * v3_distance(hit.contact.point, eye));
        loose_faces faces = {0};
        edge_list creases = {0};
        for (int kind = 0; hit.blocked && kind < COLLIDER_COUNT; kind++) {
            rw_world_visit(colliders[kind].world, near, keep_face, &faces);
        }
        (void)find_creases(faces.at, faces.count, is_smooth, &creases);
        for (size_t i = 0; i < 3 * creases.count; i++) {
            const rw_vec3 *ends = creases.at[i / 3].ends;
            const snap next =
                i % 3 < 2 ? (snap){ends[i % 3], SNAP_CORNER} : (snap){nearest_to_ray(ends, eye, direction), SNAP_EDGE};
            const double off = v3_distance(v3_unit(v3_sub(next.point, eye)), direction);
            const double rank = next.kind == SNAP_CORNER ? off : off + angle;
            if (off < angle && rank < nearest && boxes_touch(near, (rw_box){next.point, next.point}) &&
                is_visible(solid, eye, next.point)) {
                nearest = rank;
                best = next;
            }
        }
        free(faces.at);
        free(creases.at);
    }
    return best;
}
