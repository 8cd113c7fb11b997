#include "draw_queue.h"

bool draw_queue_create(draw_queue *queue, const draw_order *sorted)
{
    *queue = (draw_queue){.at = malloc((sorted->chunks.count + 1) * sizeof *queue->at),
                          .nearest = malloc((sorted->batches.count + 1) * sizeof *queue->nearest)};
    return queue->at && queue->nearest;
}

void draw_queue_free(draw_queue *queue)
{
    free(queue->at);
    free(queue->nearest);
    *queue = (draw_queue){0};
}

static int in_order(const void *left, const void *right)
{
    const queued_chunk *a = left;
    const queued_chunk *b = right;
    if (a->order != b->order) {
        return a->order > b->order ? 1 : -1;
    }
    return a->drawn > b->drawn ? 1 : -1;
}

static bool is_in_view(const vec4s sides[4], vec3s centre, vec3s half)
{
    for (int i = 0; i < 4; i++) {
        const vec4s s = sides[i];
        if (s.x * centre.x + s.y * centre.y + s.z * centre.z + s.w + fabsf(s.x) * half.x + fabsf(s.y) * half.y +
                fabsf(s.z) * half.z <
            0) {
            return false;
        }
    }
    return true;
}

static vec3s vector_of(const float xyz[3])
{
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

// The motion is null for a chunk that never moves.
static queued_chunk placed(const chunk *drawn, const transform *motion, vec3s eye)
{
    vec3s low = vector_of(drawn->min);
    vec3s high = vector_of(drawn->max);
    if (motion) {
        const rw_box moved = transform_box(motion, (rw_box){v3_of(drawn->min), v3_of(drawn->max)});
        low = vector_of(position_of(moved.min).xyz);
        high = vector_of(position_of(moved.max).xyz);
    }
    const vec3s half = glms_vec3_scale(glms_vec3_sub(high, low), 0.5f);
    return (queued_chunk){0, drawn, glms_vec3_add(glms_vec3_sub(low, eye), half), half};
}

static void find_sides(const projection *lens, vec4s sides[4])
{
    const mat4s rows = glms_mat4_transpose(lens->view_projection);
    for (size_t axis = 0; axis < 2; axis++) {
        sides[2 * axis] = glms_vec4_add(rows.col[3], rows.col[axis]);
        sides[2 * axis + 1] = glms_vec4_sub(rows.col[3], rows.col[axis]);
    }
}

void draw_queue_fill_still(draw_queue *queue, const chunk *chunks, size_t count, const projection *lens)
{
    vec4s sides[4];
    find_sides(lens, sides);
    queue->count = queue->triangles = 0;
    for (size_t i = 0; i < count; i++) {
        const queued_chunk next = placed(&chunks[i], NULL, lens->eye);
        if (is_in_view(sides, next.centre, next.half)) {
            queue->at[queue->count++] = next;
            queue->triangles += chunks[i].count;
        }
    }
}

void draw_queue_fill(draw_queue *queue, const draw_order *sorted, const surface *surfaces, const transform *motions,
                     const projection *lens, render_pass pass)
{
    vec4s sides[4];
    find_sides(lens, sides);
    memset(queue->nearest, 0xFF, sorted->batches.count * sizeof *queue->nearest);
    queue->count = queue->triangles = 0;
    for (const chunk *c = sorted->chunks.at; c < list_end(&sorted->chunks); c++) {
        if (!surfaces[c->batch].is_in[pass]) {
            continue;
        }
        const uint32_t mover = sorted->batches.at[c->batch].mover;
        queued_chunk next = placed(c, mover == NONE ? NULL : &motions[mover], lens->eye);
        if (is_in_view(sides, next.centre, next.half)) {
            // The top bits of a positive float order it well enough.
            const float square = glms_vec3_norm2(next.centre);
            next.order = u32_at((const char *)&square) >> 16;
            if (next.order < queue->nearest[c->batch]) {
                queue->nearest[c->batch] = (uint16_t)next.order;
            }
            queue->at[queue->count++] = next;
            queue->triangles += c->count;
        }
    }
    for (queued_chunk *q = queue->at; q < queue->at + queue->count; q++) {
        const uint32_t number = q->drawn->batch;
        q->order = pass == PASS_BLENDED ? ~(q->order << 32 | number)
                                        : (uint64_t)queue->nearest[number] << 48 | (uint64_t)number << 16 | q->order;
    }
}

void draw_queue_sort(draw_queue *queue)
{
    qsort(queue->at, queue->count, sizeof *queue->at, in_order);
}
