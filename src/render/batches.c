#include "batches.h"
#include "base/float_box.h"
#include "twins.h"

enum { CHUNK_TRIANGLES = 128, MAX_CELLS = 128 };
static const double ROOM_METRES = 3;
// As `area_of` gives it, for a triangle with sides of about 0.3 m.
static const float FINE_AREA = 0.12f;

// Some of an instance's triangles in the merged geometry.
typedef struct {
    batch shading;
    uint32_t first, end, instance;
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

static int compare_shading(const batch *a, const batch *b)
{
    const uint32_t keys[2][5] = {{a->material, a->mover, a->mesh, a->is_veil, a->is_one_sided},
                                 {b->material, b->mover, b->mesh, b->is_veil, b->is_one_sided}};
    return memcmp(keys[0], keys[1], sizeof *keys);
}

static int by_batch(const void *left, const void *right)
{
    const run *a = left;
    const run *b = right;
    const int order = compare_shading(&a->shading, &b->shading);
    if (order != 0) {
        return order;
    }
    return a->first > b->first || (a->first == b->first && a->instance > b->instance) ? 1 : -1;
}

// Cells in which a surface as large as the model's box would have about a chunk's worth each.
static grid fit_grid(rw_box bounds, size_t triangles)
{
    const rw_vec3 size = v3_sub(bounds.max, bounds.min);
    const double area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    const double even = sqrt(area * CHUNK_TRIANGLES / (double)triangles) + 1e-9;
    // Walls have few triangles, and can be culled and ordered only if their chunks are no larger than a room.
    const double side = clamped(ROOM_METRES, even / 4, even);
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

// Twice the area, or up to 1.7 times that.
static float area_of(const rw_mesh *faces, uint32_t face)
{
    const float4 a = mesh_corner(faces, face, 1) - mesh_corner(faces, face, 0);
    const float4 b = mesh_corner(faces, face, 2) - mesh_corner(faces, face, 0);
    return fabsf(a[1] * b[2] - a[2] * b[1]) + fabsf(a[2] * b[0] - a[0] * b[2]) + fabsf(a[0] * b[1] - a[1] * b[0]);
}

static bool add_chunk(const sorter *sort, uint32_t first, uint32_t end)
{
    const rw_mesh sorted = {.vertices = (const float *)sort->merged->positions,
                            .indices = (const uint32_t *)sort->made->triangles};
    batch *owner = list_last(&sort->made->batches);
    float_box box = EMPTY_BOX;
    for (uint32_t face = first; face < end; face++) {
        const float area = area_of(&sorted, face);
        owner->area += area;
        owner->fine_area += area < FINE_AREA ? area : 0;
        box = float_box_union(box, mesh_face_box(&sorted, face));
    }
    return list_add(&sort->made->chunks, (chunk){first,
                                                 end - first,
                                                 (uint32_t)sort->made->batches.count - 1,
                                                 NONE,
                                                 {box.min[0], box.min[1], box.min[2]},
                                                 {box.max[0], box.max[1], box.max[2]}});
}

// A counting sort of one batch's triangles by the cell of their first corner. Each cursor ends at its cell's end.
static void sort_into_cells(const sorter *sort, const run *runs, const run *end, const grid *cells, uint32_t *cursors)
{
    const rw_mesh faces = {.vertices = (const float *)sort->merged->positions,
                           .indices = (const uint32_t *)sort->merged->triangles};
    for (const run *r = runs; r < end; r++) {
        for (uint32_t face = r->first; face < r->end; face++) {
            cursors[cell_of(cells, mesh_corner(&faces, face, 0))]++;
        }
    }
    for (size_t i = 0, first = sort->made->triangle_count; i < cell_count(cells); i++) {
        const uint32_t count = cursors[i];
        cursors[i] = (uint32_t)first;
        first += count;
    }
    for (const run *r = runs; r < end; r++) {
        for (uint32_t face = r->first; face < r->end; face++) {
            sort->made->triangles[cursors[cell_of(cells, mesh_corner(&faces, face, 0))]++] =
                sort->merged->triangles[face];
        }
    }
}

static bool add_batch(const sorter *sort, const run *runs, const run *end)
{
    size_t count = 0;
    for (const run *r = runs; r < end; r++) {
        count += r->end - r->first;
    }
    const grid cells = fit_grid(sort->source->bounds, count);
    uint32_t *cursors = calloc(cell_count(&cells), sizeof *cursors);
    bool added = cursors && list_add(&sort->made->batches, runs->shading);
    if (added) {
        sort_into_cells(sort, runs, end, &cells, cursors);
    }
    uint32_t first = (uint32_t)sort->made->triangle_count;
    for (size_t i = 0; added && i < cell_count(&cells); i++) {
        // A crowded cell is cut in the file's order, which tends to keep objects together.
        while (added && first < cursors[i]) {
            const bool is_crowded = cursors[i] - first > 4 * CHUNK_TRIANGLES;
            const uint32_t last = is_crowded ? first + 2 * CHUNK_TRIANGLES : cursors[i];
            added = add_chunk(sort, first, last);
            first = last;
        }
    }
    sort->made->triangle_count += count;
    free(cursors);
    return added;
}

// The mesh once, and a chunk for each instance.
static bool add_shared_batch(const sorter *sort, const run *runs, const run *end)
{
    draw_order *made = sort->made;
    const uint32_t count = runs->end - runs->first;
    memcpy(made->triangles + made->triangle_count, sort->merged->triangles + runs->first, count * sizeof(triangle));
    bool added = list_add(&made->batches, runs->shading);
    for (const run *r = runs; added && r < end; r++) {
        chunk next = chunk_in_box((uint32_t)made->triangle_count, count,
                                  instance_bounds(sort->source, sort->merged, r->instance));
        next.batch = (uint32_t)made->batches.count - 1;
        next.instance = r->instance;
        added = list_add(&made->chunks, next);
    }
    made->triangle_count += count;
    return added;
}

static uint32_t defined_material(const model *source, const instance *copy)
{
    const uint32_t number = source->meshes.at[copy->mesh].material;
    return number != NONE && source->materials.at[number].is_placeholder ? NONE : number;
}

typedef LIST(run) run_list;

// `is_backed` is by face, and may be null.
static bool list_runs(const model *source, const geometry *merged, const bool *is_backed, run_list *runs)
{
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        const face_run faces = merged->runs[i];
        const uint32_t end = has_role(copy, SEEN_ROLES) ? faces.first + instance_faces(source, i) : 0;
        for (uint32_t first = faces.first, next = first; has_memory && first < end; first = next) {
            next = is_backed && !faces.is_shared ? next : end;
            while (next < end && is_backed[next] == is_backed[first]) {
                next++;
            }
            const batch shading = {.material = defined_material(source, copy),
                                   .mover = mover_of(source, copy),
                                   .mesh = faces.is_shared ? copy->mesh : NONE,
                                   .is_veil = copy->role == ROLE_PASSABLE,
                                   .is_one_sided = is_backed && is_backed[first]};
            has_memory = list_add(runs, (run){shading, first, next, i});
        }
    }
    if (runs->count > 1) {
        qsort(runs->at, runs->count, sizeof(run), by_batch);
    }
    return has_memory;
}

bool draw_order_build(const model *source, const geometry *merged, draw_order *made)
{
    // A shared mesh may be there twice: as it is, and as a veil.
    *made = (draw_order){.triangles = malloc((2 * merged->triangle_count + 1) * sizeof(triangle))};
    bool *is_backed = find_backed_faces(source, merged);
    run_list runs = {0};
    const sorter sort = {source, merged, made};
    bool built = made->triangles && list_runs(source, merged, is_backed, &runs);
    for (const run *first = runs.at, *end = first; built && first < list_end(&runs); first = end) {
        while (end < list_end(&runs) && compare_shading(&end->shading, &first->shading) == 0) {
            end++;
        }
        built = first->shading.mesh == NONE ? add_batch(&sort, first, end) : add_shared_batch(&sort, first, end);
    }
    free(is_backed);
    free(runs.at);
    return built;
}

void draw_order_free(draw_order *order)
{
    free(order->triangles);
    free(order->chunks.at);
    free(order->batches.at);
    *order = (draw_order){0};
}
