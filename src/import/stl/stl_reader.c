// STL, binary and text. It repeats every vertex for every triangle, so they are shared again as they are read.
#include "base/text.h"
#include "import/readers.h"

enum { HEADER_SIZE = 84, FACET_SIZE = 50, RECENT_BITS = 16 };

typedef struct {
    model_builder *builder;
    report *out;
    uint32_t *recent; // by a hash of a point, the vertex that last had it; neighbours come close together
} stl_reader;

static inline bool share_vertex(stl_reader *stl, rw_vec3 point, uint32_t *corner)
{
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    const uint64_t hash = bits[0] * 0x9E3779B97F4A7C15u + bits[1] * 0xC2B2AE3D27D4EB4Fu + bits[2] * 0x165667B19E3779F9u;
    uint32_t *slot = &stl->recent[hash >> (64 - RECENT_BITS)];
    const rw_vec3 *old = *slot < stl->builder->points.count ? &stl->builder->points.at[*slot] : NULL;
    const bool known = old && old->x == point.x && old->y == point.y && old->z == point.z;
    *corner = *slot = known ? *slot : (uint32_t)stl->builder->points.count;
    return known || builder_add_vertex(stl->builder, &(vertex){.point = point});
}

static bool begin_solid(stl_reader *stl, bytes name)
{
    uint32_t solid = NONE;
    return builder_add_element(stl->builder, name, NONE, &solid) && builder_begin_faces(stl->builder, NONE, solid);
}

static bool read_binary(stl_reader *stl, bytes content)
{
    const size_t count = content.size < HEADER_SIZE ? 0 : u32_at(content.at + 80);
    const size_t size = HEADER_SIZE + count * FACET_SIZE;
    if (content.size < size || content.size >= size + FACET_SIZE) {
        return fail(stl->out,
                    "the header promises %zu triangles in %zu bytes, but the file has %zu bytes; it is cut short or "
                    "damaged, so export or download it again",
                    count, size, content.size);
    }
    bool read = begin_solid(stl, (bytes){0}) && builder_reserve(stl->builder, count / 2, count);
    for (size_t i = 0; read && i < count; i++) {
        triangle face;
        for (size_t corner = 0; read && corner < 3; corner++) {
            float xyz[3];
            memcpy(xyz, content.at + HEADER_SIZE + i * FACET_SIZE + (corner + 1) * sizeof xyz, sizeof xyz);
            read = share_vertex(stl, v3_of(xyz), &face.corner[corner]);
        }
        read = read && builder_add_triangle(stl->builder, face);
        if (read && i % PROGRESS_INTERVAL == 0) {
            read = report_progress(stl->out, i, count);
        }
    }
    return read;
}

static bool take_word(text *in, const char *expected)
{
    text_find_line(in);
    const text before = *in;
    if (word_is(text_word(in), expected)) {
        return true;
    }
    *in = before;
    return false;
}

static bool read_measure(text *in, double *value)
{
    return text_try_measure(in, value) || text_number(in, value);
}

static bool need_word(text *in, const char *expected)
{
    return take_word(in, expected) || text_expected(in, expected);
}

static bool read_facet(stl_reader *stl, text *in)
{
    bool read = need_word(in, "facet");
    // The normal is skipped unread: it is often NaN, and the corners say it all.
    for (int words = 0; read && words < 4 && !take_word(&(text){in->at, in->end, 0, NULL}, "outer"); words++) {
        text_word(in);
    }
    read = read && need_word(in, "outer") && need_word(in, "loop");
    triangle face;
    for (int corner = 0; read && corner < 3; corner++) {
        rw_vec3 point;
        read = need_word(in, "vertex") && read_measure(in, &point.x) && read_measure(in, &point.y) &&
               read_measure(in, &point.z) && share_vertex(stl, point, &face.corner[corner]);
    }
    return read && need_word(in, "endloop") && need_word(in, "endfacet") && builder_add_triangle(stl->builder, face);
}

static bool read_text(stl_reader *stl, bytes content)
{
    text in;
    bool read = text_open(content, stl->out, &in);
    while (read && text_find_line(&in)) {
        read = need_word(&in, "solid") && begin_solid(stl, text_rest(&in));
        while (read && !take_word(&in, "endsolid")) {
            read = read_facet(stl, &in) && report_progress(stl->out, (size_t)(in.at - content.at), content.size);
        }
        text_skip_line(&in);
    }
    return read;
}

// Binary files often begin with "solid" too, but their triangle count has a byte that no text has.
static bool is_binary(bytes content)
{
    return content.size >= HEADER_SIZE && (unsigned char)content.at[83] < '\t' &&
           !bytes_start_with(content, "\xFF\xFE");
}

bool read_stl(bytes content, model_builder *builder, project *files)
{
    (void)files;
    builder->declared.is_usually_z_up = true;
    stl_reader stl = {builder, builder->out, calloc((size_t)1 << RECENT_BITS, sizeof(uint32_t))};
    if (!stl.recent) {
        return fail_memory(builder->out);
    }
    const bool read = is_binary(content) ? read_binary(&stl, content) : read_text(&stl, content);
    free(stl.recent);
    return read;
}
