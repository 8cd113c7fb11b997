// Wavefront OBJ, in two passes: the numbers, then the faces, which may name vertices that come after them.
#include "model/polygon.h"
#include "obj_groups.h"

typedef enum { KIND_POINT, KIND_UV, KIND_NORMAL, KIND_COUNT } index_kind;

static const char *const KIND_NAMES[] = {"vertex", "texture coordinate", "normal"};

// One of the builder's vertices, in a chain of those that share a point.
typedef struct {
    uint32_t uv, normal, next;
} variant;

typedef struct {
    text in;
    model_builder *builder;
    LIST(rw_vec3) values[KIND_COUNT];
    LIST(rw_vec3) colours;
    double brightest;
    size_t face_lines;
    size_t seen[KIND_COUNT]; // so far in the second pass, for negative indices
    uint32_t *first_variant;
    LIST(variant) variants;
    obj_groups groups;
    corner_list corners;
} obj_reader;

static index_kind kind_of(bytes keyword)
{
    if (word_is(keyword, "v")) {
        return KIND_POINT;
    }
    if (word_is(keyword, "vt")) {
        return KIND_UV;
    }
    return word_is(keyword, "vn") ? KIND_NORMAL : KIND_COUNT;
}

static bool read_colour(obj_reader *obj, const double rgb[3])
{
    while (obj->colours.count < obj->values[KIND_POINT].count) {
        const bool is_last = obj->colours.count + 1 == obj->values[KIND_POINT].count;
        if (!list_add(&obj->colours, is_last ? v3(rgb[0], rgb[1], rgb[2]) : v3(255, 255, 255))) {
            return fail_memory(obj->in.out);
        }
    }
    obj->brightest = fmax(obj->brightest, fmax(rgb[0], fmax(rgb[1], rgb[2])));
    return true;
}

static bool read_values(obj_reader *obj, index_kind kind)
{
    double numbers[7] = {0};
    int count = 0;
    while (count < 7 && text_try_measure(&obj->in, &numbers[count])) {
        count++;
    }
    if (count < (kind == KIND_UV ? 1 : 3) || !text_at_line_end(&obj->in)) {
        return text_expected(&obj->in, count < 7 ? "a finite number" : "the end of the line");
    }
    return (list_add(&obj->values[kind], v3(numbers[0], numbers[1], numbers[2])) || fail_memory(obj->in.out)) &&
           (kind != KIND_POINT || count < 6 || read_colour(obj, numbers + 3));
}

// A name may end in a backslash without continuing its line. Both passes must agree on that.
static bool takes_name(bytes keyword)
{
    return word_is(keyword, "o") || word_is(keyword, "g") || word_is(keyword, "usemtl") || word_is(keyword, "mtllib");
}

// Others that are words are skipped, as the format asks. Anything else would be a line of data gone wrong.
static bool is_keyword(bytes word)
{
    for (size_t i = 0; i < word.size; i++) {
        const char lower = ascii_lower(word.at[i]);
        if ((lower < 'a' || lower > 'z') && word.at[i] != '_' && !word_is(word, "curv2")) {
            return false;
        }
    }
    return true;
}

static bool read_numbers(obj_reader *obj)
{
    text *in = &obj->in;
    size_t statements = 0;
    for (const char *start = in->at; text_find_line(in); text_skip_line(in)) {
        const bytes keyword = text_word(in);
        const index_kind kind = kind_of(keyword);
        if (kind != KIND_COUNT) {
            if (!read_values(obj, kind)) {
                return false;
            }
        } else if (word_is(keyword, "f")) {
            obj->face_lines++;
        } else if (word_is(keyword, "mtllib")) {
            if (!obj_read_libraries(&obj->groups, in)) {
                return false;
            }
        } else if (word_is(keyword, "surf")) {
            return fail_at(in->out, in->line, "curved (NURBS) surfaces cannot be read; export the model as polygons");
        } else if (takes_name(keyword)) {
            text_rest(in);
        } else if (!is_keyword(keyword)) {
            in->at = keyword.at;
            return text_expected(in, "an OBJ statement such as \"v\" or \"f\"");
        }
        if (++statements % PROGRESS_INTERVAL == 0 &&
            !(report_progress(in->out, (size_t)(in->at - start), 2 * (size_t)(in->end - start)) &&
              within_model_limits((double)obj->values[KIND_POINT].count, (double)obj->face_lines, in->out))) {
            return false;
        }
    }
    return true;
}

static inline bool read_index(obj_reader *obj, index_kind kind, uint32_t *index)
{
    text *in = &obj->in;
    const bool backward = *in->at == '-';
    const char *first = is_sign(*in->at) ? in->at + 1 : in->at;
    const char *at = first;
    uint64_t number = 0;
    for (; is_digit(*at) && number < UINT32_MAX; at++) {
        number = number * 10 + (uint64_t)(*at - '0');
    }
    if (at == first || (*at != '/' && !ends_word(*at))) {
        return text_expected(in, "a vertex index");
    }
    in->at = at;
    if (kind != KIND_POINT && (number == 0 || obj->values[kind].count == 0)) {
        return true; // some exporters keep the indices of attributes that they leave out
    }
    const size_t count = backward ? obj->seen[kind] : obj->values[kind].count;
    if (number >= 1 && number <= count && count <= obj->values[kind].count) {
        *index = (uint32_t)(backward ? count - number : number - 1);
        return true;
    }
    return fail_at(in->out, in->line, "%s index %s%llu is out of range: there are %zu, counted from 1",
                   KIND_NAMES[kind], backward ? "-" : "", (unsigned long long)number, count);
}

static bool add_variant(obj_reader *obj, const uint32_t index[KIND_COUNT], uint32_t *corner)
{
    vertex added = {.point = obj->values[KIND_POINT].at[index[KIND_POINT]]};
    if (isnan(added.point.x + added.point.y + added.point.z)) {
        return fail_at(obj->in.out, obj->in.line,
                       "this face uses vertex %u, which is not finite; export the model again", index[KIND_POINT] + 1);
    }
    double uv[2];
    double colour[4];
    if (index[KIND_UV] != NONE) {
        uv[0] = obj->values[KIND_UV].at[index[KIND_UV]].x;
        uv[1] = 1 - obj->values[KIND_UV].at[index[KIND_UV]].y;
        added.uv[SLOT_BASE] = uv;
    }
    if (index[KIND_NORMAL] != NONE) {
        added.normal = &obj->values[KIND_NORMAL].at[index[KIND_NORMAL]];
    }
    if (index[KIND_POINT] < obj->colours.count) {
        const rw_vec3 rgb = v3_scale(obj->colours.at[index[KIND_POINT]], obj->brightest > 2 ? 1.0 / 255 : 1);
        added.colour = memcpy(colour, (double[]){rgb.x, rgb.y, rgb.z, 1}, sizeof colour);
    }
    uint32_t *first = &obj->first_variant[index[KIND_POINT]];
    if (!list_add(&obj->variants, (variant){index[KIND_UV], index[KIND_NORMAL], *first})) {
        return fail_memory(obj->in.out);
    }
    *corner = *first = (uint32_t)obj->builder->points.count;
    return builder_add_vertex(obj->builder, &added);
}

static bool read_corner(obj_reader *obj, uint32_t *corner)
{
    // Looking further for a match would be quadratic at the tip of a cone.
    enum { MAX_CHAIN = 8 };
    uint32_t index[KIND_COUNT] = {NONE, NONE, NONE};
    if (!read_index(obj, KIND_POINT, &index[KIND_POINT])) {
        return false;
    }
    for (index_kind kind = KIND_UV; kind < KIND_COUNT && *obj->in.at == '/'; kind++) {
        const char next = *++obj->in.at;
        if (next != '/' && !ends_word(next) && !read_index(obj, kind, &index[kind])) {
            return false;
        }
    }
    *corner = obj->first_variant[index[KIND_POINT]];
    for (int tried = 0; *corner != NONE && tried < MAX_CHAIN; tried++) {
        const variant *old = &obj->variants.at[*corner];
        if (old->uv == index[KIND_UV] && old->normal == index[KIND_NORMAL]) {
            return true;
        }
        *corner = old->next;
    }
    return add_variant(obj, index, corner);
}

static bool read_face(obj_reader *obj)
{
    text *in = &obj->in;
    if (obj->groups.has_changed && !obj_begin_faces(&obj->groups)) {
        return false;
    }
    while (!text_at_line_end(in)) {
        uint32_t corner = NONE;
        if (!read_corner(obj, &corner) || !corners_add(&obj->corners, corner, in->out, in->line)) {
            return false;
        }
    }
    // A face of fewer corners is a line or a point, unless it is where the file is cut short.
    const bool is_cut = obj->corners.count < 3 && in->at == in->end;
    return is_cut ? text_expected(in, "at least three corners") : builder_add_polygon(obj->builder, &obj->corners);
}

static bool read_faces(obj_reader *obj)
{
    text *in = &obj->in;
    const size_t points = obj->values[KIND_POINT].count;
    obj->first_variant = list_of_none(points);
    if (!obj->first_variant) {
        return fail_memory(in->out);
    }
    bool read = builder_reserve(obj->builder, points, obj->face_lines);
    size_t statements = 0;
    for (const size_t size = (size_t)(in->end - in->at); read && text_find_line(in); text_skip_line(in)) {
        const bytes keyword = text_word(in);
        if (word_is(keyword, "f")) {
            read = read_face(obj);
        } else if (kind_of(keyword) != KIND_COUNT) {
            obj->seen[kind_of(keyword)]++;
        } else if (takes_name(keyword)) {
            obj_read_grouping(&obj->groups, in, keyword);
        }
        if (read && ++statements % PROGRESS_INTERVAL == 0) {
            read = report_progress(in->out, 2 * size - (size_t)(in->end - in->at), 2 * size);
        }
    }
    return read;
}

bool read_obj(bytes content, model_builder *builder, project *files)
{
    report *out = builder->out;
    obj_reader obj = {.builder = builder, .groups = obj_groups_begin(builder, files)};
    const bool read =
        text_open(content, out, &obj.in) && read_numbers(&obj) && text_open(content, out, &obj.in) && read_faces(&obj);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        free(obj.values[kind].at);
    }
    free(obj.colours.at);
    free(obj.variants.at);
    free(obj.first_variant);
    free(obj.corners.at);
    obj_groups_free(&obj.groups);
    return read;
}
