#include "redaction.h"
#include "platform/files.h"
#include "textures.h"

typedef enum {
    OF_ELEMENTS,
    OF_SETS,
    OF_PROPERTIES,
    OF_TRANSFORMS,
    OF_MESHES,
    OF_MATERIALS,
    OF_IMAGES,
    OF_TRIANGLES,
    OF_VERTICES,
    OF_JOINTS,
    OF_KEYFRAMES,
    LISTS
} list_kind;

// For each list, whether each item is needed.
typedef struct {
    bool *of[LISTS];
} needs;

static void need(bool *items, uint32_t number)
{
    if (number != NONE) {
        items[number] = true;
    }
}

static void need_run(bool *items, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        items[first + i] = true;
    }
}

static void find_needed_shapes(const model_builder *builder, const needs *needed)
{
    const model *draft = &builder->draft;
    for (const instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        if (copy->role == ROLE_LEFT_OUT) {
            continue;
        }
        const mesh *shape = &draft->meshes.at[copy->mesh];
        need(needed->of[OF_ELEMENTS], copy->element);
        need(needed->of[OF_TRANSFORMS], copy->transform);
        need(needed->of[OF_JOINTS], copy->joint);
        if (!needed->of[OF_MESHES][copy->mesh]) {
            need(needed->of[OF_MESHES], copy->mesh);
            need(needed->of[OF_MATERIALS], shape->material);
            need_run(needed->of[OF_TRIANGLES], shape->first_triangle, shape->triangle_count);
            need_run(needed->of[OF_VERTICES], shape->first_vertex, copy->transform == NONE ? 0 : shape->vertex_count);
        }
    }
    for (size_t i = 0; i < 3 * builder->triangles.count; i++) {
        needed->of[OF_VERTICES][builder->triangles.at[i / 3].corner[i % 3]] |= needed->of[OF_TRIANGLES][i / 3];
    }
    for (size_t i = 0; i < SLOT_COUNT * draft->materials.count; i++) {
        if (needed->of[OF_MATERIALS][i / SLOT_COUNT]) {
            need(needed->of[OF_IMAGES], draft->materials.at[i / SLOT_COUNT].image[i % SLOT_COUNT]);
        }
    }
}

// Those that have faces, the storeys that are not hidden, and all that these lie within.
static void find_needed_elements(const model *draft, const needs *needed)
{
    for (const storey *next = draft->storeys.at; next < list_end(&draft->storeys); next++) {
        needed->of[OF_ELEMENTS][next->element] |= draft->elements.at[next->element].role != ROLE_LEFT_OUT;
    }
    for (size_t i = draft->elements.count; i-- > 0;) {
        const element *which = &draft->elements.at[i];
        for (uint32_t use = 0; needed->of[OF_ELEMENTS][i] && use < which->use_count; use++) {
            const uint32_t set = draft->set_uses.at[which->first_use + use];
            need(needed->of[OF_SETS], set);
            need_run(needed->of[OF_PROPERTIES], draft->property_sets.at[set].first, draft->property_sets.at[set].count);
        }
        need(needed->of[OF_ELEMENTS], needed->of[OF_ELEMENTS][i] ? which->parent : NONE);
    }
}

static void wipe(void *items, size_t count, size_t item_size, const bool *is_needed)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_needed[i]) {
            memset((char *)items + i * item_size, 0, item_size);
        }
    }
}

#define wipe_list(list, is_needed) wipe((list)->at, (list)->count, sizeof *(list)->at, is_needed)

static void wipe_shapes(model_builder *builder, const needs *needed)
{
    wipe_list(&builder->points, needed->of[OF_VERTICES]);
    wipe_list(&builder->normals, needed->of[OF_VERTICES]);
    wipe_list(&builder->colours, needed->of[OF_VERTICES]);
    for (int slot = 0; slot < UV_SETS; slot++) {
        wipe_list(&builder->uvs[slot], needed->of[OF_VERTICES]);
    }
    wipe_list(&builder->triangles, needed->of[OF_TRIANGLES]);
    wipe_list(&builder->draft.transforms, needed->of[OF_TRANSFORMS]);
    for (size_t i = 0; i < builder->draft.meshes.count; i++) {
        if (!needed->of[OF_MESHES][i]) {
            builder->draft.meshes.at[i].bounds = NO_BOX;
        }
    }
}

static void wipe_elements(model *draft, const needs *needed)
{
    wipe_list(&draft->property_sets, needed->of[OF_SETS]);
    wipe_list(&draft->properties, needed->of[OF_PROPERTIES]);
    for (size_t i = 0; i < draft->elements.count; i++) {
        if (!needed->of[OF_ELEMENTS][i]) {
            draft->elements.at[i] = (element){.parent = NONE, .storey = NONE, .role = ROLE_LEFT_OUT};
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < draft->storeys.count; i++) {
        if (needed->of[OF_ELEMENTS][draft->storeys.at[i].element]) {
            draft->storeys.at[kept++] = draft->storeys.at[i];
        }
    }
    draft->storeys.count = kept;
    for (alias *next = draft->aliases.at; next < list_end(&draft->aliases); next++) {
        next->name = needed->of[OF_ELEMENTS][next->element] ? next->name : 0;
    }
    for (size_t i = 0; i < draft->materials.count; i++) {
        draft->materials.at[i].name = needed->of[OF_MATERIALS][i] ? draft->materials.at[i].name : 0;
    }
}

static void wipe_motion(animation *motion, const needs *needed)
{
    for (size_t i = motion->joints.count; i-- > 0;) {
        joint *next = &motion->joints.at[i];
        if (!needed->of[OF_JOINTS][i]) {
            *next = (joint){.parent = NONE, .offset = IDENTITY, .rest = rw_pose_at(v3(0, 0, 0), 0)};
        }
        need(needed->of[OF_JOINTS], next->parent);
        for (int kind = 0; kind < TRACK_COUNT; kind++) {
            need_run(needed->of[OF_KEYFRAMES], next->tracks[kind].first, next->tracks[kind].count);
        }
    }
    wipe_list(&motion->keyframes, needed->of[OF_KEYFRAMES]);
}

// Only pictures: a model may name any file as a texture, and that must not be sent on.
static bool embed_images(model_builder *builder, const bool *is_needed)
{
    model *draft = &builder->draft;
    char *old = draft->embedded.at;
    draft->embedded.at = NULL;
    draft->embedded.count = draft->embedded.capacity = 0;
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < draft->images.count; i++) {
        const image was = draft->images.at[i];
        const bool is_wanted = is_needed[i] && was.is_drawn;
        bytes content = {0};
        if (is_wanted && was.owner != 0) {
            (void)file_read(model_string(draft, was.path), builder->out, &content);
        } else if (is_wanted && was.size > 0) {
            content = (bytes){old + was.first, (size_t)was.size};
        }
        const bool is_kept = content.size > 0 && is_texture(content);
        if (is_wanted && !is_kept) {
            say("%s: the page has a plain colour for the texture \"%.200s\", which is missing or cannot be decoded",
                builder->out->path, model_string(draft, was.name));
        }
        draft->images.at[i] = (image){.is_drawn = is_kept};
        has_memory = !is_kept || builder_embed_image(builder, i, content);
        file_free(was.owner != 0 ? content : (bytes){0});
    }
    free(old);
    return has_memory;
}

typedef struct {
    const string_pool *old;
    string_pool kept;
    name_index ids; // in `kept`
    bool has_memory;
} string_move;

static void keep_string(string_move *move, string_id *id)
{
    const bytes string = bytes_of(pool_string(move->old, *id));
    *id = string.size == 0 ? 0 : index_find(&move->ids, string);
    if (*id == NONE) {
        move->has_memory &= pool_add(&move->kept, string, id) && index_set(&move->ids, string, *id);
    }
}

static bool keep_used_strings(model *draft)
{
    string_move move = {.old = &draft->strings, .has_memory = true};
    for (element *next = draft->elements.at; next < list_end(&draft->elements); next++) {
        keep_string(&move, &next->id);
        keep_string(&move, &next->class_name);
        keep_string(&move, &next->name);
        keep_string(&move, &next->type_name);
    }
    for (property *next = draft->properties.at; next < list_end(&draft->properties); next++) {
        keep_string(&move, &next->name);
        keep_string(&move, &next->value);
    }
    for (size_t i = 0; i < draft->property_sets.count; i++) {
        keep_string(&move, &draft->property_sets.at[i].name);
    }
    for (size_t i = 0; i < draft->aliases.count; i++) {
        keep_string(&move, &draft->aliases.at[i].name);
    }
    for (size_t i = 0; i < draft->materials.count; i++) {
        keep_string(&move, &draft->materials.at[i].name);
    }
    draft->sources.count = 0;
    free(draft->strings.at);
    draft->strings = move.kept;
    index_free(&move.ids);
    return move.has_memory;
}

static rw_box bounds_of_kept(const model_builder *builder)
{
    const model *draft = &builder->draft;
    rw_box bounds = NO_BOX;
    for (const instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        const mesh *shape = &draft->meshes.at[copy->mesh];
        if (copy->role != ROLE_LEFT_OUT && copy->transform != NONE) {
            bounds = box_union(bounds, transform_box(&draft->transforms.at[copy->transform], shape->bounds));
        }
        for (size_t i = 0; copy->role != ROLE_LEFT_OUT && copy->transform == NONE && i < shape->triangle_count; i++) {
            rw_vec3 corners[3];
            builder_corners(builder, copy, i, corners);
            bounds = box_union(bounds, box_round(corners));
        }
    }
    return bounds;
}

bool builder_redact(model_builder *builder, rw_box *focus)
{
    model *draft = &builder->draft;
    const size_t counts[LISTS] = {draft->elements.count,      draft->property_sets.count,   draft->properties.count,
                                  draft->transforms.count,    draft->meshes.count,          draft->materials.count,
                                  draft->images.count,        builder->triangles.count,     builder->points.count,
                                  draft->motion.joints.count, draft->motion.keyframes.count};
    const rw_box kept = bounds_of_kept(builder);
    *focus = boxes_touch(*focus, kept) ? box_intersection(*focus, kept) : NO_BOX;
    needs needed;
    bool has_memory = true;
    for (list_kind kind = OF_ELEMENTS; kind < LISTS; kind++) {
        needed.of[kind] = calloc(counts[kind] + 1, sizeof(bool));
        has_memory &= needed.of[kind] != NULL;
    }
    if (has_memory) {
        find_needed_shapes(builder, &needed);
        find_needed_elements(draft, &needed);
        wipe_shapes(builder, &needed);
        wipe_elements(draft, &needed);
        wipe_motion(&draft->motion, &needed);
        has_memory = embed_images(builder, needed.of[OF_IMAGES]) && keep_used_strings(draft);
    }
    for (list_kind kind = OF_ELEMENTS; kind < LISTS; kind++) {
        free(needed.of[kind]);
    }
    return has_memory || fail_memory(builder->out);
}
