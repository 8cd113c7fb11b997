#include "model_view.h"
#include "shade.h"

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
    render_pass pass;
    const projection *lens;
    const sun_lookup *sun; // may be null
} pass_setting;

struct model_view {
    const scene *shown;
    draw_order sorted;
    surface_set surfaces;
    GLuint vertex_array, ground_array, buffers[BUFFERS], sky;
    GLsizei ground_indices;
    bool is_software;
    sun_map sun;
    shade shading;
    // Space for a frame's lists.
    draw_queue queue, occluders;
    occlusion hiders;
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
    draw_queue_free(&view->queue);
    draw_queue_free(&view->occluders);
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
    sun_map_forget(&view->sun);
    view->placements = malloc(count * sizeof *view->placements);
    view->counts = malloc(count * sizeof *view->counts);
    view->offsets = malloc(count * sizeof *view->offsets);
    glBindVertexArray(view->vertex_array);
    upload_triangles(view->buffers[TRIANGLES], view->sorted.triangles, view->sorted.triangle_count);
    free(view->sorted.triangles);
    view->sorted.triangles = NULL;
    return draw_queue_create(&view->queue, &view->sorted) && draw_queue_create(&view->occluders, &view->sorted) &&
           view->placements && view->counts && view->offsets &&
           surfaces_assign(&view->surfaces, &view->shown->source, &view->sorted) && glGetError() != GL_OUT_OF_MEMORY;
}

model_view *model_view_create(scene *shown, drawing_data *data)
{
    model_view *view = calloc(1, sizeof *view);
    if (!view) {
        return NULL;
    }
    view->shown = shown;
    view->is_software = driver_is_software();
    view->motions = calloc(scene_movers(shown) + 1, sizeof *view->motions);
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
    sun_map_destroy(&view->sun);
    shade_destroy(&view->shading);
    occlusion_free(&view->hiders);
    glDeleteProgram(view->sky);
    glDeleteVertexArrays(1, &view->vertex_array);
    glDeleteVertexArrays(1, &view->ground_array);
    glDeleteBuffers(BUFFERS, view->buffers);
    free_order(view);
    free(view->motions);
    free(view);
}

static placement_matrix relative_to_eye(const transform *place, const projection *lens)
{
    return (placement_matrix){{position_of(place->x), position_of(place->y), position_of(place->z),
                               position_of(v3_sub(place->origin, v3_of(lens->eye.raw)))}};
}

// Chunks of one batch.
static void draw_chunks(model_view *view, const pass_setting *setting, const queued_chunk *first, GLsizei count)
{
    const uint32_t number = first->drawn->batch;
    const bool is_shared = view->sorted.batches.at[number].mesh != NONE;
    const uint32_t mover = view->sorted.batches.at[number].mover;
    const transform *motion = mover == NONE ? NULL : &view->motions[mover];
    for (GLsizei i = 0; i < count; i++) {
        const chunk *next = first[i].drawn;
        view->counts[i] = 3 * (GLsizei)next->count;
        view->offsets[i] = buffer_offset(next->first * sizeof(triangle));
        if (is_shared || motion) {
            const transform place =
                motion ? *motion
                       : instance_place(&view->shown->source, &view->shown->source.instances.at[next->instance]);
            view->placements[i] = relative_to_eye(&place, setting->lens);
        }
    }
    if (is_shared || motion) {
        glBindBuffer(GL_ARRAY_BUFFER, view->buffers[PLACEMENTS]);
        glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(placement_matrix), view->placements, GL_STREAM_DRAW);
    }
    surfaces_use(&view->surfaces, &view->surfaces.at[number], setting->pass, setting->lens, setting->sun);
    if (is_shared) {
        glDrawElementsInstanced(GL_TRIANGLES, view->counts[0], GL_UNSIGNED_INT, view->offsets[0], count);
    } else {
        glMultiDrawElements(GL_TRIANGLES, view->counts, GL_UNSIGNED_INT, view->offsets, count);
    }
}

static void draw_queued(model_view *view, draw_queue *queue, const pass_setting *setting)
{
    // Handing work over in parts lets a software driver fill one part while it sets up the next, in less memory.
    enum { FLUSH_TRIANGLES = 16000 };
    draw_queue_sort(queue);
    unsigned unflushed = 0;
    for (size_t next = 0; next < queue->count;) {
        const queued_chunk *first = &queue->at[next];
        for (;
             next < queue->count && queue->at[next].drawn->batch == first->drawn->batch && unflushed < FLUSH_TRIANGLES;
             next++) {
            unflushed += queue->at[next].drawn->count;
        }
        draw_chunks(view, setting, first, (GLsizei)(&queue->at[next] - first));
        if (unflushed >= FLUSH_TRIANGLES) {
            glFlush();
            unflushed = 0;
        }
    }
}

static void fill_queue(model_view *view, const pass_setting *setting)
{
    draw_queue_fill(&view->queue, &view->sorted, view->surfaces.at, view->motions, setting->lens, setting->pass);
}

static void draw_pass(model_view *view, const pass_setting *setting, pixel_size size)
{
    // In triangles. Fewer than the first are drawn in less time than it takes to read the depth.
    enum { CULLED = 3000, FIRST_OCCLUDERS = 500, GROWTH = 6 };
    fill_queue(view, setting);
    occlusion_cull(&view->hiders, setting->lens, &view->queue);
    const bool culls = CAN_READ_DEPTH && view->is_software && setting->pass != PASS_BLENDED;
    // Indoors the first few hide nearly all. In the open it takes more, for as long as much is left.
    for (size_t wanted = FIRST_OCCLUDERS; culls && view->queue.triangles > wanted * CULLED / FIRST_OCCLUDERS;
         wanted *= GROWTH) {
        take_occluders(&view->queue, &view->occluders, wanted);
        draw_queued(view, &view->occluders, setting);
        occlusion_read(&view->hiders, size);
        occlusion_cull(&view->hiders, setting->lens, &view->queue);
    }
    draw_queued(view, &view->queue, setting);
}

static void follow_movers(model_view *view, double share)
{
    for (uint32_t i = 0; i < scene_movers(view->shown); i++) {
        const transform now = scene_motion(view->shown, i, share);
        const transform *before = &view->motions[i];
        if (v3_distance(now.origin, before->origin) + v3_distance(now.x, before->x) + v3_distance(now.y, before->y) +
                v3_distance(now.z, before->z) >
            0) {
            sun_map_forget(&view->sun);
        }
        view->motions[i] = now;
    }
}

static void draw_depths(model_view *view, const projection *lens)
{
    const pass_setting setting = {PASS_SHADOW, lens, NULL};
    fill_queue(view, &setting);
    draw_queued(view, &view->queue, &setting);
}

// Returns whether there is a sun.
static bool cast_shadows(model_view *view, const target *frame, const projection *lens)
{
    // Each of the three views would take a software driver longer than the picture does.
    enum { DENSE_TRIANGLES = 200000 };
    const bool casts = !view->is_software || !view->surfaces.is_dense || view->sorted.triangle_count < DENSE_TRIANGLES;
    for (sun_tile tile = SUN_WHOLE; casts && tile < SUN_TILES; tile++) {
        projection from_sun;
        if (sun_map_begin(&view->sun, tile, view->shown->focus, v3_of(lens->eye.raw), &from_sun)) {
            draw_depths(view, &from_sun);
        }
    }
    const projection from_above = shade_begin_overhead(&view->shading, lens);
    if (casts) {
        draw_depths(view, &from_above);
    }
    target_resume(frame);
    return casts;
}

static void draw_ground(model_view *view, const pass_setting *setting)
{
    if (view->ground_indices > 0) {
        glBindVertexArray(view->ground_array);
        surfaces_use(&view->surfaces, &view->surfaces.at[view->sorted.batches.count], setting->pass, setting->lens,
                     setting->sun);
        glDrawElements(GL_TRIANGLES, view->ground_indices, GL_UNSIGNED_INT, NULL);
        glBindVertexArray(view->vertex_array);
    }
}

static void draw_sky(const model_view *view, const projection *lens)
{
    glDisable(GL_CULL_FACE);
    glUseProgram(view->sky);
    glUniformMatrix3fv(glGetUniformLocation(view->sky, "to_world"), 1, GL_FALSE, (const GLfloat *)lens->to_world.raw);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

const occlusion *model_view_hiders(const model_view *view)
{
    return &view->hiders;
}

bool model_view_hurries(const model_view *view)
{
    return view->is_software && view->surfaces.is_lit;
}

void model_view_draw(model_view *view, const target *frame, const projection *lens, double share, bool is_moving)
{
    follow_movers(view, share);
    if (HAS_CLIP_CONTROL) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    glBindVertexArray(view->vertex_array);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDisable(GL_BLEND);
    const bool shows_all = view->surfaces.is_lit && !(is_moving && model_view_hurries(view));
    const bool has_sun = shows_all && cast_shadows(view, frame, lens);
    const sun_lookup sun = has_sun ? sun_map_lookup(&view->sun, v3_of(lens->eye.raw)) : (sun_lookup){0};

    view->hiders.size = (pixel_size){0, 0};
    pass_setting setting = {PASS_SHADED, lens, has_sun ? &sun : NULL};
    draw_pass(view, &setting, frame->size);
    draw_ground(view, &setting);
    if (shows_all) {
        shade_apply(&view->shading, frame, lens, view->surfaces.is_untextured && !view->surfaces.is_dense);
    }
    setting.pass = PASS_SELF_LIT;
    draw_pass(view, &setting, frame->size);

    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    draw_sky(view, lens);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    setting.pass = PASS_BLENDED;
    draw_pass(view, &setting, frame->size);
    glDisable(GL_CULL_FACE);
}
