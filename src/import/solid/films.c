// An opening that stops just short of the far side of its wall would leave a film across the doorway. So before the
// cut, such faces are moved the rest of the way.
#include "combination.h"
#include "path.h"

static const double THICKEST_FILM = 1e-3; // metres
// The cosine within which two faces are parallel: a tenth of a degree.
static const double PARALLEL = 0.9999985;
// Overlapping chords of one curve differ by less than 23 degrees, and end this near each other's planes, in metres.
static const double PARALLEL_CHORDS = 0.92;
static const double FURTHEST_CHORD = 0.016;
// Faces whose distances from a facet differ by more than this, in tolerances, are not in one plane.
static const double ONE_PLANE = 1e-3;

// Whether the first operand goes on beyond the far side of `shape`, seen from a plane. What is left at that plane is
// then the thin jamb or sill of an opening, and not a film across it.
static bool is_backed(combination *job, const solid *shape, const rw_vec3 corners[3], rw_vec3 normal, double film)
{
    const rw_vec3 centre = v3_between(corners[0], v3_between(corners[1], corners[2], 0.5), 2.0 / 3);
    double depth = 0;
    for (size_t i = 0; i < shape->points.count; i++) {
        const double height = v3_dot(normal, v3_sub(shape->points.at[i], centre));
        depth = fabs(height) > fabs(depth) ? height : depth;
    }
    return spend(job, shape->points.count) && holds(job, 0, v3_along(centre, normal, depth + copysign(film, depth)));
}

// The faces of earlier operands that a facet all but reaches.
typedef struct {
    const operand *nearest; // null if there is none
    bool is_of_first;
    blade plane;  // of its nearest face
    double least; // how far the furthest corner is from that
    double most;  // the same for the furthest such face of the first operand
} film_faces;

// How far a short chord may lie from a face that is a long chord of the same curve, without crossing it. A narrow face
// is allowed little, or a thin tube would lose its wall.
static double gap_beside_chord(const combination *job, const plane_face *face)
{
    static const double SHARE_OF_WIDTH = 0.005;
    const rw_vec3 *corners = job->operands[0].corners.at + face->run.first;
    double width = HUGE_VAL;
    for (size_t i = 0, last = face->run.count - 1; i < face->run.count; last = i++) {
        width = lesser(width, v3_distance(corners[last], corners[i]));
    }
    return THICKEST_FILM * job->metre + lesser(CURVE_ERROR * job->metre, SHARE_OF_WIDTH * width);
}

static film_faces find_film(combination *job, span earlier, const rw_vec3 corners[3], bool is_curved)
{
    const rw_box reach = box_grown(box_round(corners), (THICKEST_FILM + CURVE_ERROR) * job->metre);
    const rw_vec3 normal = v3_unit(area_normal(corners));
    film_faces found = {.least = THICKEST_FILM * job->metre};
    for (size_t n = 0; n < earlier.count; n++) {
        const operand *other = &job->operands[job->live_operands.at[earlier.first + n]];
        const size_t count =
            boxes_touch(reach, other->bounds) && spend(job, other->faces.count) ? other->faces.count : 0;
        for (size_t i = 0; i < count; i++) {
            const plane_face *face = &other->faces.at[i];
            const bool are_curved = is_curved && face->run.is_curved && other == job->operands;
            const double cosine = fabs(v3_dot(normal, face->normal));
            if (cosine < (are_curved ? PARALLEL_CHORDS : PARALLEL) || !boxes_touch(reach, face->bounds)) {
                continue;
            }
            double low = HUGE_VAL;
            double high = -HUGE_VAL;
            for (int k = 0; k < 3; k++) {
                low = lesser(low, height_above(other, face, corners[k]));
                high = greater(high, height_above(other, face, corners[k]));
            }
            const double furthest = greater(-low, high);
            const bool is_filmed =
                are_curved ? furthest < FURTHEST_CHORD * job->metre && greater(low, -high) < gap_beside_chord(job, face)
                           : furthest < THICKEST_FILM * job->metre;
            if (other == job->operands && is_filmed) {
                found.most = greater(found.most, furthest);
            }
            if (cosine >= PARALLEL && furthest < found.least) {
                found.least = furthest;
                found.nearest = other;
                found.is_of_first = other == job->operands;
                found.plane = (blade){.point = other->corners.at[face->run.first], .normal = face->normal};
            }
        }
    }
    return found;
}

// A curved or warped surface has no one plane to move a facet onto, so the facet goes right through it, to a plane
// that faces away from the first operand. False if that operand is not on just one side.
static bool find_way_out(combination *job, const rw_vec3 corners[3], double distance, blade *plane)
{
    const rw_vec3 centre = v3_between(corners[0], v3_between(corners[1], corners[2], 0.5), 2.0 / 3);
    const rw_vec3 normal = v3_unit(area_normal(corners));
    const bool is_behind = holds(job, 0, v3_along(centre, normal, -distance));
    if (is_behind == holds(job, 0, v3_along(centre, normal, distance))) {
        return false;
    }
    plane->normal = v3_scale(normal, is_behind ? 1 : -1);
    plane->point = v3_along(centre, plane->normal, distance);
    return true;
}

static void close_film(combination *job, const solid *shape, const facet *face, span earlier, solid *moved)
{
    const double film = THICKEST_FILM * job->metre;
    const rw_vec3 *at = shape->points.at;
    const rw_vec3 corners[3] = {at[face->corner[0]], at[face->corner[1]], at[face->corner[2]]};
    film_faces found = find_film(job, earlier, corners, face->is_curved);
    const bool is_uneven = job->operation == BOOLEAN_DIFFERENCE && found.most > job->tolerance &&
                           (!found.is_of_first || found.most - found.least > ONE_PLANE * job->tolerance);
    const bool goes_through = is_uneven && find_way_out(job, corners, found.most + film, &found.plane);
    const bool may_be_jamb = goes_through || (found.is_of_first && found.least > job->tolerance);
    const double margin = face->is_curved ? film + CURVE_ERROR * job->metre : film;
    if ((!goes_through && !found.nearest) ||
        (may_be_jamb && is_backed(job, shape, corners, v3_unit(area_normal(corners)), margin))) {
        return;
    }
    for (int k = 0; k < 3; k++) {
        rw_vec3 *point = &moved->points.at[face->corner[k]];
        const double way = v3_dot(found.plane.normal, v3_sub(found.plane.point, *point));
        *point = v3_along(*point, found.plane.normal, goes_through ? greater(way, 0) : way);
    }
}

void close_films(combination *job, solid *shape)
{
    const span earlier =
        start_near_operands(job, box_grown(solid_bounds(shape), THICKEST_FILM * job->metre), job->owner);
    solid_weld(shape, job->tolerance);
    solid moved = {0};
    solid_append(&moved, shape, &IDENTITY);
    for (size_t i = 0; !moved.is_spoilt && i < shape->facets.count; i++) {
        close_film(job, shape, &shape->facets.at[i], earlier, &moved);
    }
    solid_free(shape);
    *shape = moved;
}
