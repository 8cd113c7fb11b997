#include "builder.h"
#include "element_ids.h"
#include "instances.h"

void builder_free(model_builder *builder)
{
    model_free(&builder->draft);
    free(builder->points.at);
    free(builder->normals.at);
    free(builder->colours.at);
    for (int slot = 0; slot < UV_SETS; slot++) {
        free(builder->uvs[slot].at);
    }
    free(builder->triangles.at);
    index_free(&builder->image_files);
    *builder = (model_builder){.out = builder->out};
}

bool within_model_limits(double vertices, double triangles, report *out)
{
    return (triangles <= MAX_TRIANGLES && vertices <= MAX_VERTICES) ||
           fail(out,
                "the model is past the limit of %d million triangles and %d million vertices; simplify it, for "
                "instance in MeshLab",
                MAX_TRIANGLES / 1000000, MAX_VERTICES / 1000000);
}

bool builder_reserve(model_builder *builder, size_t vertices, size_t triangles)
{
    if (!within_model_limits((double)(builder->points.count + vertices), (double)(builder->triangles.count + triangles),
                             builder->out)) {
        return false;
    }
    return (list_reserve(&builder->points, vertices) && list_reserve(&builder->triangles, triangles)) ||
           fail_memory(builder->out);
}

bool builder_add_string(model_builder *builder, bytes string, string_id *added)
{
    return pool_add(&builder->draft.strings, string, added) || fail_memory(builder->out);
}

bool builder_add_element(model_builder *builder, bytes name, uint32_t parent, uint32_t *added)
{
    element made = {.parent = parent, .storey = parent == NONE ? NONE : builder->draft.elements.at[parent].storey};
    *added = (uint32_t)builder->draft.elements.count;
    return builder_add_string(builder, name, &made.name) &&
           (list_add(&builder->draft.elements, made) || fail_memory(builder->out));
}

bool builder_add_alias(model_builder *builder, uint32_t element_number, bytes name)
{
    alias made = {.element = element_number};
    return name.size == 0 || (builder_add_string(builder, name, &made.name) &&
                              (list_add(&builder->draft.aliases, made) || fail_memory(builder->out)));
}

void builder_end_mesh(model_builder *builder)
{
    if (builder->draft.meshes.count > 0) {
        mesh *last = list_last(&builder->draft.meshes);
        last->triangle_count = (uint32_t)builder->triangles.count - last->first_triangle;
        last->vertex_count = (uint32_t)builder->points.count - last->first_vertex;
    }
}

bool builder_begin_mesh(model_builder *builder, uint32_t material_number, uint32_t *added)
{
    builder_end_mesh(builder);
    const mesh begun = {.first_triangle = (uint32_t)builder->triangles.count,
                        .first_vertex = (uint32_t)builder->points.count,
                        .material = material_number};
    *added = (uint32_t)builder->draft.meshes.count;
    return list_add(&builder->draft.meshes, begun) || fail_memory(builder->out);
}

bool builder_add_instance(model_builder *builder, uint32_t mesh_number, uint32_t element_number, transform to_file)
{
    model *draft = &builder->draft;
    const instance made = {.mesh = mesh_number,
                           .element = element_number,
                           .transform = (uint32_t)draft->transforms.count,
                           .joint = NONE,
                           .leaf = NONE};
    return (list_add(&draft->transforms, to_file) && list_add(&draft->instances, made)) || fail_memory(builder->out);
}

bool builder_begin_faces(model_builder *builder, uint32_t material_number, uint32_t element_number)
{
    instance made = {.element = element_number, .transform = NONE, .joint = NONE, .leaf = NONE};
    return builder_begin_mesh(builder, material_number, &made.mesh) &&
           (list_add(&builder->draft.instances, made) || fail_memory(builder->out));
}

// Each of these gives the vertices that lack its attribute a value that changes nothing.

static bool pad_normals(model_builder *builder)
{
    while (builder->normals.count < builder->points.count) {
        if (!list_add(&builder->normals, (unit_normal){{0, 0, 0}})) {
            return fail_memory(builder->out);
        }
    }
    return true;
}

static bool pad_colours(model_builder *builder)
{
    while (builder->colours.count < builder->points.count) {
        if (!list_add(&builder->colours, (packed_colour){{255, 255, 255, 255}})) {
            return fail_memory(builder->out);
        }
    }
    return true;
}

static bool pad_uvs(model_builder *builder, int slot)
{
    while (builder->uvs[slot].count < builder->points.count) {
        if (!list_add(&builder->uvs[slot], (texture_point){{0, 0}})) {
            return fail_memory(builder->out);
        }
    }
    return true;
}

static bool set_normal(model_builder *builder, rw_vec3 normal)
{
    if (!pad_normals(builder)) {
        return false;
    }
    if (v3_within(normal, 1e100)) {
        const rw_vec3 unit = v3_unit(normal);
        *list_last(&builder->normals) = (unit_normal){{(float)unit.x, (float)unit.y, (float)unit.z}};
    }
    return true;
}

static bool set_colour(model_builder *builder, const double rgba[4])
{
    if (!pad_colours(builder)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        list_last(&builder->colours)->rgba[i] = (uint8_t)(isnan(rgba[i]) ? 255 : clamped(rgba[i], 0, 1) * 255 + 0.5);
    }
    return true;
}

static bool set_uv(model_builder *builder, int slot, const double uv[2])
{
    if (!pad_uvs(builder, slot)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        list_last(&builder->uvs[slot])->uv[i] = (float)(within(uv[i], -1e9, 1e9) ? uv[i] : 0);
    }
    return true;
}

bool builder_add_attributes(model_builder *builder, const vertex *added)
{
    return (!added->normal || set_normal(builder, *added->normal)) &&
           (!added->colour || set_colour(builder, added->colour)) &&
           (!added->uv[SLOT_BASE] || set_uv(builder, SLOT_BASE, added->uv[SLOT_BASE])) &&
           (!added->uv[SLOT_EXTRA] || set_uv(builder, SLOT_EXTRA, added->uv[SLOT_EXTRA]));
}

bool builder_add_material(model_builder *builder, bytes name, material added)
{
    return builder_add_string(builder, name, &added.name) &&
           (list_add(&builder->draft.materials, added) || fail_memory(builder->out));
}

static bool add_image(model_builder *builder, bytes name, image made, uint32_t *added)
{
    *added = (uint32_t)builder->draft.images.count;
    return builder_add_string(builder, name, &made.name) &&
           (list_add(&builder->draft.images, made) || fail_memory(builder->out));
}

bool builder_add_image_file(model_builder *builder, bytes name, const char *owner, uint32_t *added)
{
    const model *draft = &builder->draft;
    *added = index_find(&builder->image_files, name);
    if (*added != NONE && strcmp(model_string(draft, draft->images.at[*added].owner), owner) == 0) {
        return true;
    }
    image made = {0};
    return builder_add_string(builder, bytes_of(owner), &made.owner) && add_image(builder, name, made, added) &&
           (index_set(&builder->image_files, name, *added) || fail_memory(builder->out));
}

bool builder_embed_image(model_builder *builder, uint32_t number, bytes content)
{
    model *draft = &builder->draft;
    if (!list_reserve(&draft->embedded, content.size + 1)) {
        return fail_memory(builder->out);
    }
    image *picture = &draft->images.at[number];
    picture->owner = 0;
    picture->first = draft->embedded.count;
    picture->size = content.size;
    memcpy(draft->embedded.at + picture->first, content.at, content.size);
    draft->embedded.count += content.size;
    return true;
}

bool builder_add_embedded_image(model_builder *builder, bytes label, bytes content, uint32_t *added)
{
    return add_image(builder, label, (image){0}, added) && builder_embed_image(builder, *added, content);
}

bool builder_add_source(model_builder *builder, const char *path)
{
    string_id added = 0;
    return builder_add_string(builder, bytes_of(path), &added) &&
           (list_add(&builder->draft.sources, added) || fail_memory(builder->out));
}

// A vertex that is NaN or infinite does no harm unless a face uses it. It takes the place of a sound one.
static bool check_vertices(model_builder *builder)
{
    rw_vec3 *points = builder->points.at;
    bool is_all_sound = true;
    for (size_t i = 0; i < builder->points.count; i++) {
        is_all_sound &= v3_within(points[i], MAX_FILE_COORDINATE);
    }
    for (size_t i = 0; !is_all_sound && i < 3 * builder->triangles.count; i++) {
        if (!v3_within(points[builder->triangles.at[i / 3].corner[i % 3]], MAX_FILE_COORDINATE)) {
            return fail_not_finite(builder->out);
        }
    }
    for (const mesh *shape = builder->draft.meshes.at; !is_all_sound && shape < list_end(&builder->draft.meshes);
         shape++) {
        for (uint32_t i = shape->first_vertex;
             shape->triangle_count > 0 && i < shape->first_vertex + shape->vertex_count; i++) {
            if (!v3_within(points[i], MAX_FILE_COORDINATE)) {
                points[i] = points[builder->triangles.at[shape->first_triangle].corner[0]];
            }
        }
    }
    return true;
}

static bool drop_empty_instances(model_builder *builder)
{
    model *draft = &builder->draft;
    double triangles = 0;
    size_t kept = 0;
    for (size_t i = 0; i < draft->instances.count; i++) {
        instance copy = draft->instances.at[i];
        const mesh *shape = &draft->meshes.at[copy.mesh];
        if (shape->triangle_count > 0) {
            copy.role = draft->elements.at[copy.element].role;
            draft->instances.at[kept++] = copy;
            triangles += shape->triangle_count;
        }
    }
    draft->instances.count = kept;
    return within_model_limits(0, triangles, builder->out);
}

static void mark_drawn_images(model *draft)
{
    for (size_t i = 0; i < draft->materials.count; i++) {
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            if (draft->materials.at[i].image[slot] != NONE) {
                draft->images.at[draft->materials.at[i].image[slot]].is_drawn = true;
            }
        }
    }
}

bool builder_pad_attributes(model_builder *builder)
{
    return (builder->normals.count == 0 || pad_normals(builder)) &&
           (builder->colours.count == 0 || pad_colours(builder)) &&
           (builder->uvs[SLOT_BASE].count == 0 || pad_uvs(builder, SLOT_BASE)) &&
           (builder->uvs[SLOT_EXTRA].count == 0 || pad_uvs(builder, SLOT_EXTRA));
}

bool builder_end_reading(model_builder *builder)
{
    builder_end_mesh(builder);
    mark_drawn_images(&builder->draft);

    if (!check_vertices(builder) || !drop_empty_instances(builder)) {
        return false;
    }
    if (model_triangles(&builder->draft, PRESENT_ROLES) == 0) {
        return fail(builder->out, "the file has no faces to walk on; if it is a point cloud, mesh it first, for "
                                  "instance with MeshLab's Poisson reconstruction");
    }
    return (give_element_ids(&builder->draft) || fail_memory(builder->out)) && builder_pad_attributes(builder) &&
           settle_instances(builder);
}

void builder_corners(const model_builder *builder, const instance *copy, size_t face, rw_vec3 corners[3])
{
    const model *draft = &builder->draft;
    const triangle *own = &builder->triangles.at[draft->meshes.at[copy->mesh].first_triangle + face];
    for (int i = 0; i < 3; i++) {
        corners[i] = builder->points.at[own->corner[i]];
        if (copy->transform != NONE) {
            corners[i] = transform_point(&draft->transforms.at[copy->transform], corners[i]);
        }
    }
}
