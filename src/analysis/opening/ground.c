#include "ground.h"
#include "analysis/plan_geometry.h"

enum { MOST_SQUARES = 500, FLOOR_RAYS = 15 };

// In metres. A square must be narrower than a basement's wall, which then hides the ground's stepped edge.
static const double LEAST_SIDE = 0.07;
static const double MARGIN = 2000;
// It lies this far under its height, so that a floor at that height shows, and a wheelchair still rolls onto it.
static const double SINKING = 0.001;
// The model is cut this far down, which is under any floor's finish and so does not pass through its doorways.
static const double CUT_DEPTH = 0.06;

typedef enum { SQUARE_UNSEEN, SQUARE_CUT, SQUARE_GROUND, SQUARE_OPEN } square_kind;

typedef struct {
    rw_vec2 corner;
    double side;
    int columns, rows;
    uint8_t *kinds;
    uint32_t *queue;
} raster;

static void mark_cut(const raster *grid, rw_vec2 a, rw_vec2 b)
{
    const int steps = 1 + (int)lesser(2 * v3_length(v3(b.x - a.x, b.y - a.y, 0)) / grid->side, 1e6);
    for (int i = 0; i <= steps; i++) {
        const double column = (a.x + (b.x - a.x) * i / steps - grid->corner.x) / grid->side;
        const double row = (a.y + (b.y - a.y) * i / steps - grid->corner.y) / grid->side;
        if (within(column, 1, grid->columns - 1.001) && within(row, 1, grid->rows - 1.001)) {
            grid->kinds[(int)row * grid->columns + (int)column] = SQUARE_CUT;
        }
    }
}

// Marks as ground all that is unseen and joined to `first`. Returns how many squares that is, which are in the queue.
static size_t flood(const raster *grid, uint32_t first)
{
    const uint32_t columns = (uint32_t)grid->columns;
    size_t count = 1;
    grid->queue[0] = first;
    grid->kinds[first] = SQUARE_GROUND;
    for (size_t next = 0; next < count; next++) {
        const uint32_t at = grid->queue[next];
        // The rim is all outside, so a step that wraps round from one row to the next does no harm.
        const uint32_t beside[4] = {at - 1, at + 1, at - columns, at + columns};
        for (int i = 0; i < 4; i++) {
            if (beside[i] < columns * (uint32_t)grid->rows && grid->kinds[beside[i]] == SQUARE_UNSEEN) {
                grid->kinds[grid->queue[count++] = beside[i]] = SQUARE_GROUND;
            }
        }
    }
    return count;
}

static bool has_floor(const rw_world *world, const raster *grid, size_t count, double height)
{
    int hits = 0;
    for (size_t i = 0; i < FLOOR_RAYS; i++) {
        const int at = (int)grid->queue[(2 * i + 1) * count / (2 * (size_t)FLOOR_RAYS)];
        const int row = at / grid->columns;
        const rw_vec3 from = {grid->corner.x + (at % grid->columns + 0.5) * grid->side, height,
                              grid->corner.y + (row + 0.5) * grid->side};
        rw_hit hit = {0};
        rw_cast_ray(world, from, v3(0, -RW_MAX_COORDINATE, 0), &hit);
        hits += hit.blocked ? 1 : 0;
    }
    return 2 * hits > FLOOR_RAYS;
}

static bool classify(const rw_world *world, const raster *grid, double height)
{
    rw_section cut;
    if (rw_section_create(world, v3(grid->corner.x, height, grid->corner.y), &cut) != RW_OK) {
        return false;
    }
    for (const rw_outline *outline = cut.outlines; outline < cut.outlines + cut.count; outline++) {
        for (size_t i = 0; i < outline_edges(outline); i++) {
            mark_cut(grid, outline_point(outline, i), outline_point(outline, i + 1));
        }
    }
    rw_section_destroy(&cut);
    const int count = grid->columns * grid->rows;
    for (int at = 0; at < count; at++) {
        const size_t size = grid->kinds[at] == SQUARE_UNSEEN ? flood(grid, (uint32_t)at) : 0;
        const bool is_open = at > 0 && size > 0 && has_floor(world, grid, size, height);
        for (size_t i = 0; is_open && i < size; i++) {
            grid->kinds[grid->queue[i]] = SQUARE_OPEN;
        }
    }
    return true;
}

// A square that is cut has ground if any beside it has, so that no gap is left along a wall.
static bool has_ground(const raster *grid, int column, int row)
{
    const uint8_t *kind = &grid->kinds[row * grid->columns + column];
    bool is_found = *kind == SQUARE_GROUND;
    for (int i = 0; *kind == SQUARE_CUT && i < 9; i++) {
        is_found |= kind[(i / 3 - 1) * grid->columns + i % 3 - 1] == SQUARE_GROUND;
    }
    return is_found;
}

// Each overlaps its neighbours a little, since their corners do not meet.
static bool add_rectangle(ground *made, rectangle area)
{
    const uint32_t first = (uint32_t)made->corners.count;
    bool has_memory = true;
    for (int i = 0; i < 4; i++) {
        const rw_vec3 corner = {i / 2 == 0 ? area.min.x - SINKING : area.max.x + SINKING, made->height - SINKING,
                                i % 3 == 0 ? area.min.y - SINKING : area.max.y + SINKING};
        has_memory &= list_add(&made->corners, position_of(within_world(corner)));
    }
    return has_memory && list_add(&made->faces, (triangle){{first, first + 1, first + 2}}) &&
           list_add(&made->faces, (triangle){{first, first + 2, first + 3}});
}

// The rim's squares reach out by the margin.
static double edge_at(double corner, double side, int number, int count)
{
    return corner + number * side + (number == count ? MARGIN : 0) - (number == 0 ? MARGIN : 0);
}

static bool rows_are_alike(const raster *grid, int a, int b)
{
    int column = 0;
    while (column < grid->columns && has_ground(grid, column, a) == has_ground(grid, column, b)) {
        column++;
    }
    return column == grid->columns;
}

static bool add_rectangles(const raster *grid, ground *made)
{
    bool has_memory = true;
    for (int row = 0, end_row = 1; has_memory && row < grid->rows; row = end_row++) {
        while (end_row < grid->rows && rows_are_alike(grid, row, end_row)) {
            end_row++;
        }
        for (int column = 0, end = 0; has_memory && column < grid->columns; column = ++end) {
            while (end < grid->columns && has_ground(grid, end, row)) {
                end++;
            }
            const rw_vec2 low = {edge_at(grid->corner.x, grid->side, column, grid->columns),
                                 edge_at(grid->corner.y, grid->side, row, grid->rows)};
            const rw_vec2 high = {edge_at(grid->corner.x, grid->side, end, grid->columns),
                                  edge_at(grid->corner.y, grid->side, end_row, grid->rows)};
            has_memory = end == column || add_rectangle(made, (rectangle){low, high});
        }
    }
    return has_memory;
}

bool ground_create(const start_site *site, double height, ground *made)
{
    *made = (ground){.height = height};
    const rw_vec3 size = v3_sub(site->focus.max, site->focus.min);
    const double side = greater(sqrt(size.x * size.z) / MOST_SQUARES,
                                greater(LEAST_SIDE, greater(size.x, size.z) / (10 * MOST_SQUARES)));
    raster grid = {{site->focus.min.x - 2 * side, site->focus.min.z - 2 * side},
                   side,
                   (int)(size.x / side) + 5,
                   (int)(size.z / side) + 5,
                   NULL,
                   NULL};
    const size_t count = (size_t)grid.columns * (size_t)grid.rows;
    grid.kinds = calloc(count, sizeof *grid.kinds);
    grid.queue = calloc(count, sizeof *grid.queue);
    const bool is_made = grid.kinds && grid.queue && classify(site->solid->world, &grid, height - CUT_DEPTH) &&
                         add_rectangles(&grid, made);
    free(grid.kinds);
    free(grid.queue);
    return is_made;
}

void ground_free(ground *self)
{
    free(self->corners.at);
    free(self->faces.at);
    *self = (ground){0};
}
