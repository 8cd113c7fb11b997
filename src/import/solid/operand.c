#include "operand.h"

void operand_free(operand *self)
{
    free(self->corners.at);
    free(self->faces.at);
}

static bool turns_left(const plane_face *face, rw_vec3 a, rw_vec3 b, rw_vec3 c)
{
    return v3_dot(area_normal((rw_vec3[]){a, b, c}), face->normal) > 0;
}

// Polygons are cut into fans, so the next facet of one has the same first corner, and starts where the last ended.
static bool extends_last_face(const operand *made, const solid *source, const facet *next, double tolerance)
{
    const facet *before = next - 1;
    const plane_face *face = list_last(&made->faces);
    const rw_vec3 *corners = made->corners.at + face->run.first;
    const size_t count = face->run.count;
    const rw_vec3 added = source->points.at[next->corner[2]];
    return next->corner[0] == before->corner[0] && next->corner[1] == before->corner[2] &&
           next->paint == before->paint && fabs(height_above(made, face, added)) < tolerance / 8 &&
           turns_left(face, corners[count - 2], corners[count - 1], added) &&
           turns_left(face, corners[count - 1], added, corners[0]) && turns_left(face, added, corners[0], corners[1]);
}

bool operand_create(const solid *source, double tolerance, operand *made)
{
    *made = (operand){.bounds = NO_BOX};
    if (!list_reserve(&made->corners, 3 * source->facets.count) || !list_reserve(&made->faces, source->facets.count)) {
        return false;
    }
    bool can_extend = false;
    for (size_t i = 0; i < source->facets.count; i++) {
        const facet *next = &source->facets.at[i];
        const rw_vec3 *at = source->points.at;
        const rw_vec3 corners[3] = {at[next->corner[0]], at[next->corner[1]], at[next->corner[2]]};
        const rw_box bounds = box_round(corners);
        const rw_vec3 normal = area_normal(corners);
        // A sliver has no plane to speak of. The seam that it leaves is mended with the rest.
        if (v3_length(normal) <= tolerance / 8 * v3_distance(bounds.min, bounds.max)) {
            can_extend = false;
            continue;
        }
        if (!can_extend || !extends_last_face(made, source, next, tolerance)) {
            const point_run run = {(uint32_t)made->corners.count, 2, next->paint, next->is_curved};
            made->faces.at[made->faces.count++] = (plane_face){run, v3_unit(normal), NO_BOX};
            made->corners.at[made->corners.count++] = corners[0];
            made->corners.at[made->corners.count++] = corners[1];
        }
        plane_face *face = list_last(&made->faces);
        made->corners.at[made->corners.count++] = corners[2];
        face->run.count++;
        face->bounds = box_union(face->bounds, bounds);
        made->bounds = box_union(made->bounds, bounds);
        can_extend = true;
    }
    return true;
}

static bool face_holds(const operand *self, const plane_face *face, rw_vec3 point)
{
    const rw_vec3 *corners = self->corners.at + face->run.first;
    for (size_t i = 0, last = face->run.count - 1; i < face->run.count; last = i++) {
        if (!turns_left(face, corners[last], corners[i], point)) {
            return false;
        }
    }
    return true;
}

// Of the two rays from the point along a line, how many cross an odd number of faces.
static int odd_rays(const operand *self, rw_vec3 point, rw_vec3 line)
{
    bool is_odd_ahead = false;
    bool is_odd_behind = false;
    for (size_t i = 0; i < self->faces.count; i++) {
        const plane_face *face = &self->faces.at[i];
        const double distance = -height_above(self, face, point) / v3_dot(face->normal, line);
        const rw_vec3 crossing = v3_along(point, line, distance);
        // The box is grown for the rounding of that point, which may be just off a face that has no thickness.
        if (boxes_touch(box_grown(face->bounds, 1e-6 * (fabs(distance) + 1)), (rw_box){crossing, crossing}) &&
            face_holds(self, face, crossing)) {
            is_odd_ahead ^= distance > 0;
            is_odd_behind ^= distance <= 0;
        }
    }
    return (is_odd_ahead ? 1 : 0) + (is_odd_behind ? 1 : 0);
}

bool operand_holds(const operand *self, rw_vec3 point)
{
    // Directions that no model's edges have. Where the first two rays disagree, the solid has a gap.
    static const rw_vec3 LINE = {0.5377813, 0.3168431, 0.7812907};
    static const rw_vec3 SECOND_LINE = {-0.6893171, 0.6651337, 0.2871053};
    if (!boxes_touch(self->bounds, (rw_box){point, point})) {
        return false;
    }
    const int votes = odd_rays(self, point, LINE);
    return votes == 2 || (votes == 1 && odd_rays(self, point, SECOND_LINE) == 2);
}
