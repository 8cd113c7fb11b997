#include "conventions.h"
#include "base/names.h"
#include "base/path.h"
#include "base/text.h"
#include <stdio.h>

typedef struct {
    const char *word;
    element_role role;
} rule;

// After "-", "_" or "$". Godot's other suffixes, such as "col", leave a mesh both seen and solid.
static const rule SUFFIXES[] = {{"noimp", ROLE_LEFT_OUT},
                                {"navmesh", ROLE_LEFT_OUT},
                                {"occonly", ROLE_LEFT_OUT},
                                {"colonly", ROLE_UNSEEN},
                                {"convcolonly", ROLE_UNSEEN}};
static const char *const COLLISION_PREFIXES[] = {"UCX_", "UBX_", "USP_", "UCP_"};
static const rule TOOL_TEXTURES[] = {{"clip", ROLE_UNSEEN},
                                     {"playerclip", ROLE_UNSEEN},
                                     {"player_clip", ROLE_UNSEEN},
                                     {"full_clip", ROLE_UNSEEN},
                                     {"skip", ROLE_UNSEEN},
                                     {"nodraw", ROLE_UNSEEN},
                                     {"caulk", ROLE_UNSEEN},
                                     {"trigger", ROLE_LEFT_OUT},
                                     {"aaatrigger", ROLE_LEFT_OUT},
                                     {"hint", ROLE_LEFT_OUT},
                                     {"hintskip", ROLE_LEFT_OUT},
                                     {"origin", ROLE_LEFT_OUT},
                                     {"areaportal", ROLE_LEFT_OUT},
                                     {"monsterclip", ROLE_LEFT_OUT},
                                     {"weapclip", ROLE_LEFT_OUT},
                                     {"botclip", ROLE_LEFT_OUT},
                                     {"nodrawnonsolid", ROLE_LEFT_OUT}};
static const char *const STARTS[] = {"playerstart", "playerspawn",   "spawn",           "spawnpoint",
                                     "startpoint",  "startposition", "infoplayerstart", "infoplayerdeathmatch"};
static const char *const SKIES[] = {"sky", "skybox", "skydome", "skysphere"};
static const char *const WATERS[] = {"water", "sea", "ocean", "lake", "river", "pond"};
static const char *const PLANTS[] = {"grass", "foliage", "weeds", "fern", "flowers"};

// Without the ".001" that Blender gives a copy.
static bytes without_copy_number(bytes name)
{
    size_t size = name.size;
    while (size > 0 && is_digit(name.at[size - 1])) {
        size--;
    }
    return size > 0 && size < name.size && name.at[size - 1] == '.' ? (bytes){name.at, size - 1} : name;
}

bool names_a_start(bytes node_name)
{
    return spells_one_of(node_name, STARTS, COUNT_OF(STARTS));
}

static element_role role_by_name(bytes name)
{
    name = without_copy_number(name);
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        const size_t length = strlen(SUFFIXES[i].word);
        if (name.size > length && strchr("-_$", name.at[name.size - length - 1]) &&
            word_is((bytes){name.at + name.size - length, length}, SUFFIXES[i].word)) {
            return SUFFIXES[i].role;
        }
    }
    for (size_t i = 0; i < COUNT_OF(COLLISION_PREFIXES); i++) {
        if (bytes_start_with(name, COLLISION_PREFIXES[i])) {
            return ROLE_UNSEEN;
        }
    }
    if (spells_one_of(name, SKIES, COUNT_OF(SKIES))) {
        return ROLE_SCENERY;
    }
    return ROLE_SOLID;
}

static element_role role_by_material(const char *path, bool is_brush_map)
{
    const bytes name = without_copy_number(bytes_of(path_base_name(path)));
    for (size_t i = 0; i < COUNT_OF(TOOL_TEXTURES); i++) {
        if (word_is(name, TOOL_TEXTURES[i].word)) {
            return TOOL_TEXTURES[i].role;
        }
    }
    // A map's sky is a wall that shows the sky. Its liquids begin with a sign.
    if (is_brush_map && name.size >= 3 && (word_is((bytes){name.at, 3}, "sky") || strstr(path, "skies/"))) {
        return ROLE_UNSEEN;
    }
    return is_brush_map && name.size > 0 && strchr("*#!", name.at[0]) ? ROLE_SCENERY : ROLE_SOLID;
}

static void change_role(instance *copy, element_role role, conventions *applied)
{
    if (copy->role == ROLE_SOLID) {
        copy->role = role;
        applied->left_out += role == ROLE_LEFT_OUT ? 1 : 0;
        applied->unseen += role == ROLE_UNSEEN ? 1 : 0;
        applied->scenery += role == ROLE_SCENERY ? 1 : 0;
    }
}

static bytes name_of(const model *draft, size_t element_number)
{
    return bytes_of(model_string(draft, draft->elements.at[element_number].name));
}

// "UCX_Crate" and "UCX_Crate_00" are solid in place of "Crate".
static bool note_replaced(bytes name, name_index *replaced)
{
    if (name.size < 5 || name.at[0] != 'U' || name.at[3] != '_' || role_by_name(name) != ROLE_UNSEEN) {
        return true;
    }
    const bytes whole = {name.at + 4, name.size - 4};
    bytes stem = whole;
    while (stem.size > 1 && is_digit(stem.at[stem.size - 1])) {
        stem.size--;
    }
    const bool is_numbered = stem.size < whole.size && stem.at[stem.size - 1] == '_';
    return index_set(replaced, whole, 0) && (!is_numbered || index_set(replaced, (bytes){stem.at, stem.size - 1}, 0));
}

bool apply_named_conventions(model_builder *builder, conventions *applied)
{
    model *draft = &builder->draft;
    name_index replaced = {0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < draft->elements.count; i++) {
        const bytes name = name_of(draft, i);
        applied->is_brush_map |= bytes_start_with(name, "entity") && bytes_contain(name, "_brush");
        has_memory = note_replaced(name, &replaced);
    }
    for (size_t i = 0; i < draft->elements.count; i++) {
        element *which = &draft->elements.at[i];
        const bool is_in_left_out = which->parent != NONE && draft->elements.at[which->parent].role == ROLE_LEFT_OUT;
        which->role = is_in_left_out ? ROLE_LEFT_OUT : role_by_name(name_of(draft, i));
        if (which->role == ROLE_SOLID && index_find(&replaced, name_of(draft, i)) != NONE) {
            which->role = ROLE_SCENERY;
        }
    }
    for (instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        const uint32_t surface = draft->meshes.at[copy->mesh].material;
        change_role(copy, draft->elements.at[copy->element].role, applied);
        if (surface != NONE) {
            change_role(copy,
                        role_by_material(model_string(draft, draft->materials.at[surface].name), applied->is_brush_map),
                        applied);
        }
    }
    index_free(&replaced);
    return has_memory || fail_memory(builder->out);
}

static bool is_called(const model *draft, const instance *copy, const char *const *words, size_t count)
{
    const uint32_t surface = draft->meshes.at[copy->mesh].material;
    return has_word(name_of(draft, copy->element), words, count) ||
           (surface != NONE &&
            has_word(bytes_of(model_string(draft, draft->materials.at[surface].name)), words, count));
}

typedef struct {
    double area, level_area, tallest_face; // in metres
} shape_facts;

static shape_facts measure(const model_builder *builder, const instance *copy, reading units)
{
    enum { SAMPLES = 64 };
    const size_t count = builder->draft.meshes.at[copy->mesh].triangle_count;
    const transform to_metres = reading_transform(units);
    shape_facts facts = {0};
    for (size_t face = 0; face < count; face += 1 + count / SAMPLES) {
        rw_vec3 corners[3];
        builder_corners(builder, copy, face, corners);
        for (int i = 0; i < 3; i++) {
            corners[i] = transform_direction(&to_metres, corners[i]);
        }
        const rw_box box = box_round(corners);
        facts.area += v3_length(area_normal(corners)) / 2;
        facts.level_area += fabs(area_normal(corners).y) / 2;
        facts.tallest_face = greater(facts.tallest_face, box.max.y - box.min.y);
    }
    return facts;
}

// In metres with Y up, of all that lies within each start. `starts` is by element: the start that it lies within.
static void measure_starts(const model_builder *builder, reading units, const uint32_t *starts, rw_box *boxes)
{
    const model *draft = &builder->draft;
    const transform to_metres = reading_transform(units);
    for (size_t i = 0; i < draft->elements.count; i++) {
        boxes[i] = NO_BOX;
    }
    for (const instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        const uint32_t start = starts[copy->element];
        for (size_t face = 0; start != NONE && face < draft->meshes.at[copy->mesh].triangle_count; face++) {
            rw_vec3 corners[3];
            builder_corners(builder, copy, face, corners);
            boxes[start] = box_union(boxes[start], transform_box(&to_metres, box_round(corners)));
        }
    }
}

// What shows a start in an editor is about as large as a person. A room may be called "Spawn" too.
static bool is_marker(rw_box box)
{
    static const double MAX_DIAGONAL_ON_PLAN = 2.1;
    static const double MAX_HEIGHT = 3;
    const rw_vec3 size = v3_sub(box.max, box.min);
    return box_is_empty(box) || (v3_within(v3_horizontal(size), MAX_DIAGONAL_ON_PLAN) && size.y < MAX_HEIGHT);
}

// In a format with no nodes, the foot of the marker is the start.
static void start_at_marker(model_builder *builder, reading units, rw_box marker)
{
    const transform to_metres = reading_transform(units);
    const rw_vec3 middle = v3_between(marker.min, marker.max, 0.5);
    builder->declared.has_start = true;
    builder->declared.start = transform_inverse(&to_metres);
    builder->declared.start.origin = transform_point(&builder->declared.start, v3(middle.x, marker.min.y, middle.z));
}

static bool leave_out_markers(model_builder *builder, reading units, conventions *applied)
{
    model *draft = &builder->draft;
    uint32_t *starts = list_of_none(draft->elements.count);
    rw_box *boxes = calloc(draft->elements.count + 1, sizeof *boxes);
    const bool has_memory = starts && boxes;
    for (uint32_t i = 0; has_memory && i < draft->elements.count; i++) {
        const uint32_t parent = draft->elements.at[i].parent;
        const uint32_t outer = parent == NONE ? NONE : starts[parent];
        starts[i] = names_a_start(without_copy_number(name_of(draft, i))) ? i : outer;
    }
    if (has_memory) {
        measure_starts(builder, units, starts, boxes);
    }
    for (size_t i = 0; has_memory && i < draft->elements.count; i++) {
        if (starts[i] != NONE && is_marker(boxes[starts[i]])) {
            draft->elements.at[i].role = ROLE_LEFT_OUT;
            if (!builder->declared.has_start && !box_is_empty(boxes[starts[i]])) {
                start_at_marker(builder, units, boxes[starts[i]]);
            }
        }
    }
    for (instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        if (draft->elements.at[copy->element].role == ROLE_LEFT_OUT) {
            change_role(copy, ROLE_LEFT_OUT, applied);
        }
    }
    free(starts);
    free(boxes);
    return has_memory || fail_memory(builder->out);
}

bool apply_shaped_conventions(model_builder *builder, reading units, conventions *applied)
{
    // A water heater is not level, and neither is a lawn upright.
    static const double LEVEL = 0.97;
    static const double UPRIGHT = 0.5;
    static const double TALLEST_PLANT = 2;
    static const char *const BEDS[] = {"bed",   "floor", "bottom", "bank", "tile",
                                       "tiles", "deck",  "house",  "path", "road"};
    const model *draft = &builder->draft;
    for (instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        const bool is_water =
            is_called(draft, copy, WATERS, COUNT_OF(WATERS)) && !is_called(draft, copy, BEDS, COUNT_OF(BEDS));
        const uint32_t surface = draft->meshes.at[copy->mesh].material;
        const material look = surface == NONE ? default_material() : draft->materials.at[surface];
        const bool is_card = surface != NONE && look.alpha != ALPHA_OPAQUE &&
                             (look.image[SLOT_BASE] != NONE || look.alpha != ALPHA_AUTO) &&
                             is_called(draft, copy, PLANTS, COUNT_OF(PLANTS));
        const shape_facts facts = is_water || is_card ? measure(builder, copy, units) : (shape_facts){0};
        if ((is_water && facts.level_area > LEVEL * facts.area) ||
            (is_card && facts.level_area < UPRIGHT * facts.area && facts.tallest_face < TALLEST_PLANT &&
             !applied->is_brush_map)) {
            change_role(copy, ROLE_SCENERY, applied);
        }
    }
    return leave_out_markers(builder, units, applied);
}

void say_conventions(const model_builder *builder, reading units, const conventions *applied)
{
    const struct {
        size_t count;
        const char *what;
    } parts[] = {{applied->left_out, "left out"},
                 {applied->unseen, "solid but unseen"},
                 {applied->scenery, "seen but not solid"}};
    char line[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].count > 0) {
            snprintf(line + strlen(line), sizeof line - strlen(line), ", %zu mesh%s %s", parts[i].count,
                     parts[i].count == 1 ? "" : "es", parts[i].what);
        }
    }
    snprintf(line + strlen(line), sizeof line - strlen(line), "%s%s",
             builder->declared.has_start ? ", the start node" : "",
             units.scale == QUAKE_UNIT ? ", Quake's step height of 0.5625 m" : "");
    if (line[0]) {
        note(builder->out, "by the conventions of game levels:%s", line + 1);
    }
}
