#include "oracle.h"

static double distance_to_segment(rw_vec3 point, rw_vec3 a, rw_vec3 b)
{
    const rw_vec3 edge = v3_sub(b, a);
    const double along = v3_square(edge) > 0 ? v3_dot(v3_sub(point, a), edge) / v3_square(edge) : 0;
    return v3_length(v3_sub(point, v3_along(a, edge, clamped(along, 0, 1))));
}

static bool is_over(rw_vec3 point, const rw_vec3 corners[3], rw_vec3 normal)
{
    for (int i = 0; i < 3; i++) {
        if (v3_dot(v3_cross(v3_sub(corners[i], point), v3_sub(corners[(i + 1) % 3], point)), normal) < 0) {
            return false;
        }
    }
    return v3_square(normal) > 0;
}

static rw_vec3 normal_of(const rw_vec3 corners[3])
{
    const rw_vec3 normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    return v3_length(normal) > 1e-13 ? v3_unit(normal) : v3(0, 0, 0);
}

static double distance_to_face(rw_vec3 point, const rw_vec3 corners[3], rw_vec3 normal)
{
    if (is_over(point, corners, normal)) {
        return fabs(v3_dot(v3_sub(point, corners[0]), normal));
    }
    return lesser(
        distance_to_segment(point, corners[0], corners[1]),
        lesser(distance_to_segment(point, corners[1], corners[2]), distance_to_segment(point, corners[2], corners[0])));
}

// The distance is convex along the axis, so a ternary search finds its least value.
static double axis_distance(rw_capsule body, const rw_vec3 corners[3])
{
    const rw_vec3 normal = normal_of(corners);
    double low = body.radius;
    double high = body.height - body.radius;
    while (high - low > 1e-7) {
        const double a = low + (high - low) * 0.45;
        const double b = low + (high - low) * 0.55;
        if (distance_to_face(v3_raised(body.feet, a), corners, normal) <
            distance_to_face(v3_raised(body.feet, b), corners, normal)) {
            high = b;
        } else {
            low = a;
        }
    }
    return distance_to_face(v3_raised(body.feet, low), corners, normal);
}

double oracle_clearance(const test_mesh *mesh, rw_capsule body, double limit)
{
    const rw_vec3 bottom = v3_raised(body.feet, body.radius);
    const rw_vec3 top = v3_raised(body.feet, body.height - body.radius);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const rw_vec3 corners[3] = {mesh_corner_at(mesh, i, 0), mesh_corner_at(mesh, i, 1), mesh_corner_at(mesh, i, 2)};
        const rw_box box = box_round(corners);
        const rw_vec3 apart = v3_max(v3(0, 0, 0), v3_max(v3_sub(box.min, top), v3_sub(bottom, box.max)));
        if (v3_square(apart) <= (body.radius + limit) * (body.radius + limit)) {
            limit = lesser(limit, axis_distance(body, corners) - body.radius);
        }
    }
    return limit;
}

double oracle_crossing(const test_mesh *mesh, rw_vec3 from, rw_vec3 to)
{
    double first = 2;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const rw_vec3 corners[3] = {mesh_corner_at(mesh, i, 0), mesh_corner_at(mesh, i, 1), mesh_corner_at(mesh, i, 2)};
        const rw_vec3 normal = normal_of(corners);
        const double before = v3_dot(v3_sub(from, corners[0]), normal);
        const double after = v3_dot(v3_sub(to, corners[0]), normal);
        const double fraction = before / (before - after);
        if (before * after < 0 && is_over(v3_along(from, v3_sub(to, from), fraction), corners, normal)) {
            first = lesser(first, fraction);
        }
    }
    return first;
}
