#include "gltf_file.h"
#include "base/text.h"
#include "platform/files.h"

#include <meshoptimizer.h>

enum { FIRST_TYPE_CODE = 5120 }; // of NUMBER_I8

bool gltf_damaged(const gltf_file *file, const char *what)
{
    return fail(file->out, "%s; the file is cut short or damaged, so export or download it again", what);
}

static bool split_glb(gltf_file *file, bytes content, bytes *json)
{
    if (content.size < 20 || u32_at(content.at + 8) > content.size || u32_at(content.at + 12) > content.size - 20) {
        return gltf_damaged(file, "the header promises more bytes than there are");
    }
    *json = (bytes){content.at + 20, u32_at(content.at + 12)};
    const size_t next = 20 + json->size;
    if (content.size - next >= 8 && memcmp(content.at + next + 4, "BIN", 4) == 0) {
        file->binary_chunk = (bytes){content.at + next + 8, u32_at(content.at + next)};
        if (file->binary_chunk.size > content.size - next - 8) {
            return gltf_damaged(file, "the binary chunk promises more bytes than there are");
        }
    }
    return true;
}

static bool parse_json(gltf_file *file, bytes json)
{
    const char *stop = json.at;
    file->root = cJSON_ParseWithLengthOpts(json.at, json.size, &stop, false);
    if (cJSON_IsObject(file->root)) {
        return true;
    }
    size_t line = 1;
    for (const char *at = json.at; at < stop; at++) {
        if (*at == '\n') {
            line++;
        }
    }
    return fail_at(file->out, line, "this is not valid JSON; the file is cut short or damaged, so export it again");
}

bool gltf_open(bytes content, model_builder *builder, project *files, gltf_file *file)
{
    static const char *const NAMES[TABLE_COUNT] = {"accessors", "buffers", "bufferViews", "images",
                                                   "materials", "meshes",  "nodes",       "samplers",
                                                   "scenes",    "skins",   "textures"};
    report *out = builder->out;
    *file = (gltf_file){.out = out, .builder = builder, .files = files};
    bytes json = content;
    if (!(bytes_start_with(content, "glTF") ? split_glb(file, content, &json) : text_open(content, out, &(text){0})) ||
        !parse_json(file, json)) {
        return false;
    }
    for (int table = 0; table < TABLE_COUNT; table++) {
        for (const cJSON *item = json_first(file->root, NAMES[table]); item; item = item->next) {
            if (!list_add(&file->tables[table], (gltf_item){.json = item, .number = NONE})) {
                return fail_memory(out);
            }
        }
    }
    return true;
}

void gltf_close(gltf_file *file)
{
    free(file->tracks);
    free(file->node_places);
    builder_free(&file->unpacked);
    cJSON_Delete(file->root);
    for (int table = 0; table < TABLE_COUNT; table++) {
        free(file->tables[table].at);
    }
    for (size_t i = 0; i < file->blocks.count; i++) {
        free(file->blocks.at[i]);
    }
    for (size_t i = 0; i < file->buffer_files.count; i++) {
        file_free(file->buffer_files.at[i]);
    }
    free(file->buffer_files.at);
    free(file->blocks.at);
}

gltf_item *gltf_find(const gltf_file *file, gltf_table table, const cJSON *index)
{
    const bool exists = cJSON_IsNumber(index) && within(index->valuedouble, 0, (double)file->tables[table].count - 1);
    return exists ? &file->tables[table].at[(size_t)index->valuedouble] : NULL;
}

// Zeroed memory that lasts until the file is closed.
static char *new_block(gltf_file *file, size_t size)
{
    char *block = list_reserve(&file->blocks, 1) ? calloc(size + 1, 1) : NULL;
    if (block) {
        file->blocks.at[file->blocks.count++] = block;
    } else {
        (void)fail_memory(file->out);
    }
    return block;
}

bool gltf_data_uri(gltf_file *file, const char *uri, bytes *content)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0};
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)DIGITS[i]] = i;
    }
    const char *mark = strstr(uri, ";base64,");
    const char *digits = mark ? mark + 8 : "";
    const size_t count = strspn(digits, DIGITS);
    char *block = new_block(file, count);
    size_t size = 0;
    uint32_t bits = 0;
    for (size_t i = 0; block && i < count; i++) {
        bits = bits << 6 | values[(uint8_t)digits[i]];
        if (i % 4 != 0) {
            block[size++] = (char)(bits >> (6 - 2 * (i % 4)));
        }
    }
    *content = (bytes){block, size};
    return block != NULL;
}

bool gltf_lacks_buffer(const gltf_file *file, const char *uri)
{
    return fail(file->out, "its data file \"%.200s\" is missing; put that beside the model", uri);
}

bool gltf_admit_buffer(gltf_file *file, const char *uri, const char *path)
{
    if (!project_holds_data(file->files, path)) {
        return fail(file->out,
                    "its data file \"%.200s\" is outside the model's project, so it is not read; put it beside "
                    "the model and name it so, or export a GLB",
                    uri);
    }
    return builder_add_source(file->builder, path);
}

static bool read_buffer_file(gltf_file *file, const char *uri, bytes *content)
{
    char path[PATH_SIZE];
    if (!project_find_as_named(file->files, file->out->path, uri, path)) {
        return gltf_lacks_buffer(file, uri);
    }
    if (!gltf_admit_buffer(file, uri, path)) {
        return false;
    }
    const char *reason =
        list_reserve(&file->buffer_files, 1) ? project_read(file->files, path, file->out, content) : "out of memory";
    if (reason) {
        return fail(file->out, "its data file \"%.200s\" cannot be read: %s", uri, reason);
    }
    file->buffer_files.at[file->buffer_files.count++] = *content;
    return true;
}

static bool gltf_load_buffer(gltf_file *file, gltf_item *buffer)
{
    if (buffer->content.at) {
        return true;
    }
    const char *uri = json_text(buffer->json, "uri");
    bytes content = buffer == file->tables[TABLE_BUFFERS].at ? file->binary_chunk : (bytes){0};
    if (*uri && !(gltf_uri_is_file(uri) ? read_buffer_file(file, uri, &content) : gltf_data_uri(file, uri, &content))) {
        return false;
    }
    if (!content.at || content.size < json_size(buffer->json, "byteLength")) {
        return gltf_damaged(file, "a buffer is shorter than its stated length");
    }
    buffer->content = content;
    return true;
}

static bool slice_buffer(gltf_file *file, const cJSON *range, bytes *content)
{
    gltf_item *buffer = gltf_find(file, TABLE_BUFFERS, json_at(range, "buffer"));
    if (!buffer || !gltf_load_buffer(file, buffer)) {
        return gltf_damaged(file, "a buffer view names no buffer");
    }
    const size_t offset = json_size(range, "byteOffset");
    const size_t size = json_size(range, "byteLength");
    if ((uint64_t)offset + size > buffer->content.size) {
        return gltf_damaged(file, "a buffer view runs past the end of its buffer");
    }
    *content = (bytes){buffer->content.at + offset, size};
    return true;
}

static bool apply_filter(const char *filter, char *data, size_t count, size_t stride)
{
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8) {
        meshopt_decodeFilterOct(data, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(data, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(data, count, stride);
    } else {
        return !*filter || strcmp(filter, "NONE") == 0;
    }
    return true;
}

static bool decompress(gltf_file *file, const cJSON *packing, bytes *content)
{
    enum { BEST_RATIO = 64 }; // that the codecs can reach
    bytes packed;
    if (!slice_buffer(file, packing, &packed)) {
        return false;
    }
    const size_t count = json_size(packing, "count");
    const size_t stride = json_size(packing, "byteStride");
    if (stride == 0 || stride > 256 || (uint64_t)count * stride > BEST_RATIO * (uint64_t)packed.size ||
        (uint64_t)count * stride > SIZE_MAX / 2) {
        return gltf_damaged(file, "compressed data promises more than it can hold");
    }
    char *data = new_block(file, count * stride);
    const char *mode = json_text(packing, "mode");
    const unsigned char *source = (const unsigned char *)packed.at;
    bool decoded = false;
    if (data && strcmp(mode, "ATTRIBUTES") == 0 && stride % 4 == 0) {
        decoded = meshopt_decodeVertexBuffer(data, count, stride, source, packed.size) == 0 &&
                  apply_filter(json_text(packing, "filter"), data, count, stride);
    } else if (data && (stride == 2 || stride == 4)) {
        decoded = strcmp(mode, "INDICES") == 0
                      ? meshopt_decodeIndexSequence(data, count, stride, source, packed.size) == 0
                      : count % 3 == 0 && meshopt_decodeIndexBuffer(data, count, stride, source, packed.size) == 0;
    }
    *content = (bytes){decoded ? data : NULL, count * stride};
    return decoded || gltf_damaged(file, "meshopt-compressed data does not decode");
}

bool gltf_view(gltf_file *file, const cJSON *index, bytes *content)
{
    gltf_item *view = gltf_find(file, TABLE_VIEWS, index);
    if (!view) {
        return gltf_damaged(file, "a buffer view does not exist");
    }
    const cJSON *packing = json_extension(view->json, "EXT_meshopt_compression");
    packing = packing ? packing : json_extension(view->json, "KHR_meshopt_compression");
    const bool loaded = view->content.at || (packing ? decompress(file, packing, &view->content)
                                                     : slice_buffer(file, view->json, &view->content));
    *content = view->content;
    return loaded;
}

// Points an accessor whose count and components are set at the view that `source` names.
static bool locate(gltf_file *file, const cJSON *source, double type_code, gltf_accessor *opened)
{
    if (!within(type_code, FIRST_TYPE_CODE, FIRST_TYPE_CODE + NUMBER_F32)) {
        return gltf_damaged(file, "an accessor has an unknown component type");
    }
    opened->type = (number_type)(type_code - FIRST_TYPE_CODE);
    const size_t size = opened->components * number_size(opened->type);
    const gltf_item *view = gltf_find(file, TABLE_VIEWS, json_at(source, "bufferView"));
    const size_t stride = view ? json_size(view->json, "byteStride") : 0;
    if (!json_at(source, "bufferView")) {
        opened->data = new_block(file, size); // with a stride of zero, every item reads these zeros
        return opened->data != NULL;
    }
    opened->stride = stride > 0 ? stride : size;
    bytes content;
    if (!gltf_view(file, json_at(source, "bufferView"), &content)) {
        return false;
    }
    const size_t offset = json_size(source, "byteOffset");
    if (opened->count == 0 || stride > 256 ||
        offset + (uint64_t)(opened->count - 1) * opened->stride + size > content.size) {
        return gltf_damaged(file, "an accessor runs past the end of its data");
    }
    opened->data = content.at + offset;
    return true;
}

static bool apply_sparse(gltf_file *file, const cJSON *sparse, gltf_accessor *opened)
{
    const cJSON *index_source = json_at(sparse, "indices");
    gltf_accessor indices = {.count = json_size(sparse, "count"), .components = 1, .factor = 1};
    gltf_accessor values = {.count = indices.count, .components = opened->components};
    const size_t size = opened->components * number_size(opened->type);
    if (indices.count > opened->count || !json_at(index_source, "bufferView")) {
        return gltf_damaged(file, "a sparse accessor is malformed");
    }
    char *dense = new_block(file, opened->count < SIZE_MAX / 2 / size ? opened->count * size : SIZE_MAX / 2);
    if (!dense || !locate(file, index_source, json_number(index_source, "componentType", 0), &indices) ||
        !locate(file, json_at(sparse, "values"), FIRST_TYPE_CODE + opened->type, &values)) {
        return false;
    }
    for (size_t i = 0; opened->stride > 0 && i < opened->count; i++) {
        memcpy(dense + i * size, opened->data + i * opened->stride, size);
    }
    for (size_t i = 0; i < indices.count; i++) {
        const double target = gltf_number(&indices, i, 0);
        if (!within(target, 0, (double)opened->count - 1)) {
            return gltf_damaged(file, "a sparse accessor's index is out of range");
        }
        memcpy(dense + (size_t)target * size, values.data + i * values.stride, size);
    }
    opened->data = dense;
    opened->stride = size;
    return true;
}

bool gltf_open_accessor(gltf_file *file, const cJSON *index, size_t components, size_t count, gltf_accessor *opened)
{
    *opened = (gltf_accessor){0};
    gltf_item *item = gltf_find(file, TABLE_ACCESSORS, index);
    if (!item) {
        return !index || gltf_damaged(file, "an accessor does not exist");
    }
    const char *type = json_text(item->json, "type");
    if (strncmp(type, "VEC", 3) == 0) {
        opened->components = (size_t)(type[3] - '0');
    } else if (strcmp(type, "SCALAR") == 0) {
        opened->components = 1;
    } else if (strcmp(type, "MAT4") == 0 && components == MATRIX_NUMBERS) {
        opened->components = MATRIX_NUMBERS;
    }
    opened->count = json_size(item->json, "count");
    if (opened->components < components || (opened->components > 4 && opened->components != components) ||
        opened->count < count) {
        return gltf_damaged(file, "an accessor has too few numbers for its use");
    }
    // With no view an accessor is all zeros, so its count is backed by nothing and has a limit of its own.
    enum { MAX_UNBACKED = 1000000 };
    const cJSON *sparse = json_at(item->json, "sparse");
    if (!json_at(item->json, "bufferView") && opened->count > MAX_UNBACKED) {
        return gltf_damaged(file, "an accessor has no data");
    }
    if (!locate(file, item->json, json_number(item->json, "componentType", 0), opened)) {
        return false;
    }
    opened->factor = cJSON_IsTrue(json_at(item->json, "normalized")) ? 1 / number_full_scale(opened->type) : 1;
    if (sparse && !item->content.at && apply_sparse(file, sparse, opened)) {
        item->content = (bytes){opened->data, opened->stride};
    } else if (sparse) {
        opened->data = item->content.at;
        opened->stride = item->content.size;
    }
    return !sparse || opened->data;
}
