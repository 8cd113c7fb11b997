// Solids and sheets that are given as shells of faces, each face as loops of points or of edges.
// A face that cannot be built is left out and named as a flaw; the rest of its shell is kept.
#include "import/solid/seams.h"
#include "shaper.h"
#include "styles.h"

enum { RECENT_POINTS = 512 };

typedef struct {
    shaper *shape;
    solid *made;
    bool has_edges; // whose points are not shared yet
    // By a point's number in the file. The faces that share one are near each other.
    struct {
        entity point;
        uint32_t number;
    } recent[RECENT_POINTS];
} shell_reader;

static bool add_corner(shell_reader *in, entity point)
{
    if (!point) {
        return false;
    }
    const size_t slot = number_of(in->shape->file, point) % RECENT_POINTS;
    if (in->recent[slot].point != point) {
        rw_vec3 at;
        if (!read_point(in->shape, point, &at)) {
            return false;
        }
        in->recent[slot].point = point;
        in->recent[slot].number = solid_add_point(in->made, at);
    }
    solid_add_corner(in->made, in->recent[slot].number);
    return true;
}

static bool is_turned(entity bound)
{
    return step_is(attribute(bound, 1), ".F.");
}

static bool add_polygon(shell_reader *in, entity face)
{
    const ifc_file *file = in->shape->file;
    bool is_read = true;
    FOR_EACH_VALUE (item, attribute(face, 0)) {
        entity bound = entity_at(file, item);
        entity loop = child_of(file, bound, 0);
        is_read &= kind_of(loop) == IFC_POLY_LOOP;
        FOR_EACH_VALUE (point, attribute(loop, 0)) {
            is_read = is_read && add_corner(in, entity_at(file, point));
        }
        solid_end_loop(in->made, is_turned(bound));
    }
    if (!is_read) {
        solid_drop_face(in->made);
    }
    solid_end_face(in->made, false);
    return is_read;
}

// Both faces of an edge cut it in its own direction, so they get the same points.
static bool add_edge(shaper *self, entity oriented, path *loop)
{
    enum { START, END, GEOMETRY, SENSE };
    const bool is_oriented = kind_of(oriented) == IFC_ORIENTED_EDGE;
    entity edge = is_oriented ? child(self, oriented, GEOMETRY) : oriented;
    entity curved = kind_of(edge) == IFC_SUBEDGE ? child(self, edge, GEOMETRY) : edge;
    rw_vec3 from;
    rw_vec3 to;
    path piece = {0};
    bool is_read = read_point(self, child(self, child(self, edge, START), 0), &from) &&
                   read_point(self, child(self, child(self, edge, END), 0), &to);
    if (is_read && kind_of(curved) == IFC_EDGE_CURVE) {
        is_read =
            read_edge(self, child(self, curved, GEOMETRY), from, to, !step_is(attribute(curved, SENSE), ".F."), &piece);
    } else if (is_read) {
        path_add(&piece, from, false);
        path_add(&piece, to, false);
    }
    if (is_oriented && step_is(attribute(oriented, SENSE), ".F.")) {
        path_reverse(&piece);
    }
    path_append(loop, &piece, self->fine);
    free(piece.points.at);
    return (is_read && !loop->is_spoilt) || flawed(self, edge);
}

// A loop that is one vertex, at the tip of a cone or a sphere, stays empty.
static bool read_loop(shaper *self, entity bound, path *made)
{
    entity loop = child(self, bound, 0);
    bool is_read = kind_of(loop) == IFC_EDGE_LOOP || kind_of(loop) == IFC_POLY_LOOP || kind_of(loop) == IFC_VERTEX_LOOP;
    for (step_value item = step_first(attribute(loop, 0)); item && is_read; item = step_next(item)) {
        rw_vec3 point;
        if (kind_of(loop) == IFC_EDGE_LOOP) {
            is_read = add_edge(self, entity_at(self->file, item), made);
        } else if ((is_read = read_point(self, entity_at(self->file, item), &point))) {
            path_add(made, point, false);
        }
    }
    if (path_is_closed(made, self->fine)) {
        made->points.count--;
    }
    if (is_turned(bound)) {
        path_reverse(made);
    }
    return is_read;
}

static bool add_face_on_surface(shell_reader *in, entity face)
{
    shaper *self = in->shape;
    LIST(path) loops = {0};
    bool is_read = true;
    for (step_value item = step_first(attribute(face, 0)); item && is_read; item = step_next(item)) {
        path loop = {0};
        is_read = read_loop(self, entity_at(self->file, item), &loop);
        if (loop.points.count < 3 || !(is_read = is_read && list_add(&loops, loop))) {
            free(loop.points.at);
        }
    }
    is_read = is_read && add_bounded_surface(self, child(self, face, 1), loops.at, loops.count,
                                             step_is(attribute(face, 2), ".F."), in->made);
    for (size_t i = 0; i < loops.count; i++) {
        free(loops.at[i].points.at);
    }
    free(loops.at);
    in->has_edges = true;
    return is_read;
}

static void add_face(shell_reader *in, entity face)
{
    const uint32_t outer_paint = in->made->paint;
    in->made->paint = paint_of_item(in->shape->file, face, outer_paint);
    if (enter(in->shape, face)) {
        const bool has_surface = kind_of(face) == IFC_FACE_SURFACE || kind_of(face) == IFC_ADVANCED_FACE;
        leave(in->shape, face,
              has_surface ? add_face_on_surface(in, face) : kind_of(face) == IFC_FACE && add_polygon(in, face));
    }
    in->made->paint = outer_paint;
}

static bool add_shell(shell_reader *in, entity shell)
{
    const uint32_t outer_paint = in->made->paint;
    in->made->paint = paint_of_item(in->shape->file, shell, outer_paint);
    FOR_EACH_VALUE (item, attribute(shell, 0)) {
        entity face = entity_at(in->shape->file, item);
        if (face) {
            add_face(in, face);
        } else {
            flawed(in->shape, shell);
        }
    }
    in->made->paint = outer_paint;
    return shell != NULL;
}

bool add_brep(shaper *self, entity item, solid *made)
{
    shell_reader in = {.shape = self, .made = made};
    bool is_read = true;
    step_value shells = NULL;
    switch (kind_of(item)) {
    case IFC_FACE:
    case IFC_FACE_SURFACE:
    case IFC_ADVANCED_FACE:
        add_face(&in, item);
        break;
    case IFC_CLOSED_SHELL:
    case IFC_OPEN_SHELL:
    case IFC_CONNECTED_FACE_SET:
        is_read = add_shell(&in, item);
        break;
    case IFC_SHELL_BASED_SURFACE_MODEL:
    case IFC_FACE_BASED_SURFACE_MODEL:
        shells = attribute(item, 0);
        break;
    default:
        is_read = add_shell(&in, child(self, item, 0));
        shells = attribute(item, 1); // the voids, if it has any
        break;
    }
    FOR_EACH_VALUE (shell, shells) {
        is_read &= add_shell(&in, entity_at(self->file, shell));
    }
    if (in.has_edges) {
        solid_weld(made, SAME_POINT * self->fine.metre);
    }
    return is_read;
}
