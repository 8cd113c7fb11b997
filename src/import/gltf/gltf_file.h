// A glTF or GLB file's JSON, and checked access to the numbers that it points at.
#ifndef IMPORT_GLTF_GLTF_FILE_H
#define IMPORT_GLTF_GLTF_FILE_H

#include "import/numbers.h"
#include "import/readers.h"

#include <cjson/cJSON.h>

typedef enum {
    TABLE_ACCESSORS,
    TABLE_BUFFERS,
    TABLE_VIEWS,
    TABLE_IMAGES,
    TABLE_MATERIALS,
    TABLE_MESHES,
    TABLE_NODES,
    TABLE_SAMPLERS,
    TABLE_SCENES,
    TABLE_SKINS,
    TABLE_TEXTURES,
    TABLE_COUNT,
} gltf_table;

typedef struct {
    const cJSON *json;
    bytes content;   // of a buffer or view, once it is loaded; or a sparse accessor's dense copy, and its stride
    uint32_t number; // in the builder, of an image or of the first of a mesh's primitives; NONE until it is added
    uint32_t count;  // of those primitives
    uint32_t first_unpacked; // of a mesh's Draco primitives
    bool visited;            // a node
} gltf_item;

typedef struct {
    report *out;
    model_builder *builder;
    project *files;
    cJSON *root;
    bytes binary_chunk;
    LIST(gltf_item) tables[TABLE_COUNT];
    LIST(char *) blocks; // decoded data
    LIST(bytes) buffer_files;
    transform *node_places; // of each node, in the file's coordinates
    model_builder unpacked; // a mesh for each Draco primitive
    track *tracks;          // of each node in turn; null if nothing moves
} gltf_file;

static inline track *gltf_tracks(const gltf_file *file, const gltf_item *node)
{
    return file->tracks + TRACK_COUNT * (node - file->tables[TABLE_NODES].at);
}

typedef struct {
    const char *data; // null for an accessor that is absent
    size_t count, stride, components;
    number_type type;
    double factor;
} gltf_accessor;

enum { MATRIX_NUMBERS = 16 };

// Of a 4x4 matrix, by columns.
static inline transform transform_of_matrix(const double m[MATRIX_NUMBERS])
{
    return (transform){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

// Close it even after a failure.
bool gltf_open(bytes content, model_builder *builder, project *files, gltf_file *file);
void gltf_close(gltf_file *file);

// Records that the file is damaged, in the way that `what` says, and returns false.
bool gltf_damaged(const gltf_file *file, const char *what);

// The item that a JSON number names; null if there is none.
gltf_item *gltf_find(const gltf_file *file, gltf_table table, const cJSON *index);

// Records that a buffer's file is missing, and returns false.
bool gltf_lacks_buffer(const gltf_file *file, const char *uri);

// Refuses a buffer's file that is outside the project, and notes any other as one of the model's.
bool gltf_admit_buffer(gltf_file *file, const char *uri, const char *path);

bool gltf_view(gltf_file *file, const cJSON *index, bytes *content);
bool gltf_data_uri(gltf_file *file, const char *uri, bytes *content);

// A null index gives an absent accessor. Any other must have at least `count` items of at least `components` numbers.
bool gltf_open_accessor(gltf_file *file, const cJSON *index, size_t components, size_t count, gltf_accessor *opened);

static inline double gltf_number(const gltf_accessor *accessor, size_t item, size_t component)
{
    const char *at = accessor->data + item * accessor->stride + component * number_size(accessor->type);
    return number_at(at, accessor->type) * accessor->factor;
}

static inline rw_vec3 gltf_vector(const gltf_accessor *accessor, size_t item)
{
    return v3(gltf_number(accessor, item, 0), gltf_number(accessor, item, 1), gltf_number(accessor, item, 2));
}

static inline bool gltf_uri_is_file(const char *uri)
{
    return *uri != 0 && strncmp(uri, "data:", 5) != 0;
}

// These all take a null object.
static inline const cJSON *json_at(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// The first item of an array; go on by `next`.
static inline const cJSON *json_first(const cJSON *object, const char *key)
{
    const cJSON *array = json_at(object, key);
    return array ? array->child : NULL;
}

static inline const cJSON *json_extension(const cJSON *object, const char *key)
{
    return json_at(json_at(object, "extensions"), key);
}

static inline const char *json_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(json_at(object, key));
    return text ? text : "";
}

static inline double json_number(const cJSON *object, const char *key, double fallback)
{
    const cJSON *item = json_at(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : fallback;
}

// Zero if it is absent, and too large for any file if it is not a size. Reckon with it in 64 bits.
static inline size_t json_size(const cJSON *object, const char *key)
{
    const double most = lesser(1e12, (double)SIZE_MAX);
    const double value = json_number(object, key, 0);
    return (size_t)(within(value, 0, most) ? value : most);
}

// Overwrites as many of `values` as the array has.
static inline void json_numbers(const cJSON *object, const char *key, double *values, size_t count)
{
    for (const cJSON *item = json_first(object, key); item && count > 0; item = item->next, count--) {
        *values++ = item->valuedouble;
    }
}

#endif
