#include "face_split.h"
#include "base/vec.h"
#include "tree.h"

enum { BINS = 12 };

typedef struct {
    float_box box;
    uint32_t count;
} bin;

typedef struct {
    int axis;
    size_t count;
    float cost;
} cut;

// Twice the centre.
static inline float4 centre_of(const float_box *boxes, keyed_face face)
{
    return boxes[(uint32_t)face].min + boxes[(uint32_t)face].max;
}

static float cost_of(bin half)
{
    const uint32_t leaves = (half.count + TREE_WIDTH - 1) / TREE_WIDTH;
    return half_area(half.box) * (float)leaves;
}

static bin bin_union(bin a, bin b)
{
    return (bin){float_box_union(a.box, b.box), a.count + b.count};
}

static void try_axis(const bin bins[BINS], int axis, cut *best)
{
    bin above[BINS];
    above[BINS - 1] = bins[BINS - 1];
    for (int i = BINS - 2; i > 0; i--) {
        above[i] = bin_union(above[i + 1], bins[i]);
    }
    bin below = bins[0];
    for (int i = 1; i < BINS && above[i].count > 0; i++) {
        const float cost = cost_of(below) + cost_of(above[i]);
        if (below.count > 0 && cost < best->cost) {
            *best = (cut){axis, below.count, cost};
        }
        below = bin_union(below, bins[i]);
    }
}

static cut find_cut(const float_box *boxes, const keyed_face *faces, size_t count)
{
    float_box centres = EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        centres = float_box_with(centres, centre_of(boxes, faces[i]));
    }
    bin bins[3][BINS];
    for (int i = 0; i < 3 * BINS; i++) {
        bins[i / BINS][i % BINS] = (bin){EMPTY_BOX, 0};
    }
    const float4 bins_per_metre = (BINS - 0.01f) / (centres.max - centres.min + 1e-20f);
    for (size_t i = 0; i < count; i++) {
        const int4 at = __builtin_convertvector((centre_of(boxes, faces[i]) - centres.min) * bins_per_metre, int4);
        for (int axis = 0; axis < 3; axis++) {
            bins[axis][at[axis]] = bin_union(bins[axis][at[axis]], (bin){boxes[(uint32_t)faces[i]], 1});
        }
    }
    cut best = {0, count / 2, 1e38f};
    for (int axis = 0; axis < 3; axis++) {
        try_axis(bins[axis], axis, &best);
    }
    return best;
}

// Quickselect: brings the `wanted` lowest to the front.
static void select_lowest(keyed_face *faces, size_t count, size_t wanted)
{
    // The pivot is drawn at random, as a model's own order can be the worst case of any fixed choice.
    for (uint64_t seed = count; wanted > 0 && wanted < count; seed = seed * 6364136223846793005u + 1) {
        const size_t drawn = (size_t)((seed >> 32) * count >> 32);
        const keyed_face pivot = faces[drawn];
        faces[drawn] = faces[count - 1];
        size_t lower = 0;
        for (size_t i = 0; i + 1 < count; i++) {
            const keyed_face face = faces[i];
            faces[i] = faces[lower];
            faces[lower] = face;
            lower += face < pivot ? 1 : 0;
        }
        faces[count - 1] = faces[lower];
        faces[lower] = pivot;
        if (lower < wanted) {
            const size_t settled = lower + 1;
            faces += settled;
            count -= settled;
            wanted -= settled;
        } else {
            count = lower;
        }
    }
}

size_t rw_split_by_area(const float_box *boxes, keyed_face *faces, size_t count, size_t unit)
{
    const cut best = find_cut(boxes, faces, count);
    for (size_t i = 0; i < count; i++) {
        // These changes make a float's bits sort as it does.
        const uint32_t bits = (uint32_t)((int4)centre_of(boxes, faces[i]))[best.axis];
        faces[i] = (keyed_face)(bits >> 31 ? ~bits : bits | 0x80000000u) << 32 | (uint32_t)faces[i];
    }
    // Each half must keep at least one face.
    const size_t nearest_units = (best.count + unit / 2) / unit;
    const size_t most_units = (count - 1) / unit;
    const size_t first_half = unit * (size_t)clamped((double)nearest_units, 1, (double)most_units);
    select_lowest(faces, count, first_half);
    return first_half;
}
