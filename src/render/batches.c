#include "batches.h"
#include "collision/float_box.h"

enum { CHUNK_TRIANGLES = 128, MAX_CELLS = 128 };

typedef struct {
    uint64_t look; // the material and whether it is passable
    uint32_t first, end;
} run;

typedef struct {
    float4 origin, cells_per_metre;
    uint32_t cells[3];
} grid;

static int by_look(const void *left, const void *right)
{
    const run *a = left;
    const run *b = right;
    return a->look != b->look ? (a->look > b->look ? 1 : -1) : (a->first > b->first) - (a->first < b->first);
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

static bool add_chunk(const rw_mesh *sorted, uint32_t first, uint32_t end, batches *made)
{
    float_box box = EMPTY_BOX;
    for (uint32_t face = first; face < end; face++) {
        box = float_box_union(box, mesh_face_box(sorted, face));
    }
    return list_add(&made->chunks, (chunk){first,
                                           end - first,
                                           (uint32_t)made->looks.count - 1,
                                           {box.min[0], box.min[1], box.min[2]},
                                           {box.max[0], box.max[1], box.max[2]}});
}

// A counting sort of one look's triangles by the cell of their first corner, into the places from `first` on.
static bool add_look(const scene *model, const run *runs, const run *end, uint32_t first, uint32_t count, batches *made)
{
    const rw_mesh mesh = {.vertices = (const float *)model->positions.at,
                          .indices = (const uint32_t *)model->triangles.at};
    const grid cells = fit_grid(model->bounds, count);
    const size_t cell_count = (size_t)cells.cells[0] * cells.cells[1] * cells.cells[2];
    uint32_t *next = calloc(cell_count + 1, sizeof *next);
    if (!next) {
        return false;
    }
    next[0] = first;
    for (const run *r = runs; r < end; r++) {
        for (uint32_t face = r->first; face < r->end; face++) {
            next[1 + cell_of(&cells, mesh_corner(&mesh, face, 0))]++;
        }
    }
    for (size_t i = 1; i < cell_count; i++) {
        next[i] += next[i - 1];
    }
    for (const run *r = runs; r < end; r++) {
        for (uint32_t face = r->first; face < r->end; face++) {
            made->triangles[next[cell_of(&cells, mesh_corner(&mesh, face, 0))]++] = model->triangles.at[face];
        }
    }
    const rw_mesh sorted = {.vertices = mesh.vertices, .indices = (const uint32_t *)made->triangles};
    bool added = list_add(&made->looks, (look){(uint32_t)(runs->look >> 1), runs->look & 1});
    for (size_t i = 0; added && i < cell_count; i++) {
        // A crowded cell is cut in the file's order, which tends to keep objects together.
        while (added && first < next[i]) {
            const uint32_t last = next[i] - first > 4 * CHUNK_TRIANGLES ? first + 2 * CHUNK_TRIANGLES : next[i];
            added = add_chunk(&sorted, first, last, made);
            first = last;
        }
    }
    free(next);
    return added;
}

bool batches_build(const scene *model, batches *made)
{
    *made = (batches){.triangles = malloc(model->triangles.count * sizeof(triangle))};
    run *runs = malloc(model->parts.count * sizeof *runs);
    bool built = runs && made->triangles;
    for (size_t i = 0; built && i < model->parts.count; i++) {
        const part *p = &model->parts.at[i];
        runs[i] = (run){(uint64_t)p->material << 1 | p->passable, p->first, (uint32_t)scene_part_end(model, p)};
    }
    if (built) {
        qsort(runs, model->parts.count, sizeof *runs, by_look);
    }
    uint32_t placed = 0;
    for (size_t first = 0, end = 0; built && first < model->parts.count; first = end) {
        uint32_t count = 0;
        for (; end < model->parts.count && runs[end].look == runs[first].look; end++) {
            count += runs[end].end - runs[end].first;
        }
        built = count == 0 || add_look(model, runs + first, runs + end, placed, count, made);
        placed += count;
    }
    free(runs);
    return built;
}

void batches_free(batches *made)
{
    free(made->triangles);
    free(made->chunks.at);
    free(made->looks.at);
    *made = (batches){0};
}
