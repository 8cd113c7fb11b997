// What readers write to. It holds a model in the making, in the file's own coordinates and in doubles, so that survey
// coordinates keep their millimetres. Every function that can fail records why in the builder's report.
#ifndef MODEL_BUILDER_H
#define MODEL_BUILDER_H

#include "base/report.h"
#include "geometry.h"

enum { MAX_TRIANGLES = 50000000, MAX_VERTICES = 3 * MAX_TRIANGLES };

// Beyond this a coordinate is no measurement, and would overflow a float.
static const double MAX_FILE_COORDINATE = 1e30;

#define fail_not_finite(out) fail(out, "a vertex has a coordinate that is NaN or infinite; the file is damaged")

// What the file says of its own coordinates.
typedef struct {
    reading units;
    bool is_binding;      // the format's units are never wrong, so even an odd size is believed
    bool is_usually_z_up; // it says nothing, but its format's usual writers have Z up
    bool has_start;       // a node that is named as a player's start
    transform start;
} declared_units;

typedef struct {
    float xyz[3];
} unit_normal;

// Zero it but for `out`.
typedef struct {
    report *out;
    model draft;
    declared_units declared;
    LIST(rw_vec3) points;
    // Each attribute starts with the first vertex that has it, and may be shorter than `points`.
    LIST(unit_normal) normals;
    LIST(packed_colour) colours;
    LIST(texture_point) uvs[UV_SETS];
    LIST(triangle) triangles;
    name_index image_files;
} model_builder;

void builder_free(model_builder *builder);

// Refuses, before they are allocated, totals that would pass the limits.
bool within_model_limits(double vertices, double triangles, report *out);

// Makes space for this many more.
bool builder_reserve(model_builder *builder, size_t vertices, size_t triangles);

bool builder_add_string(model_builder *builder, bytes string, string_id *added);

// A solid element, which gets an id made from its name unless the reader gives it one.
bool builder_add_element(model_builder *builder, bytes name, uint32_t parent, uint32_t *added);
bool builder_add_alias(model_builder *builder, uint32_t element_number, bytes name);

// The triangles that follow make a new mesh, and the vertices that follow are its own. It ends where the next begins.
bool builder_begin_mesh(model_builder *builder, uint32_t material_number, uint32_t *added);
// For one who needs its counts before the next begins.
void builder_end_mesh(model_builder *builder);
bool builder_add_instance(model_builder *builder, uint32_t mesh_number, uint32_t element_number, transform to_file);

// The triangles that follow belong to this element and stand as they are given. They may use any vertex.
bool builder_begin_faces(model_builder *builder, uint32_t material_number, uint32_t element_number);

typedef struct {
    rw_vec3 point;
    const rw_vec3 *normal; // this and the rest may be null
    const double *colour;  // sRGB and alpha, 0 to 1
    const double *uv[UV_SETS];
} vertex;

// For builder_add_vertex, which is inline because a scan has millions with no attributes.
bool builder_add_attributes(model_builder *builder, const vertex *added);

// Its number is `points.count` before the call.
static inline bool builder_add_vertex(model_builder *builder, const vertex *added)
{
    if (builder->points.count == builder->points.capacity && !builder_reserve(builder, 1, 0)) {
        return false;
    }
    builder->points.at[builder->points.count++] = added->point;
    const bool has_attributes = added->normal || added->colour || added->uv[SLOT_BASE] || added->uv[SLOT_EXTRA];
    return !has_attributes || builder_add_attributes(builder, added);
}

static inline bool builder_add_triangle(model_builder *builder, triangle added)
{
    if (builder->triangles.count == builder->triangles.capacity && !builder_reserve(builder, 0, 1)) {
        return false;
    }
    builder->triangles.at[builder->triangles.count++] = added;
    return true;
}

// Materials are numbered in the order in which they are added.
bool builder_add_material(model_builder *builder, bytes name, material added);

// An image that the file `owner` names, which is added only once however often it does; or one that is embedded.
bool builder_add_image_file(model_builder *builder, bytes name, const char *owner, uint32_t *added);
bool builder_add_embedded_image(model_builder *builder, bytes label, bytes content, uint32_t *added);

// Gives its content to an image that was added by name.
bool builder_embed_image(model_builder *builder, uint32_t number, bytes content);
// Notes a file that belongs to the model.
bool builder_add_source(model_builder *builder, const char *path);

// Makes each attribute that any vertex has as long as `points`.
bool builder_pad_attributes(model_builder *builder);
// After the reader: ends the last mesh, gives the ids, makes every attribute whole and settles the instances.
// Refuses a model that has no faces, or too many.
bool builder_end_reading(model_builder *builder);

// The corners of one of an instance's triangles, in the file's coordinates.
void builder_corners(const model_builder *builder, const instance *copy, size_t face, rw_vec3 corners[3]);

#endif
