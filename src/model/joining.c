#include "joining.h"

// What each number of the part grows by: the counts of the whole before it was added.
typedef struct {
    uint32_t points, triangles, elements, meshes, transforms, materials, images, joints, keyframes, properties, sets,
        uses, strings;
    size_t embedded;
    transform change;
} shift;

static uint32_t moved(uint32_t number, uint32_t by)
{
    return number == NONE ? NONE : number + by;
}

static void move_string(string_id *id, const shift *by)
{
    *id += *id == 0 ? 0 : by->strings;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare
#define APPEND(list, from)                                                                                             \
    (list_reserve(list, (from)->count) &&                                                                              \
     ((from)->count == 0 ||                                                                                            \
      (memcpy(list_end(list), (from)->at, (from)->count * sizeof *(from)->at), (list)->count += (from)->count)))
// Over the items that the part has just added to one of the model's lists.
#define FOR_EACH_ADDED(type, item, list)                                                                               \
    for (type *item = part->list.count > 0 ? list_end(&whole->list) - part->list.count : NULL;                         \
         item && item < list_end(&whole->list); item++)
// NOLINTEND(bugprone-macro-parentheses)

static bool append_model(model *whole, const model *part)
{
#define AND_APPEND(list) &&APPEND(&whole->list, &part->list)
    return APPEND(&whole->sources, &part->sources) FOR_EACH_MODEL_LIST(AND_APPEND);
}

static void renumber_elements(model *whole, const model *part, const shift *by)
{
    FOR_EACH_ADDED (element, next, elements) {
        move_string(&next->id, by);
        move_string(&next->class_name, by);
        move_string(&next->name, by);
        move_string(&next->type_name, by);
        next->parent = moved(next->parent, by->elements);
        next->storey = moved(next->storey, by->elements);
        next->first_use += by->uses;
    }
    FOR_EACH_ADDED (alias, next, aliases) {
        move_string(&next->name, by);
        next->element += by->elements;
    }
    FOR_EACH_ADDED (storey, next, storeys) {
        *next = (storey){next->element + by->elements, transform_point(&by->change, next->datum)};
    }
    FOR_EACH_ADDED (door_operation, next, operations) {
        *next = (door_operation){next->element + by->elements, next->motion, transform_point(&by->change, next->side),
                                 transform_point(&by->change, next->opening)};
    }
    FOR_EACH_ADDED (property, next, properties) {
        move_string(&next->name, by);
        move_string(&next->value, by);
    }
    FOR_EACH_ADDED (property_set, next, property_sets) {
        move_string(&next->name, by);
        next->first += by->properties;
    }
    FOR_EACH_ADDED (uint32_t, next, set_uses) {
        *next += by->sets;
    }
}

static void renumber_shapes(model *whole, const model *part, const shift *by)
{
    FOR_EACH_ADDED (instance, next, instances) {
        next->mesh += by->meshes;
        next->element += by->elements;
        next->transform = moved(next->transform, by->transforms);
        next->joint = moved(next->joint, by->joints);
    }
    // The vertices of shared meshes are changed like all the others, which their transforms must first undo.
    const transform back = transform_inverse(&by->change);
    FOR_EACH_ADDED (transform, next, transforms) {
        *next = transform_within(&by->change, transform_within(next, back));
    }
    FOR_EACH_ADDED (mesh, next, meshes) {
        next->first_triangle += by->triangles;
        next->first_vertex += by->points;
        next->material = moved(next->material, by->materials);
        next->bounds = transform_box(&by->change, next->bounds);
    }
    FOR_EACH_ADDED (joint, next, motion.joints) {
        next->offset = next->parent == NONE ? transform_within(&by->change, next->offset) : next->offset;
        next->parent = moved(next->parent, by->joints);
        for (int kind = 0; kind < TRACK_COUNT; kind++) {
            next->tracks[kind].first += by->keyframes;
        }
    }
}

static void renumber_materials(model *whole, const model *part, const shift *by)
{
    FOR_EACH_ADDED (material, next, materials) {
        move_string(&next->name, by);
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            next->image[slot] = moved(next->image[slot], by->images);
        }
    }
    FOR_EACH_ADDED (image, next, images) {
        move_string(&next->name, by);
        move_string(&next->owner, by);
        move_string(&next->path, by);
        next->first += by->embedded;
    }
    FOR_EACH_ADDED (string_id, next, sources) {
        move_string(next, by);
    }
}

static bool add_vertex(model_builder *whole, const model_builder *part, size_t i, const transform *change)
{
    vertex added = {.point = transform_point(change, part->points.at[i])};
    const rw_vec3 normal =
        part->normals.count > 0 ? transform_point(change, v3_of(part->normals.at[i].xyz)) : v3(0, 0, 0);
    double colour[4];
    double uvs[UV_SETS][2];
    added.normal = part->normals.count > 0 ? &normal : NULL;
    for (int k = 0; part->colours.count > 0 && k < 4; k++) {
        colour[k] = part->colours.at[i].rgba[k] / 255.0;
        added.colour = colour;
    }
    for (int slot = 0; slot < UV_SETS; slot++) {
        for (int k = 0; part->uvs[slot].count > 0 && k < 2; k++) {
            uvs[slot][k] = (double)part->uvs[slot].at[i].uv[k];
            added.uv[slot] = uvs[slot];
        }
    }
    return builder_add_vertex(whole, &added);
}

bool builder_join(model_builder *whole, const model_builder *part, reading units)
{
    model *draft = &whole->draft;
    const shift by = {(uint32_t)whole->points.count,
                      (uint32_t)whole->triangles.count,
                      (uint32_t)draft->elements.count,
                      (uint32_t)draft->meshes.count,
                      (uint32_t)draft->transforms.count,
                      (uint32_t)draft->materials.count,
                      (uint32_t)draft->images.count,
                      (uint32_t)draft->motion.joints.count,
                      (uint32_t)draft->motion.keyframes.count,
                      (uint32_t)draft->properties.count,
                      (uint32_t)draft->property_sets.count,
                      (uint32_t)draft->set_uses.count,
                      (uint32_t)draft->strings.count,
                      draft->embedded.count,
                      reading_transform(units)};
    bool is_added = builder_reserve(whole, part->points.count, part->triangles.count) &&
                    (append_model(draft, &part->draft) || fail_memory(whole->out));
    for (size_t i = 0; is_added && i < part->points.count; i++) {
        is_added = add_vertex(whole, part, i, &by.change);
    }
    for (const triangle *face = part->triangles.at; is_added && face < list_end(&part->triangles); face++) {
        is_added = builder_add_triangle(
            whole, (triangle){{face->corner[0] + by.points, face->corner[1] + by.points, face->corner[2] + by.points}});
    }
    if (is_added) {
        renumber_elements(draft, &part->draft, &by);
        renumber_shapes(draft, &part->draft, &by);
        renumber_materials(draft, &part->draft, &by);
    }
    if (part->declared.has_start && !whole->declared.has_start) {
        whole->declared.has_start = true;
        whole->declared.start = transform_within(&by.change, part->declared.start);
    }
    return is_added && builder_pad_attributes(whole) &&
           within_model_limits(0, (double)model_triangles(draft, PRESENT_ROLES), whole->out);
}
