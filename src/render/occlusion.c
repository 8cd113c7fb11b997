#include "occlusion.h"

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

void take_occluders(draw_queue *from, draw_queue *to)
{
    enum { LEAST_TRIANGLES = 300, SHARE = 16 };
    size_t triangles[RANKS] = {0};
    for (size_t i = 0; i < from->count; i++) {
        triangles[rank_of(&from->at[i])] += from->at[i].drawn->count;
    }
    int ranks = 0;
    for (to->triangles = 0; ranks < RANKS && to->triangles < LEAST_TRIANGLES + from->triangles / SHARE; ranks++) {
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

static bool is_hidden(const occlusion *self, const projection *lens, const queued_chunk *q)
{
    // More than the rasteriser's error, and than batches are set apart in depth.
    static const float MARGIN = 1.001f;
    vec3s low = glms_vec3_broadcast(HUGE_VALF);
    vec3s high = glms_vec3_negate(low);
    for (int i = 0; i < 8; i++) {
        const vec3s side = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
        const vec4s corner =
            glms_mat4_mulv(lens->view_projection, glms_vec4(glms_vec3_muladd(side, q->half, q->centre), 1));
        if (corner.w < lens->near) {
            return false;
        }
        const vec3s seen = glms_vec3_scale(glms_vec3(corner), 1 / corner.w);
        low = glms_vec3_minv(low, seen);
        high = glms_vec3_maxv(high, seen);
    }
    const vec2s stored = stored_depth();
    const float nearest = high.z * MARGIN * stored.x + stored.y + FLT_EPSILON * stored.y;
    const pixel_size size = self->size;
    const size_t left = tile_at(low.x, -1, size.width);
    const size_t right = tile_at(high.x, 1, size.width);
    const size_t top = tile_at(high.y, 1, size.height);
    for (size_t y = tile_at(low.y, -1, size.height); y <= top; y++) {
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
