#include "model_view.h"
#include "surfaces.h"

// The buffers. The first five are also the locations of attributes, and a placement takes four from the sixth on.
enum {
    POSITIONS,
    NORMALS,
    COLOURS,
    BASE_UVS,
    EXTRA_UVS,
    PLACEMENTS,
    TRIANGLES,
    GROUND_CORNERS,
    GROUND_TRIANGLES,
    BUFFERS
};

typedef struct {
    position columns[4];
} placement_matrix;

typedef struct {
    uint64_t order;
    const chunk *drawn;
    render_pass pass;
} queued_chunk;

struct model_view {
    const scene *shown;
    draw_order sorted;
    surface_set surfaces;
    GLuint vertex_array, ground_array, buffers[BUFFERS], sky;
    GLsizei ground_indices;
    // Space for a frame's lists.
    queued_chunk *queue;
    uint16_t *nearest;  // by batch
    transform *motions; // by mover
    placement_matrix *placements;
    GLsizei *counts;
    const void **offsets;
};

void drawing_data_free(drawing_data *data)
{
    draw_order_free(&data->order);
    for (size_t i = 0; i < data->texture_count; i++) {
        free(data->textures[i].pixels);
    }
    free(data->textures);
    *data = (drawing_data){0};
}

// The values may be null.
static void upload_attribute(GLuint buffer, GLuint location, const void *values, size_t size, GLint components,
                             GLenum type)
{
    if (values) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, values, GL_STATIC_DRAW);
        glVertexAttribPointer(location, components, type, type != GL_FLOAT, 0, NULL);
        glEnableVertexAttribArray(location);
    }
}

static void upload_triangles(GLuint buffer, const triangle *triangles, size_t count)
{
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(triangle)), triangles, GL_STATIC_DRAW);
}

static void hand_over_geometry(model_view *view, geometry *shapes, const ground *round)
{
    const GLuint *buffers = view->buffers;
    glGenBuffers(BUFFERS, view->buffers);
    glGenVertexArrays(1, &view->ground_array);
    glBindVertexArray(view->ground_array);
    upload_attribute(buffers[GROUND_CORNERS], POSITIONS, round->corners.at, round->corners.count * sizeof(position), 3,
                     GL_FLOAT);
    upload_triangles(buffers[GROUND_TRIANGLES], round->faces.at, round->faces.count);
    view->ground_indices = 3 * (GLsizei)round->faces.count;

    glGenVertexArrays(1, &view->vertex_array);
    glBindVertexArray(view->vertex_array);
    const size_t count = shapes->vertex_count;
    upload_attribute(buffers[NORMALS], NORMALS, shapes->normals, count * sizeof(packed_normal), 4, GL_BYTE);
    upload_attribute(buffers[COLOURS], COLOURS, shapes->colours, count * sizeof(packed_colour), 4, GL_UNSIGNED_BYTE);
    upload_attribute(buffers[BASE_UVS], BASE_UVS, shapes->uvs[SLOT_BASE], count * sizeof(texture_point), 2, GL_FLOAT);
    upload_attribute(buffers[EXTRA_UVS], EXTRA_UVS, shapes->uvs[SLOT_EXTRA], count * sizeof(texture_point), 2,
                     GL_FLOAT);
    geometry_free_attributes(shapes);
    upload_attribute(buffers[POSITIONS], POSITIONS, shapes->positions, count * sizeof(position), 3, GL_FLOAT);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[PLACEMENTS]);
    glBufferData(GL_ARRAY_BUFFER, sizeof(placement_matrix), &(placement_matrix){0}, GL_STREAM_DRAW);
    for (GLuint column = 0; column < 4; column++) {
        glVertexAttribPointer(PLACEMENTS + column, 3, GL_FLOAT, GL_FALSE, sizeof(placement_matrix),
                              buffer_offset(column * sizeof(position)));
        glVertexAttribDivisor(PLACEMENTS + column, 1);
        glEnableVertexAttribArray(PLACEMENTS + column);
    }
}

static void free_order(model_view *view)
{
    draw_order_free(&view->sorted);
    free(view->queue);
    free(view->nearest);
    free(view->placements);
    free(view->counts);
    free((void *)view->offsets);
}

static bool take_order(model_view *view, draw_order *order)
{
    free_order(view);
    view->sorted = *order;
    *order = (draw_order){0};
    const size_t count = view->sorted.chunks.count + 1;
    view->queue = malloc(PASS_COUNT * count * sizeof *view->queue);
    view->nearest = malloc((view->sorted.batches.count + 1) * sizeof *view->nearest);
    view->placements = malloc(count * sizeof *view->placements);
    view->counts = malloc(count * sizeof *view->counts);
    view->offsets = malloc(count * sizeof *view->offsets);
    glBindVertexArray(view->vertex_array);
    upload_triangles(view->buffers[TRIANGLES], view->sorted.triangles, view->sorted.triangle_count);
    free(view->sorted.triangles);
    view->sorted.triangles = NULL;
    return view->queue && view->nearest && view->placements && view->counts && view->offsets &&
           surfaces_assign(&view->surfaces, &view->shown->source, &view->sorted) && glGetError() != GL_OUT_OF_MEMORY;
}

model_view *model_view_create(scene *shown, drawing_data *data)
{
    model_view *view = calloc(1, sizeof *view);
    if (!view) {
        return NULL;
    }
    view->shown = shown;
    view->motions = malloc((scene_movers(shown) + 1) * sizeof *view->motions);
    if (view->motions && surfaces_create(&view->surfaces, &shown->source, &shown->merged, data->textures)) {
        hand_over_geometry(view, &shown->merged, &shown->round);
        view->sky = program_build("", sky_vert, sky_frag);
        if (take_order(view, &data->order)) {
            drawing_data_free(data);
            return view;
        }
    }
    model_view_destroy(view);
    return NULL;
}

bool model_view_refresh(model_view *view)
{
    draw_order order;
    const bool is_taken =
        draw_order_build(&view->shown->source, &view->shown->merged, &order) && take_order(view, &order);
    draw_order_free(&order);
    return is_taken;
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
    glDeleteVertexArrays(1, &view->ground_array);
    glDeleteBuffers(BUFFERS, view->buffers);
    free_order(view);
    free(view->motions);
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
    const uint32_t number = view->sorted.batches.at[batch_number].mover;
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
            for (render_pass pass = PASS_SOLID; pass < PASS_COUNT; pass++) {
                if (view->surfaces.at[c->batch].is_in[pass]) {
                    view->queue[count++] = (queued_chunk){distance, c, pass};
                }
            }
        }
    }
    for (queued_chunk *q = view->queue; q < view->queue + count; q++) {
        const uint32_t number = q->drawn->batch;
        q->order = q->pass == PASS_BLENDED ? ~(q->order << 32 | number)
                                           : (uint64_t)view->nearest[number] << 48 | (uint64_t)number << 16 | q->order;
    }
    qsort(view->queue, count, sizeof *view->queue, in_order);
    return count;
}

static placement_matrix relative_to_eye(const transform *place, const projection *lens)
{
    return (placement_matrix){{position_of(place->x), position_of(place->y), position_of(place->z),
                               position_of(v3_sub(place->origin, v3_of(lens->eye.raw)))}};
}

// Chunks of one batch.
static void draw_chunks(model_view *view, const projection *lens, const queued_chunk *first, GLsizei count)
{
    const uint32_t number = first->drawn->batch;
    const bool is_shared = view->sorted.batches.at[number].mesh != NONE;
    const transform *motion = motion_of(view, number);
    for (GLsizei i = 0; i < count; i++) {
        const chunk *next = first[i].drawn;
        view->counts[i] = 3 * (GLsizei)next->count;
        view->offsets[i] = buffer_offset(next->first * sizeof(triangle));
        if (is_shared || motion) {
            const transform place =
                motion ? *motion
                       : instance_place(&view->shown->source, &view->shown->source.instances.at[next->instance]);
            view->placements[i] = relative_to_eye(&place, lens);
        }
    }
    if (is_shared || motion) {
        glBindBuffer(GL_ARRAY_BUFFER, view->buffers[PLACEMENTS]);
        glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(placement_matrix), view->placements, GL_STREAM_DRAW);
    }
    surfaces_use(&view->surfaces, &view->surfaces.at[number], first->pass, lens);
    if (is_shared) {
        glDrawElementsInstanced(GL_TRIANGLES, view->counts[0], GL_UNSIGNED_INT, view->offsets[0], count);
    } else {
        glMultiDrawElements(GL_TRIANGLES, view->counts, GL_UNSIGNED_INT, view->offsets, count);
    }
}

// Returns the first chunk that is not of that pass.
static size_t draw_queue(model_view *view, const projection *lens, size_t next, size_t count, render_pass pass)
{
    // Handing work over in parts lets a software driver fill one part while it sets up the next, in less memory.
    enum { FLUSH_TRIANGLES = 16000 };
    unsigned unflushed = 0;
    while (next < count && view->queue[next].pass == pass) {
        const queued_chunk *first = &view->queue[next];
        for (; next < count && view->queue[next].drawn->batch == first->drawn->batch &&
               view->queue[next].pass == pass && unflushed < FLUSH_TRIANGLES;
             next++) {
            unflushed += view->queue[next].drawn->count;
        }
        draw_chunks(view, lens, first, (GLsizei)(&view->queue[next] - first));
        if (unflushed >= FLUSH_TRIANGLES) {
            glFlush();
            unflushed = 0;
        }
    }
    return next;
}

void model_view_draw(model_view *view, const projection *lens, double share)
{
    for (uint32_t i = 0; i < scene_movers(view->shown); i++) {
        view->motions[i] = scene_motion(view->shown, i, share);
    }
    if (GLAD_GL_ARB_clip_control) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    glBindVertexArray(view->vertex_array);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDisable(GL_BLEND);
    const size_t count = queue_chunks(view, lens);
    const size_t opaque = draw_queue(view, lens, 0, count, PASS_SOLID);
    if (view->ground_indices > 0) {
        glBindVertexArray(view->ground_array);
        surfaces_use(&view->surfaces, &view->surfaces.at[view->sorted.batches.count], PASS_SOLID, lens);
        glDrawElements(GL_TRIANGLES, view->ground_indices, GL_UNSIGNED_INT, NULL);
        glBindVertexArray(view->vertex_array);
    }
    glDisable(GL_CULL_FACE);

    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    glUseProgram(view->sky);
    glUniformMatrix3fv(glGetUniformLocation(view->sky, "to_world"), 1, GL_FALSE, (const GLfloat *)lens->to_world.raw);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_queue(view, lens, opaque, count, PASS_BLENDED);
    glDisable(GL_CULL_FACE);
}
