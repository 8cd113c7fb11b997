#include "model_view.h"
#include "surfaces.h"

enum { ATTRIBUTES = 5 };

typedef struct {
    uint64_t order;
    const chunk *drawn;
} queued_chunk;

struct model_view {
    draw_order sorted;
    surface_set surfaces;
    GLuint vertex_array, buffers[ATTRIBUTES + 1], sky;
    // Space for a frame's lists.
    queued_chunk *queue;
    uint16_t *nearest;  // by batch
    transform *motions; // by joint
    GLsizei *counts;
    const void **offsets;
};

void drawing_data_free(drawing_data *data)
{
    geometry_free(&data->merged);
    draw_order_free(&data->order);
    for (size_t i = 0; i < data->texture_count; i++) {
        free(data->textures[i].pixels);
    }
    free(data->textures);
    *data = (drawing_data){0};
}

// Frees the values, which may be null.
static void hand_over_attribute(const model_view *view, GLuint index, void *values, size_t size, GLint components,
                                GLenum type)
{
    if (values) {
        glBindBuffer(GL_ARRAY_BUFFER, view->buffers[index]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, values, GL_STATIC_DRAW);
        glVertexAttribPointer(index, components, type, type != GL_FLOAT, 0, NULL);
        glEnableVertexAttribArray(index);
    }
    free(values);
}

static void hand_over_geometry(model_view *view, geometry *shapes)
{
    free(shapes->triangles); // the card gets the sorted ones
    glGenVertexArrays(1, &view->vertex_array);
    glBindVertexArray(view->vertex_array);
    glGenBuffers(ATTRIBUTES + 1, view->buffers);
    const size_t count = shapes->vertex_count;
    hand_over_attribute(view, 0, shapes->positions, count * sizeof(position), 3, GL_FLOAT);
    hand_over_attribute(view, 1, shapes->normals, count * sizeof(packed_normal), 4, GL_BYTE);
    hand_over_attribute(view, 2, shapes->colours, count * sizeof(packed_colour), 4, GL_UNSIGNED_BYTE);
    hand_over_attribute(view, 3, shapes->uvs[SLOT_BASE], count * sizeof(texture_point), 2, GL_FLOAT);
    hand_over_attribute(view, 4, shapes->uvs[SLOT_EXTRA], count * sizeof(texture_point), 2, GL_FLOAT);
    *shapes = (geometry){0};

    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, view->buffers[ATTRIBUTES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(view->sorted.triangle_count * sizeof(triangle)),
                 view->sorted.triangles, GL_STATIC_DRAW);
    free(view->sorted.triangles);
    view->sorted.triangles = NULL;
}

model_view *model_view_create(const model *source, drawing_data *data)
{
    model_view *view = calloc(1, sizeof *view);
    if (!view) {
        return NULL;
    }
    view->sorted = data->order;
    data->order = (draw_order){0};
    const size_t count = view->sorted.chunks.count;
    view->queue = malloc(count * sizeof *view->queue);
    view->nearest = malloc(view->sorted.batches.count * sizeof *view->nearest);
    view->counts = malloc(count * sizeof *view->counts);
    view->offsets = malloc(count * sizeof *view->offsets);
    view->motions = malloc((source->motion.joints.count + 1) * sizeof *view->motions);
    if (view->queue && view->motions && view->nearest && view->counts && view->offsets &&
        surfaces_create(&view->surfaces, source, &data->merged, data->textures, &view->sorted)) {
        hand_over_geometry(view, &data->merged);
        drawing_data_free(data);
        view->sky = program_build("", sky_vert, sky_frag);
        if (glGetError() != GL_OUT_OF_MEMORY) {
            return view;
        }
    }
    model_view_destroy(view);
    return NULL;
}

void model_view_destroy(model_view *view)
{
    if (!view) {
        return;
    }
    glUseProgram(0);
    surfaces_destroy(&view->surfaces);
    glDeleteProgram(view->sky);
    glDeleteVertexArrays(1, &view->vertex_array);
    glDeleteBuffers(ATTRIBUTES + 1, view->buffers);
    draw_order_free(&view->sorted);
    free(view->queue);
    free(view->nearest);
    free(view->motions);
    free(view->counts);
    free(view->offsets);
    free(view);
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

// Null for a batch that never moves.
static const transform *motion_of(const model_view *view, uint32_t batch_number)
{
    const uint32_t number = view->sorted.batches.at[batch_number].joint;
    return number == NONE ? NULL : &view->motions[number];
}

// Opaque batches come first, the nearest first and each with its nearest chunks first, so that the depth test saves
// most shading. Blended chunks follow from the back.
static size_t queue_chunks(model_view *view, const projection *lens)
{
    const mat4s rows = glms_mat4_transpose(lens->view_projection);
    const vec4s sides[4] = {glms_vec4_add(rows.col[3], rows.col[0]), glms_vec4_sub(rows.col[3], rows.col[0]),
                            glms_vec4_add(rows.col[3], rows.col[1]), glms_vec4_sub(rows.col[3], rows.col[1])};
    memset(view->nearest, 0xFF, view->sorted.batches.count * sizeof *view->nearest);
    size_t count = 0;
    for (const chunk *c = view->sorted.chunks.at; c < list_end(&view->sorted.chunks); c++) {
        vec3s low = vector_of(c->min);
        vec3s high = vector_of(c->max);
        const transform *motion = motion_of(view, c->batch);
        if (motion) {
            const rw_box moved = transform_box(motion, (rw_box){v3_of(c->min), v3_of(c->max)});
            low = vector_of(position_of(moved.min).xyz);
            high = vector_of(position_of(moved.max).xyz);
        }
        const vec3s half = glms_vec3_scale(glms_vec3_sub(high, low), 0.5f);
        const vec3s centre = glms_vec3_add(glms_vec3_sub(low, lens->eye), half);
        if (is_in_view(sides, centre, half)) {
            // The top bits of a positive float order it well enough.
            const float square = glms_vec3_norm2(centre);
            const uint16_t distance = (uint16_t)(u32_at((const char *)&square) >> 16);
            if (distance < view->nearest[c->batch]) {
                view->nearest[c->batch] = distance;
            }
            view->queue[count++] = (queued_chunk){distance, c};
        }
    }
    for (queued_chunk *q = view->queue; q < view->queue + count; q++) {
        const uint32_t number = q->drawn->batch;
        q->order = view->surfaces.at[number].is_blended
                       ? ~(q->order << 32 | number)
                       : (uint64_t)view->nearest[number] << 48 | (uint64_t)number << 16 | q->order;
    }
    qsort(view->queue, count, sizeof *view->queue, in_order);
    return count;
}

// Returns the first chunk that is not of the kind asked for.
static size_t draw_queue(model_view *view, const projection *lens, size_t next, size_t count, bool blended)
{
    // Handing work over in parts lets a software driver fill one part while it sets up the next, in less memory.
    enum { FLUSH_TRIANGLES = 16000 };
    unsigned unflushed = 0;
    while (next < count && view->surfaces.at[view->queue[next].drawn->batch].is_blended == blended) {
        const uint32_t number = view->queue[next].drawn->batch;
        GLsizei draws = 0;
        for (; next < count && view->queue[next].drawn->batch == number && unflushed < FLUSH_TRIANGLES;
             next++, draws++) {
            unflushed += view->queue[next].drawn->count;
            view->counts[draws] = 3 * (GLsizei)view->queue[next].drawn->count;
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer
            view->offsets[draws] = (const void *)(view->queue[next].drawn->first * sizeof(triangle));
        }
        surfaces_use(&view->surfaces, number, lens, motion_of(view, number));
        glMultiDrawElements(GL_TRIANGLES, view->counts, GL_UNSIGNED_INT, view->offsets, draws);
        if (unflushed >= FLUSH_TRIANGLES) {
            glFlush();
            unflushed = 0;
        }
    }
    return next;
}

void model_view_draw(model_view *view, const projection *lens, const figure *joints, double share)
{
    for (uint32_t i = 0; i < joints->count; i++) {
        view->motions[i] = figure_motion(joints, i, share);
    }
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
