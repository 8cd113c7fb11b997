// The one form that every model is read into: vertex arrays that both drawing and collision use.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "collision/vec.h"
#include "files.h"
#include "list.h"

enum { MAX_TRIANGLES = 50000000, MAX_VERTICES = 3 * MAX_TRIANGLES, MAX_TEXTURE_SIZE = 16384 };

#define NONE UINT32_MAX

typedef enum { UP_UNKNOWN, UP_X, UP_Y, UP_Z, UP_MINUS_X, UP_MINUS_Y, UP_MINUS_Z } up_axis;

typedef struct {
    float xyz[3];
} position;

typedef struct {
    int8_t xyzw[4]; // all zero where the file has none
} packed_normal;

typedef struct {
    float uv[2]; // v = 0 is the top of the image
} texture_point;

typedef struct {
    uint8_t rgba[4]; // sRGB
} packed_colour;

typedef struct {
    uint32_t corner[3];
} triangle;

typedef enum {
    ALPHA_AUTO, // the format does not say: the colour and the texture decide
    ALPHA_OPAQUE,
    ALPHA_CUTOUT,
    ALPHA_BLEND,
} alpha_mode;

typedef enum { SLOT_BASE, SLOT_EXTRA, SLOT_COUNT } texture_slot;

typedef struct {
    uint32_t name;
    float colour[4], glow[3]; // sRGB
    uint32_t image[SLOT_COUNT];
    float uv_scale[2], uv_offset[2];
    bool extra_is_light; // the extra image is baked light to multiply by, not a glow to add
    bool unlit, clamped;
    alpha_mode alpha;
    float cutoff;
} material;

typedef struct {
    uint32_t name;      // as the model spells it
    uint32_t owner;     // the name of the file that it is relative to
    size_t first, size; // in `embedded`, when the size is not zero
    int width, height;  // zero if it is missing or undecodable
    bool has_alpha;     // some pixel is not opaque
    uint8_t *pixels;    // RGBA, each mipmap after the last; null unless decoded
} image;

typedef struct {
    size_t text;     // an offset into `strings`
    uint32_t parent; // the group or node that it lies within, or NONE
} name;

// A run of triangles, up to the next part's first.
typedef struct {
    uint32_t first;
    uint32_t material, name; // either may be NONE
    bool passable;
} part;

typedef struct {
    LIST(rw_vec3) points; // as read, until scene_place turns them into `positions`
    LIST(position) positions;
    // Each is empty, or once placed, as long as `positions`.
    LIST(packed_normal) normals;
    LIST(packed_colour) colours;
    LIST(texture_point) uvs[SLOT_COUNT];

    LIST(triangle) triangles;
    LIST(part) parts;
    LIST(material) materials;
    LIST(image) images;
    LIST(name) names;
    LIST(char) strings;
    LIST(char) embedded;

    double scale; // metres per unit of the file; zero until it is declared or guessed
    up_axis up;
    bool likely_z_up; // the format declares nothing, but its usual writers have Z up
    rw_vec3 origin;   // the model's coordinates of position 0, 0, 0
    rw_box bounds;    // of the positions
    size_t blocking;  // how many of the triangles, from the first, are not passable
} scene;

// Calls `action` with each list.
#define SCENE_LISTS(action)                                                                                            \
    action(points) action(positions) action(normals) action(colours) action(uvs[0]) action(uvs[1]) action(triangles)   \
        action(parts) action(materials) action(images) action(names) action(strings) action(embedded)

void scene_free(scene *model);

// These are for readers, and record why they fail.

// Refuses, before allocating them, totals that would pass the limits.
bool scene_within_limits(double vertices, double triangles, report *out);
bool scene_reserve(scene *model, size_t vertices, size_t triangles, report *out);

typedef struct {
    rw_vec3 point;
    const rw_vec3 *normal; // these three may be null
    const double *colour;  // sRGB and alpha, 0 to 1
    const double *uv[SLOT_COUNT];
} vertex;

bool scene_add_attributes(scene *model, const vertex *added, report *out);

static inline bool scene_add_vertex(scene *model, const vertex *added, report *out)
{
    if (!v3_within(added->point, 1e30)) {
        return fail(out, "a vertex has a coordinate that is NaN or infinite; the file is damaged");
    }
    if (model->points.count == model->points.capacity && !scene_reserve(model, 1, 0, out)) {
        return false;
    }
    model->points.at[model->points.count++] = added->point;
    return !(added->normal || added->colour || added->uv[0] || added->uv[1]) || scene_add_attributes(model, added, out);
}

static inline bool scene_add_triangle(scene *model, triangle added, report *out)
{
    if (model->triangles.count == model->triangles.capacity && !scene_reserve(model, 0, 1, out)) {
        return false;
    }
    model->triangles.at[model->triangles.count++] = added;
    return true;
}

// Makes each attribute that any vertex has as long as `points`. False when out of memory.
bool scene_pad_attributes(scene *model);

// Starts a new run of triangles.
bool scene_begin_part(scene *model, uint32_t material_number, uint32_t name_number, report *out);
bool scene_add_name(scene *model, bytes text, uint32_t parent, uint32_t *number, report *out);

// An image in a file of its own, which is added only once however often it is named; or one that is embedded.
bool scene_add_image_file(scene *model, bytes file_name, const char *owner, uint32_t *number, report *out);
bool scene_add_embedded_image(scene *model, bytes label, bytes content, uint32_t *number, report *out);

material default_material(void);
alpha_mode alpha_mode_named(const char *gltf_name, alpha_mode fallback);

// In the older formats, exporters leave a colour black when a texture replaces it.
void whiten_under_textures(material *surface);

double srgb_from_linear(double linear);

// Empty for NONE.
const char *scene_name(const scene *model, uint32_t number);
// The name of the object that a triangle belongs to; empty if it has none.
const char *scene_label(const scene *model, uint32_t face);
size_t scene_part_end(const scene *model, const part *run);

static inline bytes bytes_of(const char *string)
{
    return (bytes){string, strlen(string)};
}

static inline rw_vec3 scene_corner(const scene *model, size_t face, int corner)
{
    return v3_of(model->positions.at[model->triangles.at[face].corner[corner]].xyz);
}

// Twice as long as the area.
static inline rw_vec3 scene_area_normal(const scene *model, size_t face)
{
    const rw_vec3 a = scene_corner(model, face, 0);
    return v3_cross(v3_sub(scene_corner(model, face, 1), a), v3_sub(scene_corner(model, face, 2), a));
}

#endif
