#include "backdrop.h"
#include "model/topology.h"

enum { MOST_SURROUNDINGS = 8 };

// How many times the size of the rest each piece of the surroundings is.
static const double DWARFS = 8;
// A dome's faces turn every way, so under this share of its area is parallel to any one of them.
static const double CURVED = 0.12;

typedef struct {
    uint32_t root; // the face that stands for its piece
    rw_box bounds; // of the whole piece, in that one
} piece;

static bool join_faces(const sketch *self, piece *pieces)
{
    loose_face *faces = calloc(self->faces.count + 1, sizeof *faces);
    for (size_t i = 0; faces && i < self->faces.count; i++) {
        faces[i] = loose_face_of(self->faces.at[i].corners);
    }
    uint32_t *roots = faces ? find_pieces(faces, self->faces.count) : NULL;
    for (size_t i = 0; roots && i < self->faces.count; i++) {
        piece *whole = &pieces[pieces[i].root = roots[i]];
        whole->bounds = box_union(whole->bounds, box_round(self->faces.at[i].corners));
    }
    free(faces);
    free(roots);
    return roots != NULL;
}

static double size_of(rw_box box)
{
    return box_is_empty(box) ? 0 : v3_distance(box.min, box.max);
}

// The size from which a piece is one of the surroundings, which is infinite if there are none.
static double find_surroundings(const piece *pieces, size_t count, rw_box *rest)
{
    double least = HUGE_VAL;
    for (int taken = 0; taken < MOST_SURROUNDINGS; taken++) {
        double next = 0;
        for (size_t i = 0; i < count; i++) {
            next = size_of(pieces[i].bounds) < least ? greater(next, size_of(pieces[i].bounds)) : next;
        }
        least = next;
        rw_box smaller = NO_BOX;
        for (size_t i = 0; i < count; i++) {
            smaller = size_of(pieces[i].bounds) < least ? box_union(smaller, pieces[i].bounds) : smaller;
        }
        if (box_is_empty(smaller) || least > DWARFS * size_of(smaller)) {
            *rest = smaller;
            return box_is_empty(smaller) ? HUGE_VAL : least;
        }
    }
    return HUGE_VAL;
}

static bool is_curved(const sketch *self, const piece *pieces, uint32_t root)
{
    const rw_vec3 first = v3_unit(area_normal(self->faces.at[root].corners));
    double area = 0;
    double parallel = 0;
    for (size_t i = 0; i < self->faces.count; i++) {
        const rw_vec3 normal = area_normal(self->faces.at[i].corners);
        area += pieces[i].root == root ? v3_length(normal) : 0;
        parallel += pieces[i].root == root && fabs(v3_dot(v3_unit(normal), first)) > 0.999 ? v3_length(normal) : 0;
    }
    return parallel < CURVED * area;
}

static void remove_sky(sketch *self, const piece *pieces, double least)
{
    enum { FAR, NEAR, SKY };
    uint8_t *kinds = calloc(self->faces.count + 1, 1);
    const rw_box round = box_grown(self->focus, size_of(self->focus) / 4);
    bool floats = true;
    for (size_t i = 0; kinds && i < self->faces.count; i++) {
        if (size_of(pieces[pieces[i].root].bounds) >= least &&
            boxes_touch(round, box_round(self->faces.at[i].corners))) {
            kinds[pieces[i].root] = NEAR;
            floats = false;
        }
    }
    for (uint32_t i = 0; kinds && i < self->faces.count; i++) {
        if (size_of(pieces[i].bounds) >= least && kinds[i] == FAR && (floats || is_curved(self, pieces, i))) {
            kinds[i] = SKY;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < self->faces.count; i++) {
        if (!kinds || kinds[pieces[i].root] != SKY) {
            self->faces.at[kept++] = self->faces.at[i];
        }
    }
    self->faces.count = kept;
    free(kinds);
}

bool remove_backdrop(sketch *self)
{
    piece *pieces = calloc(self->faces.count + 1, sizeof *pieces);
    for (uint32_t i = 0; pieces && i < self->faces.count; i++) {
        pieces[i] = (piece){i, NO_BOX};
    }
    const bool has_memory = pieces && join_faces(self, pieces);
    const double least = has_memory ? find_surroundings(pieces, self->faces.count, &self->focus) : HUGE_VAL;
    if (has_memory && least < HUGE_VAL) {
        remove_sky(self, pieces, least);
    }
    free(pieces);
    return has_memory;
}
