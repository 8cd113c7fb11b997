#include "doors.h"
#include "base/names.h"
#include "door_parts.h"

typedef struct {
    model *source;
    geometry *merged;
    door_leaves *leaves;
    LIST(face_run) runs; // in place of the geometry's, since they grow
    uint32_t *next;      // by instance: the next of the same door
    size_t operation;    // the first that has not been passed
} door_hanging;

static bool is_named_as_door(const model *source, const element *which)
{
    static const char *const DOORS[] = {"door", "doors", "porte", "puerta", "tuer", "deur", "porta"};
    static const char *const OTHERS[] = {"frame",  "cabinet", "cupboard", "wardrobe",
                                         "closet", "fridge",  "wall",     "opening"};
    const bytes name = bytes_of(model_string(source, which->name));
    return which->class_name == 0 && has_word(name, DOORS, COUNT_OF(DOORS)) &&
           !has_word(name, OTHERS, COUNT_OF(OTHERS));
}

static bool has_door_size(rw_box whole)
{
    const rw_vec3 size = v3_sub(whole.max, whole.min);
    return within(size.x, 0.55, 2.8) && within(size.y, 1.75, 3.3) && size.z < 0.65;
}

static door_operation operation_of(door_hanging *self, uint32_t owner)
{
    const model *source = self->source;
    while (self->operation < source->operations.count && source->operations.at[self->operation].element < owner) {
        self->operation++;
    }
    if (self->operation == source->operations.count || source->operations.at[self->operation].element != owner) {
        const bool slides = has_word(bytes_of(element_label(source, owner)), (const char *[]){"sliding"}, 1);
        return (door_operation){.element = owner, .motion = slides ? DOOR_SLIDES : DOOR_UNKNOWN};
    }
    door_operation found = source->operations.at[self->operation];
    found.side = transform_direction(&source->placement.from_file, found.side);
    found.opening = transform_direction(&source->placement.from_file, found.opening);
    return found;
}

static door_leaf leaf_of(const door_shape *shape, int number, door_operation how)
{
    // Wider than this, one leaf is a garage's.
    static const double WIDEST_SWING = 1.7;
    const rw_box box = shape->leaves[number];
    const double width = box.max.x - box.min.x;
    const double said = v3_dot(how.side, shape->axes.x);
    double side = said != 0 ? copysign(1, said) : -copysign(1, shape->handle_side);
    if (!box_is_empty(shape->leaves[1])) {
        side = number == 0 ? -1 : 1;
    }
    const double way = v3_dot(how.opening, shape->axes.z) < 0 ? -1 : 1;
    if (how.motion == DOOR_UNKNOWN) {
        how.motion = width > WIDEST_SWING ? DOOR_LIFTS : DOOR_SWINGS;
    }
    const rw_vec3 hinge = {side < 0 ? box.min.x : box.max.x, box.min.y, (box.min.z + box.max.z) / 2};
    return (door_leaf){how.element,
                       how.motion,
                       transform_point(&shape->axes, hinge),
                       v3_scale(shape->axes.x, -side * width),
                       v3_scale(shape->axes.z, way),
                       v3_square(how.opening) == 0,
                       box.max.y - box.min.y,
                       shape->clear_width};
}

// Sorts an instance's faces by their part, and makes an instance of each part.
static bool part_instance(door_hanging *self, uint32_t number, const uint8_t *parts, uint32_t first_leaf)
{
    model *source = self->source;
    const instance whole = source->instances.at[number];
    const mesh shape = source->meshes.at[whole.mesh];
    const uint32_t first = self->runs.at[number].first;
    triangle *faces = self->merged->triangles + first;
    triangle *copy = malloc(shape.triangle_count * sizeof *copy);
    bool has_memory = copy != NULL && memcpy(copy, faces, shape.triangle_count * sizeof *copy);
    for (uint32_t part = 0, done = 0; has_memory && part < PART_KINDS; part++) {
        mesh own = {.first_triangle = first + done, .material = shape.material};
        for (size_t i = 0; i < shape.triangle_count; i++) {
            if (parts[i] == part) {
                faces[done + own.triangle_count++] = copy[i];
            }
        }
        if (own.triangle_count == 0) {
            continue;
        }
        const instance made = {.mesh = (uint32_t)source->meshes.count,
                               .element = whole.element,
                               .transform = NONE,
                               .role = part == PART_FRAME ? ROLE_SOLID : ROLE_DOOR,
                               .joint = NONE,
                               .leaf = part == PART_FRAME ? NONE : first_leaf + part - PART_LEAF};
        has_memory = list_add(&source->meshes, own);
        if (has_memory && done == 0) {
            source->instances.at[number] = made;
        } else if (has_memory) {
            has_memory = list_add(&source->instances, made) && list_add(&self->runs, (face_run){first + done, false});
        }
        done += own.triangle_count;
    }
    free(copy);
    return has_memory;
}

// Pieces do not reach from one instance to another, since a leaf's corner may be its frame's too.
static bool gather_faces(const door_hanging *self, uint32_t first, loose_faces *faces, uint32_t **pieces)
{
    bool has_memory = true;
    for (uint32_t i = first; has_memory && i != NONE; i = self->next[i]) {
        has_memory = add_instance_faces(self->source, self->merged, i, faces);
    }
    *pieces = has_memory ? list_of_none(faces->count) : NULL;
    has_memory = *pieces != NULL;
    for (uint32_t i = first, done = 0; has_memory && i != NONE;
         done += instance_faces(self->source, i), i = self->next[i]) {
        uint32_t *own = find_pieces(faces->at + done, instance_faces(self->source, i));
        has_memory = own != NULL;
        for (size_t face = 0; own && face < instance_faces(self->source, i); face++) {
            (*pieces)[done + face] = done + own[face];
        }
        free(own);
    }
    return has_memory;
}

static bool hang_door(door_hanging *self, uint32_t owner, uint32_t first)
{
    loose_faces faces = {0};
    uint32_t *pieces = NULL;
    bool has_memory = gather_faces(self, first, &faces, &pieces);
    door_shape shape = measure_door(&faces);
    uint8_t *parts = NULL;
    if (has_memory && self->source->elements.at[owner].role == ROLE_DOOR) {
        parts = malloc(faces.count + 1);
        has_memory = parts && part_door(&faces, pieces, &shape, parts);
    }
    const uint32_t first_leaf = (uint32_t)self->leaves->count;
    for (int i = 0; has_memory && parts && i < 2 && !box_is_empty(shape.leaves[i]); i++) {
        has_memory = list_add(self->leaves, leaf_of(&shape, i, operation_of(self, owner)));
    }
    for (uint32_t i = first, done = 0; has_memory && parts && i != NONE; i = self->next[i]) {
        const uint32_t count = instance_faces(self->source, i);
        has_memory = part_instance(self, i, parts + done, first_leaf);
        self->merged->runs = self->runs.at;
        done += count;
    }
    free(faces.at);
    free(pieces);
    free(parts);
    return has_memory;
}

// A door's parts are its own, unless they are named as doors themselves.
uint32_t *find_doors(const model *source)
{
    uint32_t *doors = list_of_none(source->elements.count);
    for (uint32_t i = 0; doors && i < source->elements.count; i++) {
        const element *which = &source->elements.at[i];
        const uint32_t outer = which->parent == NONE ? NONE : doors[which->parent];
        doors[i] = (which->role == ROLE_DOOR && outer == NONE) || is_named_as_door(source, which) ? i : outer;
    }
    return doors;
}

// Sets `firsts`, by element, and `next`.
static void chain_instances(const door_hanging *self, const uint32_t *doors, uint32_t *firsts)
{
    const model *source = self->source;
    for (size_t i = source->instances.count; i-- > 0;) {
        const instance *copy = &source->instances.at[i];
        const uint32_t door = doors[copy->element];
        if (door != NONE && (copy->role == ROLE_DOOR || copy->role == ROLE_SOLID) && copy->joint == NONE) {
            self->next[i] = firsts[door];
            firsts[door] = (uint32_t)i;
        }
    }
}

typedef struct {
    uint32_t element;
    rw_box box;
} boxed_element;

typedef LIST(boxed_element) boxed_list;

// Adds it to `doors` if it has a door's size, and otherwise to `others`.
static bool judge_named_door(const door_hanging *self, uint32_t owner, uint32_t first, boxed_list *doors,
                             boxed_list *others)
{
    loose_faces faces = {0};
    boxed_element judged = {owner, NO_BOX};
    bool has_memory = true;
    for (uint32_t i = first; has_memory && i != NONE; i = self->next[i]) {
        has_memory = add_instance_faces(self->source, self->merged, i, &faces);
        judged.box = box_union(judged.box, instance_bounds(self->source, self->merged, i));
    }
    boxed_list *list = has_door_size(measure_door(&faces).whole) ? doors : others;
    free(faces.at);
    return has_memory && list_add(list, judged);
}

static void add_chain(const door_hanging *self, uint32_t *from, uint32_t to)
{
    while (self->next[to] != NONE) {
        to = self->next[to];
    }
    self->next[to] = *from;
    *from = NONE;
}

// What is named as a door is one if it has the size. The rest, such as "Door_Handle", belongs to the door that it is
// on.
static bool settle_named_doors(const door_hanging *self, uint32_t *firsts)
{
    static const double HANDLE_REACH = 0.15;
    element *elements = self->source->elements.at;
    boxed_list doors = {0};
    boxed_list others = {0};
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < self->source->elements.count; i++) {
        has_memory =
            firsts[i] == NONE || elements[i].role == ROLE_DOOR || judge_named_door(self, i, firsts[i], &doors, &others);
    }
    for (const boxed_element *door = doors.at; door < list_end(&doors); door++) {
        elements[door->element].role = ROLE_DOOR;
        for (const boxed_element *piece = others.at; piece < list_end(&others); piece++) {
            if (firsts[piece->element] != NONE && box_holds(box_grown(door->box, HANDLE_REACH), piece->box)) {
                add_chain(self, &firsts[piece->element], firsts[door->element]);
            }
        }
    }
    free(doors.at);
    free(others.at);
    return has_memory;
}

bool hang_doors(model *source, geometry *merged, door_leaves *leaves)
{
    const size_t count = source->instances.count;
    door_hanging self = {source, merged, leaves, {merged->runs, count, count}, list_of_none(count), 0};
    uint32_t *doors = find_doors(source);
    uint32_t *firsts = list_of_none(source->elements.count);
    bool has_memory = self.next && doors && firsts;
    if (has_memory) {
        chain_instances(&self, doors, firsts);
        has_memory = settle_named_doors(&self, firsts);
    }
    for (uint32_t i = 0; has_memory && i < source->elements.count; i++) {
        has_memory = firsts[i] == NONE || hang_door(&self, i, firsts[i]);
    }
    free(self.next);
    free(doors);
    free(firsts);
    return has_memory;
}

transform leaf_motion(const door_leaf *leaf, double share)
{
    static const double SLIDE = 0.92; // of its width or height
    transform motion = IDENTITY;
    if (leaf->motion == DOOR_SWINGS) {
        return transform_about(leaf->hinge, v3_unit(v3_cross(leaf->across, leaf->through)), share * PI / 2);
    }
    motion.origin =
        v3_scale(leaf->motion == DOOR_SLIDES ? leaf->across : v3(0, -leaf->height, 0), -SLIDE * fabs(share));
    return motion;
}
