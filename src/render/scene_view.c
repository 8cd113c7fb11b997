#include "scene_view.h"
#include "surfaces.h"

enum { ATTRIBUTES = 5 };

typedef struct {
    uint64_t order;
    const chunk *drawn;
} queued_chunk;

struct scene_view {
    batches sorted;
    surface_set surfaces;
    GLuint vertex_array, buffers[ATTRIBUTES + 1], sky;
    // Room for a frame's lists.
    queued_chunk *queue;
    uint16_t *nearest; // by look
    GLsizei *counts;
    const void **offsets;
};

static void upload_attribute(const scene_view *view, GLuint index, const void *data, size_t size, GLint components,
                             GLenum type)
{
    if (size > 0) {
        glBindBuffer(GL_ARRAY_BUFFER, view->buffers[index]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_STATIC_DRAW);
        glVertexAttribPointer(index, components, type, type != GL_FLOAT, 0, NULL);
        glEnableVertexAttribArray(index);
    }
}

static void upload_geometry(scene_view *view, scene *model)
{
    free(model->triangles.at);
    model->triangles.at = NULL;
    glGenVertexArrays(1, &view->vertex_array);
    glBindVertexArray(view->vertex_array);
    glGenBuffers(ATTRIBUTES + 1, view->buffers);
#define HAND_OVER(index, list, components, type)                                                                       \
    upload_attribute(view, index, (list).at, (list).count * sizeof *(list).at, components, type);                      \
    free((list).at);                                                                                                   \
    memset(&(list), 0, sizeof(list))
    HAND_OVER(0, model->positions, 3, GL_FLOAT);
    HAND_OVER(1, model->normals, 4, GL_BYTE);
    HAND_OVER(2, model->colours, 4, GL_UNSIGNED_BYTE);
    HAND_OVER(3, model->uvs[SLOT_BASE], 2, GL_FLOAT);
    HAND_OVER(4, model->uvs[SLOT_EXTRA], 2, GL_FLOAT);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, view->buffers[ATTRIBUTES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->triangles.count * sizeof(triangle)),
                 view->sorted.triangles, GL_STATIC_DRAW);
    free(view->sorted.triangles);
    view->sorted.triangles = NULL;
}

scene_view *scene_view_create(scene *model, batches *sorted)
{
    scene_view *view = calloc(1, sizeof *view);
    if (!view) {
        return NULL;
    }
    view->sorted = *sorted;
    *sorted = (batches){0};
    const size_t count = view->sorted.chunks.count;
    view->queue = malloc(count * sizeof *view->queue);
    view->nearest = malloc(view->sorted.looks.count * sizeof *view->nearest);
    view->counts = malloc(count * sizeof *view->counts);
    view->offsets = malloc(count * sizeof *view->offsets);
    if (view->queue && view->nearest && view->counts && view->offsets &&
        surfaces_create(&view->surfaces, model, &view->sorted)) {
        upload_geometry(view, model);
        view->sky = program_build("", sky_vert, sky_frag);
        if (glGetError() != GL_OUT_OF_MEMORY) {
            return view;
        }
    }
    scene_view_destroy(view);
    return NULL;
}

void scene_view_destroy(scene_view *view)
{
    if (!view) {
        return;
    }
    glUseProgram(0);
    surfaces_destroy(&view->surfaces);
    glDeleteProgram(view->sky);
    glDeleteVertexArrays(1, &view->vertex_array);
    glDeleteBuffers(ATTRIBUTES + 1, view->buffers);
    batches_free(&view->sorted);
    free(view->queue);
    free(view->nearest);
    free(view->counts);
    free(view->offsets);
    free(view);
}

static int in_order(const void *left, const void *right)
{
    const queued_chunk *a = left;
    const queued_chunk *b = right;
    return a->order != b->order ? (a->order > b->order ? 1 : -1) : (a->drawn > b->drawn) - (a->drawn < b->drawn);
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

// Opaque looks come first, the nearest first and each with its nearest chunks first, so that the depth test saves
// most shading. Blended chunks follow from the back.
static size_t queue_chunks(scene_view *view, const projection *lens)
{
    const mat4s rows = glms_mat4_transpose(lens->view_projection);
    const vec4s sides[4] = {glms_vec4_add(rows.col[3], rows.col[0]), glms_vec4_sub(rows.col[3], rows.col[0]),
                            glms_vec4_add(rows.col[3], rows.col[1]), glms_vec4_sub(rows.col[3], rows.col[1])};
    memset(view->nearest, 0xFF, view->sorted.looks.count * sizeof *view->nearest);
    size_t count = 0;
    for (const chunk *c = view->sorted.chunks.at; c < view->sorted.chunks.at + view->sorted.chunks.count; c++) {
        const vec3s half = {{(c->max[0] - c->min[0]) / 2, (c->max[1] - c->min[1]) / 2, (c->max[2] - c->min[2]) / 2}};
        const vec3s centre = glms_vec3_add(glms_vec3_sub((vec3s){{c->min[0], c->min[1], c->min[2]}}, lens->eye), half);
        if (is_in_view(sides, centre, half)) {
            // The top bits of a positive float order it well enough.
            const float square = glms_vec3_norm2(centre);
            const uint16_t distance = (uint16_t)(u32_at((const char *)&square) >> 16);
            view->nearest[c->look] = distance < view->nearest[c->look] ? distance : view->nearest[c->look];
            view->queue[count++] = (queued_chunk){distance, c};
        }
    }
    for (queued_chunk *q = view->queue; q < view->queue + count; q++) {
        const uint32_t number = q->drawn->look;
        q->order = view->surfaces.at[number].is_blended
                       ? ~(q->order << 32 | number)
                       : (uint64_t)view->nearest[number] << 48 | (uint64_t)number << 16 | q->order;
    }
    qsort(view->queue, count, sizeof *view->queue, in_order);
    return count;
}

// Returns the first chunk that is not of the kind asked for.
static size_t draw_queue(scene_view *view, const projection *lens, size_t next, size_t count, bool blended)
{
    // Handing work over in parts lets a software driver fill one part while it sets up the next, in less memory.
    enum { FLUSH_TRIANGLES = 16000 };
    unsigned unflushed = 0;
    while (next < count && view->surfaces.at[view->queue[next].drawn->look].is_blended == blended) {
        const uint32_t number = view->queue[next].drawn->look;
        GLsizei draws = 0;
        for (; next < count && view->queue[next].drawn->look == number && unflushed < FLUSH_TRIANGLES;
             next++, draws++) {
            unflushed += view->queue[next].drawn->count;
            view->counts[draws] = 3 * (GLsizei)view->queue[next].drawn->count;
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer
            view->offsets[draws] = (const void *)(view->queue[next].drawn->first * sizeof(triangle));
        }
        surfaces_use(&view->surfaces, number, lens);
        glMultiDrawElements(GL_TRIANGLES, view->counts, GL_UNSIGNED_INT, view->offsets, draws);
        if (unflushed >= FLUSH_TRIANGLES) {
            glFlush();
            unflushed = 0;
        }
    }
    return next;
}

void scene_view_draw(scene_view *view, const projection *lens)
{
    if (GLAD_GL_ARB_clip_control) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    glBindVertexArray(view->vertex_array);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDisable(GL_BLEND);
    const size_t count = queue_chunks(view, lens);
    const size_t opaque = draw_queue(view, lens, 0, count, false);

    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    glUseProgram(view->sky);
    glUniformMatrix3fv(glGetUniformLocation(view->sky, "to_world"), 1, GL_FALSE, (const GLfloat *)lens->to_world.raw);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_queue(view, lens, opaque, count, true);
}
