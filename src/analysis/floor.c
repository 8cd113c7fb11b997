#include "floor.h"

bool floor_under(const rw_world *world, rw_capsule body, rw_vec3 *floor)
{
    // A ball of half the body's width does not fall between boards, and is clear of the walls.
    rw_hit hit = {0};
    rw_sweep_sphere(world, v3_raised(body.feet, body.radius), body.radius / 2, v3(0, -RW_MAX_COORDINATE, 0), &hit);
    *floor = v3(body.feet.x, hit.blocked ? hit.contact.point.y : body.feet.y, body.feet.z);
    return hit.blocked;
}

bool stand_on(const rw_world *world, rw_settings body, rw_contact floor, rw_vec3 *eye)
{
    // Lowered from a little above, since on a slope or a rough floor the round foot rests higher than the point.
    const double lift = 0.6 * body.radius;
    const double radius = body.radius + RW_CONTACT_GAP;
    const rw_capsule foot = {v3_raised(floor.point, lift), radius, 2 * radius};
    rw_hit drop;
    if (floor.normal.y < cosine_of(body.max_slope * RADIANS_PER_DEGREE) ||
        rw_sweep_capsule(world, foot, v3(0, -lift, 0), &drop) != RW_OK) {
        return false;
    }
    const rw_capsule standing = {v3_raised(foot.feet, -lift * drop.fraction), radius, body.height + 2 * RW_CONTACT_GAP};
    *eye = v3_raised(standing.feet, RW_CONTACT_GAP + body.height - body.eye_depth);
    bool fits = false;
    return rw_body_fits(world, standing, &fits) == RW_OK && fits;
}
