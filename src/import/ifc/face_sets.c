// Meshes: a list of points, and triangles or polygons that number them from 1.
#include "shaper.h"
#include "styles.h"

typedef struct {
    shaper *shape;
    solid *made;
    point_list points, normals;
    LIST(double) renumbering; // the faces' numbers go through this, if there is one
    uint32_t first_point;
    face_colours colours;
} mesh_reader;

// False if the number is out of range.
static bool point_number(const mesh_reader *in, double index, uint32_t *number)
{
    if (in->renumbering.count > 0) {
        index = within(index, 1, (double)in->renumbering.count) ? in->renumbering.at[(size_t)index - 1] : 0;
    }
    const bool is_in_range = within(index, 1, (double)in->points.count);
    *number = is_in_range ? (uint32_t)index - 1 : 0;
    return is_in_range;
}

// The file's normals are used only to tell curved faces from flat ones.
static bool is_curved(const mesh_reader *in, const uint32_t corners[3], const double indices[3])
{
    static const double FLAT = 0.9994; // the cosine of two degrees
    if (in->normals.count == 0) {
        return false;
    }
    const rw_vec3 *at = in->points.at;
    const rw_vec3 own = v3_unit(area_normal((rw_vec3[]){at[corners[0]], at[corners[1]], at[corners[2]]}));
    for (int i = 0; i < 3; i++) {
        const size_t number = in->normals.count == in->points.count ? corners[i] : (size_t)indices[i] - 1;
        if (number < in->normals.count && fabs(v3_dot(v3_unit(in->normals.at[number]), own)) < FLAT) {
            return true;
        }
    }
    return false;
}

static bool add_triangle(mesh_reader *in, step_value list)
{
    double indices[3] = {0};
    uint32_t c[3];
    if (step_numbers(list, indices, 3) != 3 || !point_number(in, indices[0], &c[0]) ||
        !point_number(in, indices[1], &c[1]) || !point_number(in, indices[2], &c[2])) {
        return false;
    }
    solid_add_facet(in->made, in->first_point + c[0], in->first_point + c[1], in->first_point + c[2],
                    is_curved(in, c, indices));
    return true;
}

static bool add_loop(mesh_reader *in, step_value list)
{
    bool is_read = true;
    FOR_EACH_VALUE (item, list) {
        uint32_t number = 0;
        is_read &= point_number(in, step_number(item, 0), &number);
        solid_add_corner(in->made, in->first_point + number);
    }
    solid_end_loop(in->made, false);
    return is_read;
}

static bool add_polygon(mesh_reader *in, entity face)
{
    bool is_read = face && add_loop(in, attribute(face, 0));
    FOR_EACH_VALUE (hole, kind_of(face) == IFC_INDEXED_POLYGONAL_FACE_WITH_VOIDS ? attribute(face, 1) : NULL) {
        is_read &= add_loop(in, hole);
    }
    if (!is_read) {
        solid_drop_face(in->made);
    }
    solid_end_face(in->made, false);
    return is_read;
}

static bool read_lists(mesh_reader *in, entity item, step_value renumbering)
{
    bool has_memory = true;
    FOR_EACH_VALUE (index, renumbering) {
        // The first edition of IFC4 had lists of normals' numbers here, which are not needed.
        has_memory = has_memory && (*index == '(' || list_add(&in->renumbering, step_number(index, 0)));
    }
    FOR_EACH_VALUE (normal, kind_of(item) == IFC_POLYGONAL_FACE_SET ? NULL : attribute(item, 1)) {
        double xyz[3] = {0};
        step_numbers(normal, xyz, 3);
        has_memory = has_memory && list_add(&in->normals, v3(xyz[0], xyz[1], xyz[2]));
    }
    if (!has_memory || !face_colours_read(in->shape->file, item, &in->colours)) {
        return refuse(in->shape, REFUSAL_MEMORY, item);
    }
    if (!read_point_list(in->shape, child(in->shape, item, 0), &in->points)) {
        return false;
    }
    for (size_t i = 0; i < in->points.count; i++) {
        solid_add_point(in->made, in->points.at[i]);
    }
    return true;
}

bool add_face_set(shaper *self, entity item, solid *made)
{
    const bool is_polygonal = kind_of(item) == IFC_POLYGONAL_FACE_SET;
    step_value faces = attribute(item, is_polygonal ? 2 : 3);
    step_value renumbering = step_next(faces);
    // A terrain has a flag for each triangle, which is negative for a hole.
    step_value flag = step_first(step_next(renumbering));
    mesh_reader in = {.shape = self, .made = made, .first_point = (uint32_t)made->points.count};
    const uint32_t outer_paint = made->paint;
    const bool is_read = read_lists(&in, item, renumbering);
    for (step_value face = step_first(faces); face && is_read; face = step_next(face), flag = step_next(flag)) {
        made->paint = face_colours_next(&in.colours, outer_paint);
        if (step_number(flag, 0) >= 0 &&
            !(is_polygonal ? add_polygon(&in, entity_at(self->file, face)) : add_triangle(&in, face))) {
            flawed(self, item);
        }
    }
    made->paint = outer_paint;
    free(in.points.at);
    free(in.normals.at);
    free(in.renumbering.at);
    free(in.colours.paints.at);
    return is_read;
}
