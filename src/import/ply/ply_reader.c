// The body of a PLY file, as text or in either byte order.
#include "import/readers.h"
#include "model/polygon.h"
#include "ply_header.h"

typedef LIST(double) number_list;

typedef struct {
    text in;
    const char *body;
    ply_header header;
    model_builder *builder;
    uint32_t whole;             // the one element of the model, as opposed to those of the format
    const ply_element *element; // being read, with its record below
    double values[FIELD_COUNT];
    number_list indices, corner_uvs;
    size_t shared_vertices; // the file's own; faces with colours or coordinates get copies after them
    uint32_t texture;
    bool has_byte_floats, has_vertex_colours;
    corner_list corners;
} ply_reader;

static size_t line_of(const ply_reader *ply)
{
    return ply->header.encoding == PLY_TEXT ? ply->in.line : 0;
}

static bool fail_cut(ply_reader *ply)
{
    return fail_at(ply->in.out, line_of(ply),
                   "the file ends before its %zu \"%.*s\" records do; it is cut short, so export or download it again",
                   ply->element->count, WORD(ply->element->name));
}

static inline bool read_number(ply_reader *ply, number_type type, ply_field field, double *value)
{
    text *in = &ply->in;
    if (ply->header.encoding == PLY_TEXT) {

        *value = 0;
        return text_try_measure(in, value) || (field == FIELD_OTHER && text_word(in).size > 0) ||
               text_number(in, value);
    }
    const size_t size = number_size(type);
    if ((size_t)(in->end - in->at) < size) {
        return fail_cut(ply);
    }
    char swapped[8] = {0};
    for (size_t i = 0; ply->header.encoding == PLY_BIG_ENDIAN && i < size; i++) {
        swapped[i] = in->at[size - 1 - i];
    }
    *value = number_at(ply->header.encoding == PLY_BIG_ENDIAN ? swapped : in->at, type);
    in->at += size;
    return true;
}

static bool read_list(ply_reader *ply, const ply_property *column)
{
    double count = 0;
    if (!read_number(ply, column->count_type, FIELD_CORNERS, &count)) {
        return false;
    }
    if (!within(count, 0, (double)(ply->in.end - ply->in.at))) {
        return fail_cut(ply);
    }
    const size_t length = (size_t)count;
    double *items = NULL;
    if (column->field != FIELD_OTHER) {
        number_list *list = column->field == FIELD_CORNER_UVS ? &ply->corner_uvs : &ply->indices;
        list->count = 0;
        if (!list_reserve(list, length)) {
            return fail_memory(ply->in.out);
        }
        list->count = length;
        items = list->at;
    }
    for (size_t i = 0; i < length; i++) {
        if (!read_number(ply, column->type, column->field, items ? &items[i] : &ply->values[FIELD_OTHER])) {
            return false;
        }
    }
    return true;
}

static bool read_record(ply_reader *ply)
{
    const bool is_text = ply->header.encoding == PLY_TEXT;
    if (is_text && !text_find_line(&ply->in)) {
        return fail_cut(ply);
    }
    const ply_property *p = ply->header.properties.at + ply->element->first_property;
    for (const ply_property *end = p + ply->element->property_count; p < end; p++) {
        if (!(p->is_list ? read_list(ply, p) : read_number(ply, p->type, p->field, &ply->values[p->field]))) {
            return false;
        }
    }
    return !is_text || text_at_line_end(&ply->in) || text_expected(&ply->in, "the end of the line");
}

static const double *colour_of(ply_reader *ply, double rgba[4])
{
    if (!ply->element->has[FIELD_RED]) {
        return NULL;
    }
    const double *rgb = ply->values + FIELD_RED;
    // Some files run floats to 255. The first that is over 1 shows it, and those before it were then all but black.
    if (!ply->has_byte_floats && ply->element->full_colour == 1 && greater(rgb[0], greater(rgb[1], rgb[2])) > 1.5) {
        ply->has_byte_floats = true;
        for (size_t i = 0; i < ply->builder->colours.count; i++) {
            ply->builder->colours.at[i] = (packed_colour){{0, 0, 0, 255}};
        }
    }
    for (int i = 0; i < 3; i++) {
        rgba[i] = rgb[i] / (ply->has_byte_floats ? 255 : ply->element->full_colour);
    }
    rgba[3] = 1;
    return rgba;
}

static bool add_vertex(ply_reader *ply)
{
    const double *v = ply->values;
    const bool *has = ply->element->has;
    const rw_vec3 normal = v3(v[FIELD_NX], v[FIELD_NY], v[FIELD_NZ]);
    const double uv[2] = {v[FIELD_U], 1 - v[FIELD_V]};
    double rgba[4];
    const vertex added = {v3(v[FIELD_X], v[FIELD_Y], v[FIELD_Z]),
                          has[FIELD_NX] ? &normal : NULL,
                          colour_of(ply, rgba),
                          {has[FIELD_U] && ply->header.textures.count > 0 ? uv : NULL}};
    return builder_add_vertex(ply->builder, &added);
}

static bool add_own_vertex(ply_reader *ply, const double *colour, const double *corner_uv, uint32_t *corner)
{
    const model_builder *builder = ply->builder;
    vertex added = {.point = builder->points.at[*corner], .colour = colour};
    rw_vec3 normal;
    double uv[2];
    if (*corner < builder->normals.count) {
        normal = v3_of(builder->normals.at[*corner].xyz);
        added.normal = &normal;
    }
    if (corner_uv) {
        uv[0] = corner_uv[0];
        uv[1] = 1 - corner_uv[1];
        added.uv[SLOT_BASE] = uv;
    } else if (*corner < builder->uvs[SLOT_BASE].count) {
        uv[0] = (double)builder->uvs[SLOT_BASE].at[*corner].uv[0];
        uv[1] = (double)builder->uvs[SLOT_BASE].at[*corner].uv[1];
        added.uv[SLOT_BASE] = uv;
    }
    *corner = (uint32_t)builder->points.count;
    return builder_add_vertex(ply->builder, &added);
}

static bool add_face(ply_reader *ply, const double *indices, size_t count)
{
    report *out = ply->in.out;
    double rgba[4];
    const bool has_uvs = ply->header.textures.count > 0 && ply->corner_uvs.count == 2 * count;
    // MeshLab writes white or grey faces beside the vertex colours that it shows.
    const double *colour = has_uvs ? NULL : colour_of(ply, rgba);
    if (colour && ply->has_vertex_colours && colour[0] == colour[1] && colour[1] == colour[2]) {
        colour = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!within(indices[i], 0, (double)ply->shared_vertices - 1)) {
            return fail_at(out, line_of(ply), "vertex index %.0f is out of range: there are %zu, counted from 0",
                           indices[i], ply->shared_vertices);
        }
        uint32_t corner = (uint32_t)indices[i];
        if ((colour || has_uvs) && !add_own_vertex(ply, colour, has_uvs ? ply->corner_uvs.at + 2 * i : NULL, &corner)) {
            return false;
        }
        if (!corners_add(&ply->corners, corner, out, line_of(ply))) {
            return false;
        }
    }
    const double number = ply->values[FIELD_TEXTURE];
    const uint32_t texture = within(number, 0, (double)ply->header.textures.count - 1) ? (uint32_t)number : NONE;
    if (texture != ply->texture && !builder_begin_faces(ply->builder, texture, ply->whole)) {
        return false;
    }
    ply->texture = texture;
    return builder_add_polygon(ply->builder, &ply->corners);
}

// A negative index ends a strip. Every second triangle of one is wound the other way.
static bool add_strips(ply_reader *ply)
{
    const double *at = ply->indices.at;
    for (size_t i = 0, start = 0; i < ply->indices.count; i++) {
        if (at[i] < 0) {
            start = i + 1;
        } else if (i >= start + 2) {
            const bool is_odd = (i - start) % 2 == 1;
            if (!add_face(ply, (double[]){at[is_odd ? i - 1 : i - 2], at[is_odd ? i - 2 : i - 1], at[i]}, 3)) {
                return false;
            }
        }
    }
    return true;
}

typedef enum { PASS_VERTICES, PASS_FACES } ply_pass;

static bool read_element(ply_reader *ply, const ply_element *section, ply_pass pass)
{
    const bool is_vertex = pass == PASS_VERTICES && word_is(section->name, "vertex");
    const bool is_face = pass == PASS_FACES && word_is(section->name, "face");
    const bool is_strip = pass == PASS_FACES && word_is(section->name, "tristrips");
    if (section->count > 0 &&
        ((is_vertex && !(section->has[FIELD_X] && section->has[FIELD_Y] && section->has[FIELD_Z])) ||
         ((is_face || is_strip) && !section->has[FIELD_CORNERS]))) {
        return fail(ply->in.out, "the header gives \"%.*s\" no %s; export the file again", WORD(section->name),
                    is_vertex ? "x, y and z" : "vertex_indices list");
    }
    ply->element = section;
    memset(ply->values, 0, sizeof ply->values);
    bool read = builder_reserve(ply->builder, is_vertex ? section->count : 0, is_face ? section->count : 0);
    for (size_t i = 0; read && section->property_count > 0 && i < section->count; i++) {
        read = read_record(ply) && (!is_vertex || add_vertex(ply)) &&
               (!is_face || add_face(ply, ply->indices.at, ply->indices.count)) && (!is_strip || add_strips(ply));
        if (read && i % PROGRESS_INTERVAL == 0) {
            read = report_progress(ply->in.out, (size_t)(ply->in.at - ply->body), (size_t)(ply->in.end - ply->body));
        }
    }
    return read;
}

// Elements come in any order. Faces that come before the vertices are skipped, and gone back to.
static bool read_body(ply_reader *ply)
{
    const ply_element *elements = ply->header.elements.at;
    const size_t count = ply->header.elements.count;
    const text start = ply->in;
    size_t next = 0;
    for (bool has_vertices = false; next < count && !has_vertices; next++) {
        has_vertices = word_is(elements[next].name, "vertex");
        if (!read_element(ply, &elements[next], PASS_VERTICES)) {
            return false;
        }
    }
    ply->shared_vertices = ply->builder->points.count;
    for (size_t i = 0; i < ply->builder->colours.count && !ply->has_vertex_colours; i++) {
        const uint8_t *rgb = ply->builder->colours.at[i].rgba;
        ply->has_vertex_colours = rgb[0] != rgb[1] || rgb[1] != rgb[2];
    }
    if (next > 1) {
        ply->in = start;
        next = 0;
    }
    for (; next < count; next++) {
        if (!read_element(ply, &elements[next], PASS_FACES)) {
            return false;
        }
    }
    return !text_find_line(&ply->in) ||
           fail_at(ply->in.out, line_of(ply), "there is more data than the header promises; the file is damaged");
}

static bool add_materials(ply_reader *ply)
{
    for (size_t i = 0; i < ply->header.textures.count; i++) {
        material added = default_material();
        const bytes name = ply->header.textures.at[i];
        if (!builder_add_image_file(ply->builder, name, ply->in.out->path, &added.image[SLOT_BASE]) ||
            !builder_add_material(ply->builder, name, added)) {
            return false;
        }
    }
    return true;
}

bool read_ply(bytes content, model_builder *builder, project *files)
{
    (void)files;
    builder->declared.is_usually_z_up = true;
    ply_reader ply = {.builder = builder, .body = content.at, .texture = NONE};
    const bool read = text_open(content, builder->out, &ply.in) && ply_header_read(&ply.in, &ply.header) &&
                      builder_add_element(builder, (bytes){0}, NONE, &ply.whole) &&
                      builder_begin_faces(builder, NONE, ply.whole) && add_materials(&ply) && read_body(&ply);
    ply_header_free(&ply.header);
    free(ply.indices.at);
    free(ply.corner_uvs.at);
    free(ply.corners.at);
    return read;
}
