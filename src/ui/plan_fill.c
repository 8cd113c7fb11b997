#include "plan_fill.h"
#include "base/order.h"

// An edge, from its lower end.
typedef struct {
    rw_vec2 low, high;
    uint32_t solid; // the outline that it bounds, or bounds a hole in
    double x;       // in the middle of the present strip
} side;

typedef LIST(side) side_list;

static int by_solid_and_height(const void *left, const void *right)
{
    const side *a = left;
    const side *b = right;
    return a->solid != b->solid ? (a->solid > b->solid) - (a->solid < b->solid) : ascending(&a->low.y, &b->low.y);
}

static int leftmost_first(const void *left, const void *right)
{
    return ascending(&((const side *)left)->x, &((const side *)right)->x);
}

static rw_vec2 at_height(const side *line, double y)
{
    return (rw_vec2){line->low.x + (line->high.x - line->low.x) * (y - line->low.y) / (line->high.y - line->low.y), y};
}

// By the even-odd rule. The sides that the sweep is within are kept at the front of the array.
static bool sweep(side *sides, size_t count, cut_kind kind, plan_strips *strips)
{
    bool has_memory = true;
    double y = sides[0].low.y;
    for (size_t next = 0, open = 0; has_memory && (next < count || open > 0);) {
        while (next < count && sides[next].low.y <= y) {
            sides[open++] = sides[next++];
        }
        double top = next < count ? sides[next].low.y : HUGE_VAL;
        for (size_t i = 0; i < open; i++) {
            top = lesser(top, sides[i].high.y);
        }
        for (size_t i = 0; i < open; i++) {
            sides[i].x = at_height(&sides[i], (y + top) / 2).x;
        }
        qsort(sides, open, sizeof *sides, leftmost_first);
        for (size_t i = 0; has_memory && i + 1 < open; i += 2) {
            has_memory = list_add(strips, (plan_strip){{at_height(&sides[i], y), at_height(&sides[i + 1], y),
                                                        at_height(&sides[i + 1], top), at_height(&sides[i], top)},
                                                       kind});
        }
        size_t kept = 0;
        for (size_t i = 0; i < open; i++) {
            if (sides[i].high.y > top) {
                sides[kept++] = sides[i];
            }
        }
        open = kept;
        y = top;
    }
    return has_memory;
}

bool fill_walls(const floor_plan *plan, plan_strips *strips)
{
    // A scan's outlines would make as many strips as there are pixels.
    enum { MOST_SIDES = 4000 };
    const rw_outline *outlines = plan->walls.outlines;
    side_list sides = {0};
    bool has_memory = true;
    for (size_t i = 0; i < plan->walls.count; i++) {
        const size_t solid = outlines[i].solid ? i : outlines[i].parent;
        const bool is_filled = solid != RW_NO_OUTLINE && outlines[solid].solid && plan->kinds[solid] < CUT_FITTING;
        for (size_t k = 0; has_memory && is_filled && k < outlines[i].shape.count; k++) {
            const rw_vec2 a = outline_point(&outlines[i], k);
            const rw_vec2 b = outline_point(&outlines[i], k + 1);
            has_memory =
                a.y == b.y || list_add(&sides, (side){a.y < b.y ? a : b, a.y < b.y ? b : a, (uint32_t)solid, 0});
        }
    }
    if (sides.count > 0) {
        qsort(sides.at, sides.count, sizeof(side), by_solid_and_height);
    }
    for (size_t first = 0, end = 0; has_memory && first < sides.count; first = end) {
        const uint32_t solid = sides.at[first].solid;
        while (end < sides.count && sides.at[end].solid == solid) {
            end++;
        }
        has_memory =
            end - first > MOST_SIDES || sweep(sides.at + first, end - first, (cut_kind)plan->kinds[solid], strips);
    }
    free(sides.at);
    return has_memory;
}
