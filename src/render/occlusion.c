#include "occlusion.h"
#include "base/float_box.h"

enum { TILE = 8, RANKS = 64 };

// The halvings from a triangle that fills the view to this chunk's mean one.
static int rank_of(const queued_chunk *q)
{
    const vec3s h = q->half;
    const float area = h.x * h.y + h.y * h.z + h.z * h.x;
    const float square = glms_vec3_norm2(q->centre) + area + 1e-6f;
    const int rank = -ilogbf(area / square / (float)q->drawn->count + 1e-18f);
    return rank < 0 ? 0 : rank;
}

void take_occluders(draw_queue *from, draw_queue *to, size_t wanted)
{
    size_t triangles[RANKS] = {0};
    for (size_t i = 0; i < from->count; i++) {
        triangles[rank_of(&from->at[i])] += from->at[i].drawn->count;
    }
    int ranks = 0;
    for (to->triangles = 0; ranks < RANKS && to->triangles < wanted; ranks++) {
        to->triangles += triangles[ranks];
    }
    const size_t count = from->count;
    from->count = to->count = 0;
    from->triangles -= to->triangles;
    for (size_t i = 0; i < count; i++) {
        draw_queue *taker = rank_of(&from->at[i]) < ranks ? to : from;
        taker->at[taker->count++] = from->at[i];
    }
}

static size_t tiles_in(int pixels)
{
    return ((size_t)pixels + TILE - 1) / TILE;
}

static float farther(float a, float b)
{
    return a < b ? a : b;
}

void occlusion_read(occlusion *self, pixel_size size)
{
    const size_t width = (size_t)size.width;
    const size_t height = (size_t)size.height;
    const size_t columns = tiles_in(size.width);
    if (!list_reserve(&self->pixels, width * height) ||
        !list_reserve(&self->farthest, columns * tiles_in(size.height))) {
        return;
    }
    self->size = size;
    glReadPixels(0, 0, size.width, size.height, GL_DEPTH_COMPONENT, GL_FLOAT, self->pixels.at);
    for (size_t y = 0; y < height; y += TILE) {
        float *first = self->pixels.at + y * width;
        for (size_t row = 1; row < TILE && y + row < height; row++) {
            for (size_t x = 0; x < width; x++) {
                first[x] = farther(first[x], first[row * width + x]);
            }
        }
        for (size_t x = 0; x < width; x++) {
            float *tile = &self->farthest.at[y / TILE * columns + x / TILE];
            *tile = x % TILE == 0 ? first[x] : farther(*tile, first[x]);
        }
    }
}

// Of a coordinate from -1 to 1, moved by some pixels.
static size_t tile_at(float coordinate, float margin, int pixels)
{
    return (size_t)glm_clamp((coordinate + 1) / 2 * (float)pixels + margin, 0, (float)pixels - 1) / TILE;
}

// The least and the greatest of eight.
static inline vec2s range_of(float4 a, float4 b)
{
    const float_box pairs = float_box_with((float_box){a, a}, b);
    return (vec2s){{glm_min(glm_min(pairs.min[0], pairs.min[1]), glm_min(pairs.min[2], pairs.min[3])),
                    glm_max(glm_max(pairs.max[0], pairs.max[1]), glm_max(pairs.max[2], pairs.max[3]))}};
}

static bool is_hidden(const occlusion *self, const projection *lens, const queued_chunk *q)
{
    // More than the rasteriser's error, and than batches are set apart in depth.
    static const float MARGIN = 1.001f;
    // The eight corners are in two vectors of four, for each of x, y, z and w.
    float4 corners[4][2];
    for (int row = 0; row < 4; row++) {
        const vec3s along = {
            {lens->view_projection.raw[0][row], lens->view_projection.raw[1][row], lens->view_projection.raw[2][row]}};
        const float4 face = glms_vec3_dot(along, q->centre) + lens->view_projection.raw[3][row] +
                            along.x * q->half.x * (float4){-1, 1, -1, 1} + along.y * q->half.y * (float4){-1, -1, 1, 1};
        corners[row][0] = face - along.z * q->half.z;
        corners[row][1] = face + along.z * q->half.z;
    }
    if (range_of(corners[3][0], corners[3][1]).x < lens->near) {
        return false;
    }
    const float4 scales[2] = {1 / corners[3][0], 1 / corners[3][1]};
    vec2s seen[3];
    for (int row = 0; row < 3; row++) {
        seen[row] = range_of(corners[row][0] * scales[0], corners[row][1] * scales[1]);
    }
    const vec2s stored = stored_depth();
    const float nearest = seen[2].y * MARGIN * stored.x + stored.y + FLT_EPSILON * stored.y;
    const pixel_size size = self->size;
    const size_t left = tile_at(seen[0].x, -1, size.width);
    const size_t right = tile_at(seen[0].y, 1, size.width);
    const size_t top = tile_at(seen[1].y, 1, size.height);
    for (size_t y = tile_at(seen[1].x, -1, size.height); y <= top; y++) {
        for (size_t x = left; x <= right; x++) {
            if (self->farthest.at[y * tiles_in(size.width) + x] <= nearest) {
                return false;
            }
        }
    }
    return true;
}

void occlusion_cull(const occlusion *self, const projection *lens, draw_queue *queue)
{
    if (self->size.width == 0) {
        return;
    }
    const size_t count = queue->count;
    queue->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_hidden(self, lens, &queue->at[i])) {
            queue->triangles -= queue->at[i].drawn->count;
        } else {
            queue->at[queue->count++] = queue->at[i];
        }
    }
}

void occlusion_free(occlusion *self)
{
    free(self->pixels.at);
    free(self->farthest.at);
    *self = (occlusion){0};
}
