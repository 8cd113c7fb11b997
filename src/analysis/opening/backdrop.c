#include "backdrop.h"

enum { MOST_SURROUNDINGS = 8 };

// How many times the size of the rest each piece of the surroundings is.
static const double DWARFS = 8;
// A dome's faces turn every way, so under this share of its area is parallel to any one of them.
static const double CURVED = 0.12;

typedef struct {
    uint32_t root; // for union-find, a face nearer to the one that stands for the piece
    rw_box bounds; // of the whole piece, in that one
} piece;

static uint32_t root_of(piece *pieces, uint32_t face)
{
    while (pieces[face].root != face) {
        face = pieces[face].root = pieces[pieces[face].root].root;
    }
    return face;
}

// Joins the faces that share a corner.
static bool join_faces(const sketch *self, piece *pieces)
{
    const size_t size = 8 * self->faces.count + 1;
    uint32_t *corners = list_of_none(size);
    for (uint32_t i = 0; corners && i < 3 * self->faces.count; i++) {
        const position point = position_of(self->faces.at[i / 3].corners[i % 3]);
        size_t slot = position_hash(point) % size;
        while (corners[slot] != NONE &&
               !positions_are_equal(position_of(self->faces.at[corners[slot] / 3].corners[corners[slot] % 3]), point)) {
            slot = (slot + 1) % size;
        }
        if (corners[slot] == NONE) {
            corners[slot] = i;
        }
        const uint32_t joined = root_of(pieces, corners[slot] / 3);
        pieces[root_of(pieces, i / 3)].root = joined;
    }
    for (uint32_t i = 0; i < self->faces.count; i++) {
        piece *whole = &pieces[pieces[i].root = root_of(pieces, i)];
        whole->bounds = box_union(whole->bounds, box_round(self->faces.at[i].corners));
    }
    free(corners);
    return corners != NULL;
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
    uint8_t *kinds = calloc(self->faces.count, 1);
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
    if (least < HUGE_VAL) {
        remove_sky(self, pieces, least);
    }
    free(pieces);
    return has_memory;
}
