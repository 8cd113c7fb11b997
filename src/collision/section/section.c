// Cuts each face at one height, and joins the cuts end to end.
#include "collision/world/view.h"
#include "solids.h"

#include <stdlib.h>

// Ends this near are one point. It closes the cracks at T-junctions, and is far below what a plan can show.
static const double JOIN_DISTANCE = 5e-4;

typedef struct {
    rw_vec2 ends[2];
    uint32_t face;
    rw_part_id part;
    uint32_t link; // its place in the chain that took it, or NO_END
} cut;

// An end is numbered twice its cut's number, plus 0 or 1.
#define NO_END UINT32_MAX

typedef struct {
    double height;
    cut *cuts; // null while counting
    size_t count;
    uint32_t *first_end; // by a hash of the grid cell
    uint32_t *next_end;
    size_t hash_mask;
    uint32_t *chain; // the ends at which the cuts being followed were entered
    uint32_t chain_length;
    rw_outline *outlines;
    size_t outline_count;
    rw_vec2 *points; // for the next outline
    rw_part_id part; // of the face being cut
} cut_list;

static double distance_square(rw_vec2 a, rw_vec2 b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

// Always from the lower corner, so that both faces of an edge get the same bits.
static rw_vec2 crossing(rw_vec3 low, rw_vec3 high, double height)
{
    const rw_vec3 point = v3_along(low, v3_sub(high, low), (height - low.y) / (high.y - low.y));
    return (rw_vec2){point.x, point.z};
}

static void cut_face(void *context, uint32_t face, const rw_vec3 corners[3])
{
    cut_list *list = context;
    cut made = {.face = face, .part = list->part, .link = NO_END};
    for (int i = 0; i < 3; i++) {
        const rw_vec3 a = corners[i];
        const rw_vec3 b = corners[(i + 1) % 3];
        if (a.y <= list->height && b.y > list->height) {
            made.ends[0] = crossing(a, b, list->height);
        } else if (b.y <= list->height && a.y > list->height) {
            made.ends[1] = crossing(b, a, list->height);
        }
    }
    if (distance_square(made.ends[0], made.ends[1]) > 0) {
        if (list->cuts) {
            list->cuts[list->count] = made;
        }
        list->count++;
    }
}

static int64_t cell_of(double coordinate)
{
    return (int64_t)floor(coordinate / (4 * JOIN_DISTANCE));
}

static size_t slot_of(const cut_list *list, int64_t x, int64_t y)
{
    return (size_t)(((uint64_t)x * 0x9E3779B97F4A7C15u + (uint64_t)y * 0xC2B2AE3D27D4EB4Fu) >> 32) & list->hash_mask;
}

static rw_vec2 point_of(const cut_list *list, uint32_t end)
{
    return list->cuts[end / 2].ends[end % 2];
}

static void index_ends(cut_list *list)
{
    for (size_t i = 0; i <= list->hash_mask; i++) {
        list->first_end[i] = NO_END;
    }
    for (uint32_t end = 0; end < 2 * list->count; end++) {
        const rw_vec2 point = point_of(list, end);
        uint32_t *first = &list->first_end[slot_of(list, cell_of(point.x), cell_of(point.y))];
        list->next_end[end] = *first;
        *first = end;
    }
}

// The end at which a cut of the chain was entered, which a later cut can close a loop on.
static bool is_in_chain(const cut_list *list, uint32_t end)
{
    const uint32_t link = list->cuts[end / 2].link;
    return link < list->chain_length && list->chain[link] == end;
}

// Lower is better. Where solids touch, several ends meet: closing a loop comes first, then the nearest face number,
// which is most likely the same solid's. Turning straight back, along the other side of a double face, comes last.
static double join_cost(const cut_list *list, uint32_t from, uint32_t to)
{
    static const double WORSE_THAN_ANY_FACE = 10.0 * RW_MAX_TRIANGLES;
    const bool turns_back = distance_square(point_of(list, from ^ 1), point_of(list, to ^ 1)) == 0;
    const bool exact = distance_square(point_of(list, from), point_of(list, to)) == 0;
    const int apart = abs((int)list->cuts[from / 2].face - (int)list->cuts[to / 2].face);
    double cost = is_in_chain(list, to) ? 0 : apart;
    if (!exact) {
        cost += WORSE_THAN_ANY_FACE;
    }
    if (turns_back) {
        cost += 2 * WORSE_THAN_ANY_FACE;
    }
    return cost;
}

// The end that carries on from `from`: of an unused cut, or of the chain.
static uint32_t find_join(const cut_list *list, uint32_t from)
{
    // Bounds the work where thousands of faces meet at a point.
    static const int MAX_CANDIDATES = 256;
    const rw_vec2 point = point_of(list, from);
    uint32_t best = NO_END;
    double least = HUGE_VAL;
    for (int64_t x = cell_of(point.x - JOIN_DISTANCE); x <= cell_of(point.x + JOIN_DISTANCE); x++) {
        for (int64_t y = cell_of(point.y - JOIN_DISTANCE); y <= cell_of(point.y + JOIN_DISTANCE); y++) {
            uint32_t end = list->first_end[slot_of(list, x, y)];
            for (int tried = 0; end != NO_END && tried < MAX_CANDIDATES; end = list->next_end[end], tried++) {
                const bool is_free =
                    list->cuts[end / 2].link == NO_END || (is_in_chain(list, end) && end / 2 != from / 2);
                if (is_free && distance_square(point, point_of(list, end)) <= JOIN_DISTANCE * JOIN_DISTANCE &&
                    join_cost(list, from, end) < least) {
                    least = join_cost(list, from, end);
                    best = end;
                }
            }
        }
    }
    return best;
}

// Drops the points that only split a straight run, as the diagonal of each wall does.
static size_t straighten(rw_vec2 *points, size_t count)
{
    size_t kept = 1;
    for (size_t i = 1; i + 1 < count; i++) {
        if (!rw_segment_hits_circle(points[kept - 1], points[i + 1], (rw_circle){points[i], 1e-6}, NULL)) {
            points[kept++] = points[i];
        }
    }
    points[kept] = points[count - 1];
    return kept + 1;
}

// Makes an outline of the chain from the link `first` on, and takes those links off it.
static void emit(cut_list *list, uint32_t first, bool closed)
{
    size_t count = 0;
    for (uint32_t link = first; link < list->chain_length; link++) {
        list->points[count++] = point_of(list, list->chain[link]);
    }
    list->points[count++] = point_of(list, list->chain[list->chain_length - 1] ^ 1);
    count = straighten(list->points, count);
    if (closed && count > 2) {
        count--; // the last point is the first again
    }
    list->outlines[list->outline_count++] = (rw_outline){{list->points, count},
                                                         closed,
                                                         false,
                                                         RW_NO_OUTLINE,
                                                         0,
                                                         list->cuts[list->chain[first] / 2].face,
                                                         list->cuts[list->chain[first] / 2].part};
    list->points += count;
    list->chain_length = first;
}

static void add_link(cut_list *list, uint32_t end)
{
    list->cuts[end / 2].link = list->chain_length;
    list->chain[list->chain_length++] = end;
}

// Follows the chain to a loose end, and splits off each loop that it makes on the way.
static void follow(cut_list *list)
{
    for (uint32_t next;
         list->chain_length > 0 && (next = find_join(list, list->chain[list->chain_length - 1] ^ 1)) != NO_END;) {
        if (is_in_chain(list, next)) {
            emit(list, list->cuts[next / 2].link, true);
        } else {
            add_link(list, next);
        }
    }
}

static void trace(cut_list *list, uint32_t first)
{
    add_link(list, 2 * first);
    follow(list);
    // Then the other way.
    const uint32_t length = list->chain_length;
    for (uint32_t i = 0; i < length / 2; i++) {
        const uint32_t swapped = list->chain[i];
        list->chain[i] = list->chain[length - 1 - i];
        list->chain[length - 1 - i] = swapped;
    }
    for (list->chain_length = 0; list->chain_length < length;) {
        add_link(list, list->chain[list->chain_length] ^ 1);
    }
    follow(list);
    if (list->chain_length > 0) {
        emit(list, 0, false);
    }
}

rw_status rw_section_create(const rw_world *world, rw_vec3 viewpoint, rw_section *section)
{
    if (!v3_within(viewpoint, MAX_REACH)) {
        return RW_BAD_NUMBER;
    }
    const rw_box slice = {{-HUGE_VAL, viewpoint.y, -HUGE_VAL}, {HUGE_VAL, viewpoint.y, HUGE_VAL}};
    cut_list list = {.height = viewpoint.y, .hash_mask = 1};
    rw_visit_faces(world, slice, cut_face, &list, &list.part);
    const size_t most = list.count + 1;
    while (list.hash_mask < 4 * most) {
        list.hash_mask = 2 * list.hash_mask + 1;
    }
    // One block holds the outlines and, after them, their points.
    rw_outline *outlines = malloc(most * (sizeof(rw_outline) + 2 * sizeof(rw_vec2)));
    list.cuts = malloc(most * sizeof(cut));
    list.first_end = malloc((list.hash_mask + 1 + 3 * most) * sizeof(uint32_t));
    bool made = outlines && list.cuts && list.first_end;
    if (made) {
        list.count = 0;
        list.next_end = list.first_end + list.hash_mask + 1;
        rw_visit_faces(world, slice, cut_face, &list, &list.part);
        index_ends(&list);
        list.chain = list.next_end + 2 * most;
        list.outlines = outlines;
        list.points = (rw_vec2 *)(outlines + most);
        for (uint32_t i = 0; i < list.count; i++) {
            if (list.cuts[i].link == NO_END) {
                trace(&list, i);
            }
        }
        made = rw_find_solids(outlines, &list.outline_count, (rw_vec2){viewpoint.x, viewpoint.z});
    }
    free(list.cuts);
    free(list.first_end);
    if (!made) {
        free(outlines);
        return RW_OUT_OF_MEMORY;
    }
    *section = (rw_section){outlines, list.outline_count};
    return RW_OK;
}

void rw_section_destroy(rw_section *section)
{
    free((void *)section->outlines);
    *section = (rw_section){0};
}
