#include "ply_header.h"

#include <math.h>

static const char *const TYPE_NAMES[][2] = {{"char", "int8"},     {"uchar", "uint8"},   {"short", "int16"},
                                            {"ushort", "uint16"}, {"int", "int32"},     {"uint", "uint32"},
                                            {"float", "float32"}, {"double", "float64"}};

static const char *const FIELD_NAMES[FIELD_OTHER][3] = {
    {"x"},
    {"y"},
    {"z"},
    {"nx", "normal_x"},
    {"ny", "normal_y"},
    {"nz", "normal_z"},
    {"red", "r", "diffuse_red"},
    {"green", "g", "diffuse_green"},
    {"blue", "b", "diffuse_blue"},
    {"u", "s", "texture_u"},
    {"v", "t", "texture_v"},
    {"texnumber"},
    {"vertex_indices", "vertex_index"},
    {"texcoord"},
};

static bool read_type(text *in, number_type *type)
{
    const bytes word = text_word(in);
    for (*type = NUMBER_I8; *type <= NUMBER_F64; ++*type) {
        if (word_is(word, TYPE_NAMES[*type][0]) || word_is(word, TYPE_NAMES[*type][1])) {
            return true;
        }
    }
    in->at = word.at;
    return text_expected(in, "a PLY type such as float or uchar");
}

static ply_field field_named(bytes word, bool is_list)
{
    for (ply_field field = FIELD_X; field < FIELD_OTHER; field++) {
        for (int i = 0; i < 3 && FIELD_NAMES[field][i]; i++) {
            if (word_is(word, FIELD_NAMES[field][i]) && is_list == (field >= FIELD_CORNERS)) {
                return field;
            }
        }
    }
    return FIELD_OTHER;
}

static bool read_property(text *in, ply_header *header)
{
    if (header->elements.count == 0) {
        return fail_at(in->out, in->line, "a property comes before any element");
    }
    text ahead = *in;
    ply_property property = {.is_list = word_is(text_word(&ahead), "list")};
    if (property.is_list) {
        *in = ahead;
    }
    if ((property.is_list && !read_type(in, &property.count_type)) || !read_type(in, &property.type)) {
        return false;
    }
    property.field = field_named(text_word(in), property.is_list);
    ply_element *element = &header->elements.at[header->elements.count - 1];
    element->property_count++;
    element->has[property.field] = true;
    if (property.field == FIELD_RED) {
        element->full_colour = number_full_scale(property.type);
    }
    return list_add(&header->properties, property) || fail_memory(in->out);
}

static bool read_element(text *in, ply_header *header)
{
    ply_element element = {.name = text_word(in), .first_property = header->properties.count};
    double count = 0;
    if (!text_number(in, &count)) {
        return false;
    }
    if (count < 0 || count > 1e15 || count != floor(count)) {
        return fail_at(in->out, in->line, "%g is not a number of elements", count);
    }
    element.count = (size_t)count;
    return list_add(&header->elements, element) || fail_memory(in->out);
}

static bool read_format(text *in, ply_header *header)
{
    static const char *const NAMES[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    const bytes word = text_word(in);
    for (header->encoding = PLY_TEXT; header->encoding <= PLY_BIG_ENDIAN; header->encoding++) {
        if (word_is(word, NAMES[header->encoding])) {
            return true;
        }
    }
    in->at = word.at;
    return text_expected(in, "ascii, binary_little_endian or binary_big_endian");
}

static bool body_can_hold(const text *in, const ply_header *header)
{
    double least = 0;
    for (size_t e = 0; e < header->elements.count; e++) {
        const ply_element *element = &header->elements.at[e];
        for (size_t i = 0; i < element->property_count; i++) {
            const ply_property *p = &header->properties.at[element->first_property + i];
            const size_t size = header->encoding == PLY_TEXT ? 1 : number_size(p->is_list ? p->count_type : p->type);
            least += (double)(size * element->count);
        }
    }
    return least <= (double)(in->end - in->at) ||
           fail(in->out,
                "the header promises at least %.0f bytes of data, but there are %td; the file is cut short or "
                "damaged, so export or download it again",
                least, in->end - in->at);
}

bool ply_header_read(text *in, ply_header *header)
{
    const bytes magic = text_word(in);
    if (!word_is(magic, "ply")) {
        in->at = magic.at;
        return text_expected(in, "\"ply\"");
    }
    // The body may begin with the byte of a line feed, so the header's last line must end as its first did.
    text_at_line_end(in);
    const bool ends_in_return = in->at[0] == '\r' && in->at[1] != '\n';
    bool read = true;
    for (text_skip_line(in); read && text_find_line(in); text_skip_line(in)) {
        const bytes keyword = text_word(in);
        if (word_is(keyword, "end_header")) {
            text_at_line_end(in);
            if (in->at[0] == '\r' && in->at[1] == '\n' && !ends_in_return) {
                in->at += 2;
            } else if (in->at < in->end) {
                in->at++;
            }
            in->line++;
            return body_can_hold(in, header);
        }
        if (word_is(keyword, "format")) {
            read = read_format(in, header);
        } else if (word_is(keyword, "element")) {
            read = read_element(in, header);
        } else if (word_is(keyword, "property")) {
            read = read_property(in, header);
        } else if (word_is(keyword, "comment") && word_is(text_word(in), "TextureFile")) {
            read = list_add(&header->textures, text_rest(in)) || fail_memory(in->out);
        } else {
            in->at += strcspn(in->at, "\r\n"); // a comment may end in a backslash
        }
    }
    return read && text_expected(in, "end_header");
}

void ply_header_free(ply_header *header)
{
    free(header->elements.at);
    free(header->properties.at);
    free(header->textures.at);
}
