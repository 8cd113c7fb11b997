#include "batches.h"
#include "base/float_box.h"

enum { CHUNK_TRIANGLES = 128, MAX_CELLS = 128 };

// An instance's triangles in the merged geometry.
typedef struct {
    batch shading;
    uint32_t first, end, element;
} run;

typedef struct {
    const model *source;
    const geometry *merged;
    draw_order *made;
} sorter;

typedef struct {
    float4 origin, cells_per_metre;
    uint32_t cells[3];
} grid;

static uint64_t batch_key(batch shading)
{
    // There are fewer than 2^31 joints, and NONE comes first.
    return (uint64_t)(shading.joint + 1) << 33 | (uint64_t)shading.material << 1 | (shading.passable ? 1 : 0);
}

static int by_batch(const void *left, const void *right)
{
    const run *a = left;
    const run *b = right;
    if (batch_key(a->shading) != batch_key(b->shading)) {
        return batch_key(a->shading) > batch_key(b->shading) ? 1 : -1;
    }
    return a->first > b->first ? 1 : -1;
}

// Cells in which a surface as large as the model's box would have about a chunk's worth each.
static grid fit_grid(rw_box bounds, size_t triangles)
{
    const rw_vec3 size = v3_sub(bounds.max, bounds.min);
    const double area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    const double side = sqrt(area * CHUNK_TRIANGLES / (double)triangles) + 1e-9;
    const double sizes[3] = {size.x, size.y, size.z};
    grid made = {.origin = {(float)bounds.min.x, (float)bounds.min.y, (float)bounds.min.z, 0}};
    for (int axis = 0; axis < 3; axis++) {
        made.cells[axis] = (uint32_t)clamped(ceil(sizes[axis] / side), 1, MAX_CELLS);
        made.cells_per_metre[axis] = (float)(made.cells[axis] / (sizes[axis] + 1e-3));
    }
    return made;
}

static size_t cell_count(const grid *cells)
{
    return (size_t)cells->cells[0] * cells->cells[1] * cells->cells[2];
}

static inline uint32_t cell_of(const grid *cells, float4 point)
{
    const int4 at = __builtin_convertvector((point - cells->origin) * cells->cells_per_metre, int4);
    uint32_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t last = cells->cells[axis] - 1;
        cell = cell * cells->cells[axis] + ((uint32_t)at[axis] < last ? (uint32_t)at[axis] : last);
    }
    return cell;
}

static bool add_chunk(const sorter *sort, uint32_t first, uint32_t end)
{
    const rw_mesh sorted = {.vertices = (const float *)sort->merged->positions,
                            .indices = (const uint32_t *)sort->made->triangles};
    float_box box = EMPTY_BOX;
    for (uint32_t face = first; face < end; face++) {
        box = float_box_union(box, mesh_face_box(&sorted, face));
    }
    return list_add(&sort->made->chunks, (chunk){first,
                                                 end - first,
                                                 (uint32_t)sort->made->batches.count - 1,
                                                 {box.min[0], box.min[1], box.min[2]},
                                                 {box.max[0], box.max[1], box.max[2]}});
}

typedef struct {
    uint32_t next;    // where the cell's next triangle goes
    uint32_t element; // of its last one
} cell_cursor;

// A counting sort of one batch's triangles by the cell of their first corner. Each cursor ends at its cell's end.
static bool sort_into_cells(const sorter *sort, const run *runs, const run *end, const grid *cells,
                            cell_cursor *cursors)
{
    const rw_mesh faces = {.vertices = (const float *)sort->merged->positions,
                           .indices = (const uint32_t *)sort->merged->triangles};
    for (const run *r = runs; r < end; r++) {
        for (uint32_t face = r->first; face < r->end; face++) {
            cursors[cell_of(cells, mesh_corner(&faces, face, 0))].next++;
        }
    }
    for (size_t i = 0, first = sort->made->triangle_count; i < cell_count(cells); i++) {
        const uint32_t count = cursors[i].next;
        cursors[i] = (cell_cursor){(uint32_t)first, NONE};
        first += count;
    }
    for (const run *r = runs; r < end; r++) {
        for (uint32_t face = r->first; face < r->end; face++) {
            cell_cursor *cursor = &cursors[cell_of(cells, mesh_corner(&faces, face, 0))];
            if (cursor->element != r->element &&
                !list_add(&sort->made->spans, (element_span){cursor->next, r->element})) {
                return false;
            }
            cursor->element = r->element;
            sort->made->triangles[cursor->next++] = sort->merged->triangles[face];
        }
    }
    return true;
}

static bool add_batch(const sorter *sort, const run *runs, const run *end)
{
    size_t count = 0;
    for (const run *r = runs; r < end; r++) {
        count += r->end - r->first;
    }
    const grid cells = fit_grid(sort->source->bounds, count);
    cell_cursor *cursors = calloc(cell_count(&cells), sizeof *cursors);
    bool added =
        cursors && list_add(&sort->made->batches, runs->shading) && sort_into_cells(sort, runs, end, &cells, cursors);
    uint32_t first = (uint32_t)sort->made->triangle_count;
    for (size_t i = 0; added && i < cell_count(&cells); i++) {
        // A crowded cell is cut in the file's order, which tends to keep objects together.
        while (added && first < cursors[i].next) {
            const bool is_crowded = cursors[i].next - first > 4 * CHUNK_TRIANGLES;
            const uint32_t last = is_crowded ? first + 2 * CHUNK_TRIANGLES : cursors[i].next;
            added = add_chunk(sort, first, last);
            first = last;
        }
    }
    sort->made->triangle_count += count;
    free(cursors);
    return added;
}

static size_t list_runs(const model *source, run *runs)
{
    size_t count = 0;
    uint32_t first = 0;
    for (const instance *copy = source->instances.at; copy < list_end(&source->instances); copy++) {
        const mesh *shape = &source->meshes.at[copy->mesh];
        if (has_role(copy, SEEN_ROLES)) {
            const batch shading = {shape->material, has_role(copy, PASSABLE_ROLES), copy->joint};
            runs[count++] = (run){shading, first, first + shape->triangle_count, copy->element};
        }
        first += shape->triangle_count;
    }
    qsort(runs, count, sizeof *runs, by_batch);
    return count;
}

static int by_first(const void *left, const void *right)
{
    return ((const element_span *)left)->first > ((const element_span *)right)->first ? 1 : -1;
}

bool draw_order_build(const model *source, const geometry *merged, draw_order *made)
{
    *made = (draw_order){.triangles = malloc(model_triangles(source, SEEN_ROLES) * sizeof(triangle))};
    run *runs = malloc(source->instances.count * sizeof *runs);
    bool built = runs && made->triangles;
    const size_t count = built ? list_runs(source, runs) : 0;
    for (size_t first = 0, end = 0; built && first < count; first = end) {
        while (end < count && batch_key(runs[end].shading) == batch_key(runs[first].shading)) {
            end++;
        }
        built = add_batch(&(sorter){source, merged, made}, runs + first, runs + end);
    }
    if (made->spans.count > 0) {
        qsort(made->spans.at, made->spans.count, sizeof *made->spans.at, by_first);
    }
    free(runs);
    return built;
}

void draw_order_free(draw_order *order)
{
    free(order->triangles);
    free(order->spans.at);
    free(order->chunks.at);
    free(order->batches.at);
    *order = (draw_order){0};
}
