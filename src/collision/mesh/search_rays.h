// The search along a ray. Part of search.c.
#ifndef COLLISION_MESH_SEARCH_RAYS_H
#define COLLISION_MESH_SEARCH_RAYS_H

#include "passage.h"

// The view down the ray, in which it is a point. Its axes are the two on which the ray moves least.
typedef struct {
    int along, across, up;
    floats3 origin;          // on those three axes
    floats to_across, to_up; // how far it moves on each for one unit along
    floats pace;             // shares of the move to one unit along
    floats blur;             // more than the error of a place in it
} ray_view;

LANES_INLINE ray_view ray_view_of(const probe *ray)
{
    static const int NEXT_AXIS[3] = {1, 2, 0};
    const double move[3] = {ray->move.x, ray->move.y, ray->move.z};
    const double origin[3] = {ray->centre.x, ray->centre.y, ray->centre.z};
    const unsigned is_y = fabs(move[1]) > fabs(move[0]);
    const unsigned is_z = fabs(move[2]) > greater(fabs(move[0]), fabs(move[1]));
    // Without branches, which no processor could foresee.
    const int along = (int)(2 * is_z + (is_y & ~is_z));
    const int across = NEXT_AXIS[along];
    const int up = NEXT_AXIS[across];
    const double pace = 1 / (move[along] + copysign(1e-30, move[along]));
    return (ray_view){along,
                      across,
                      up,
                      floats3_of(v3(origin[along], origin[across], origin[up])),
                      floats_of((float)(move[across] * pace)),
                      floats_of((float)(move[up] * pace)),
                      floats_of((float)pace),
                      floats_of((float)(2 * (ray->radius + v3_largest(ray->half))))};
}

// Z is along the ray.
LANES_INLINE floats3 seen_down(const ray_view *view, const tree_leaf *leaf, int corner, int first)
{
    const floats along = pick_coordinate(leaf, corner, view->along, first) - view->origin.x;
    return (floats3){pick_coordinate(leaf, corner, view->across, first) - view->origin.y - along * view->to_across,
                     pick_coordinate(leaf, corner, view->up, first) - view->origin.z - along * view->to_up, along};
}

// A face is ruled out if the ray is plainly to the left of one edge and to the right of another, or meets it
// plainly behind its origin or past the limit.
LANES_INLINE unsigned flag_across(const ray_view *view, const tree_leaf *leaf, int first, floats limit)
{
    const floats3 a = seen_down(view, leaf, 0, first);
    const floats3 b = seen_down(view, leaf, 1, first);
    const floats3 c = seen_down(view, leaf, 2, first);
    const floats u = b.x * c.y - b.y * c.x;
    const floats v = c.x * a.y - c.y * a.x;
    const floats w = a.x * b.y - a.y * b.x;
    const floats most = floats_max(floats_max(floats_max(a.x, a.y), floats_max(b.x, b.y)), floats_max(c.x, c.y));
    const floats least = floats_min(floats_min(floats_min(a.x, a.y), floats_min(b.x, b.y)), floats_min(c.x, c.y));
    // Each of the three has four factors, and each of those may be out by the blur.
    const floats error = 4 * view->blur * (floats_max(most, -least) + view->blur);
    const floats missed = floats_min(floats_max(u, floats_max(v, w)), -floats_min(u, floats_min(v, w)));
    const floats area = u + v + w;
    const floats depth = floats_max(floats_max(a.z, b.z), c.z) - floats_min(floats_min(a.z, b.z), c.z);
    // Shares of the move, times the area.
    const floats share = (u * a.z + v * b.z + w * c.z) * floats_by_sign(area, view->pace, -view->pace);
    // Wrong weights move the crossing within the face's depth, and its corners' own depths may be out by the blur.
    const floats doubt = (3 * error * depth + 4 * view->blur * floats_abs(area)) * floats_abs(view->pace);
    const unsigned is_elsewhere = floats_less(doubt, floats_max(-share, share - limit * floats_abs(area))) &
                                  floats_less(4 * error, floats_abs(area));
    return ALL_FLOATS ^ (floats_less(error, missed) | is_elsewhere);
}

// The ray passes each edge on the same side. Sides within rounding count as both, so it cannot slip through an edge
// or a vertex; a face seen edge on is all rounding, and is missed. The corners are relative to the ray's origin.
LANES_INLINE bool ray_crosses(rw_vec3 a, rw_vec3 b, rw_vec3 c, rw_vec3 move, double move_length, double *fraction)
{
    const double u = v3_dot(v3_cross(b, c), move);
    const double v = v3_dot(v3_cross(c, a), move);
    const double w = v3_dot(v3_cross(a, b), move);
    const double rounding = (v3_square(a) + v3_square(b) + v3_square(c)) * (1e-15 * move_length);
    const rw_vec3 normal = v3_cross(v3_sub(b, a), v3_sub(c, a));
    *fraction = v3_dot(normal, a) / v3_dot(normal, move);
    const bool all_left = -rounding <= lesser(u, lesser(v, w));
    const bool all_right = greater(u, greater(v, w)) <= rounding;
    return all_left != all_right && 0 <= *fraction;
}

LANES_INLINE rw_vec3 turned_corner(const placed_tree *where, const tree_leaf *leaf, int place, int corner)
{
    const rw_vec3 own = leaf_corner(leaf, place, corner);
    return where->turn ? transform_direction(where->turn, own) : own;
}

static void find_ray_hit(const placed_tree *where, const rw_vec3 *origin, const rw_vec3 *move, rw_hit *hit)
{
    const probe ray = probe_of(where, &(shape){.base = *origin}, 0, *move);
    const passage way = passage_of(&ray);
    const ray_view view = ray_view_of(&ray);
    const rw_vec3 from = v3_sub(*origin, where->origin);
    const double length = v3_length(*move);
    ordered_stack stack;
    start_at_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf(where->tree, &way, NULL, &stack, (float)hit->fraction));) {
        unsigned flags = 0;
        for (int first = 0; first < TREE_WIDTH; first += FLOATS) {
            flags |= flag_across(&view, leaf, first, floats_of((float)hit->fraction)) << first;
        }
        for (flags &= first_bits(leaf->face_count); flags;) {
            const int place = take_lowest(&flags);
            const rw_vec3 corners[3] = {turned_corner(where, leaf, place, 0), turned_corner(where, leaf, place, 1),
                                        turned_corner(where, leaf, place, 2)};
            double fraction = 0;
            if (ray_crosses(v3_sub(corners[0], from), v3_sub(corners[1], from), v3_sub(corners[2], from), *move, length,
                            &fraction) &&
                comes_first(hit, fraction, where->part, leaf->face[place])) {
                const rw_vec3 normal = v3_unit(area_normal(corners));
                hit->blocked = true;
                hit->fraction = fraction;
                hit->contact =
                    (rw_contact){v3_along(*origin, *move, fraction),
                                 v3_scale(normal, copysign(1, -v3_dot(normal, *move))), leaf->face[place], where->part};
            }
        }
    }
}

#endif
