#include "products.h"
#include "properties.h"
#include "shaper.h"
#include "styles.h"

#include <stdio.h>

enum { LONG_NAME = 7, PROXY_TYPE = 8 };

static bool is_class(entity product, const char *name)
{
    return product && bytes_equal(step_name(product), name);
}

// One of a class that the schemas do not have is known by its shape.
static bool is_product(const ifc_file *file, entity which)
{
    return which && (which->kind >= IFC_FIRST_PRODUCT ||
                     (which->kind == IFC_OTHER && which->values[1] == STEP_QUOTE &&
                      kind_of(child_of(file, which, PRODUCT_SHAPE)) == IFC_PRODUCT_DEFINITION_SHAPE));
}

bool is_element(const ifc_file *file, entity which)
{
    return is_product(file, which) && !is_named(which, "IFCOPENING") && !linked(file, which, LINK_HOST);
}

static element_role role_of(entity product, const element *parent)
{
    static const char *const ABSTRACT[] = {
        "IFCANNOTATION", "IFCBUILDING", "IFCBUILDINGSTOREY", "IFCDISTRIBUTIONPORT", "IFCEXTERNALSPATIALELEMENT",
        "IFCGRID",       "IFCREFERENT", "IFCSPATIALZONE",    "IFCVIRTUALELEMENT",   "IFCVOIDINGFEATURE"};
    if (is_class(product, "IFCSPACE")) {
        return ROLE_ROOM;
    }
    for (size_t i = 0; i < COUNT_OF(ABSTRACT); i++) {
        if (is_class(product, ABSTRACT[i])) {
            return ROLE_ABSTRACT;
        }
    }
    const bool is_clearance =
        is_class(product, "IFCBUILDINGELEMENTPROXY") && step_is(attribute(product, PROXY_TYPE), ".PROVISIONFOR");
    if (is_clearance || is_named(product, "IFCSTRUCTURAL")) {
        return ROLE_ABSTRACT;
    }
    return is_named(product, "IFCDOOR") || (parent && parent->role == ROLE_DOOR) ? ROLE_DOOR : ROLE_SOLID;
}

// A door that is in no storey is at least in its wall.
static entity parent_of(const ifc_file *file, entity product)
{
    entity choices[] = {linked(file, product, LINK_WHOLE), linked(file, product, LINK_CONTAINER),
                        linked(file, product, LINK_NEST), linked(file, linked(file, product, LINK_FILLED), LINK_HOST)};
    for (size_t i = 0; i < sizeof choices / sizeof(entity); i++) {
        if (is_element(file, choices[i])) {
            return choices[i];
        }
    }
    return NULL;
}

// A room's Name is its number, and what it is called is its LongName. It goes by both, and answers to each.
static bool add_named(entity product, uint32_t parent, model_builder *builder, uint32_t *number)
{
    char name[2 * STEP_TEXT_SIZE];
    char long_name[STEP_TEXT_SIZE] = "";
    const bytes own = step_text(attribute(product, PRODUCT_NAME), name);
    if (is_class(product, "IFCSPACE") || (own.size == 0 && is_class(product, "IFCBUILDINGSTOREY"))) {
        step_text(attribute(product, LONG_NAME), long_name);
    }
    if (!long_name[0] || strcmp(name, long_name) == 0) {
        return builder_add_element(builder, own, parent, number);
    }
    snprintf(name + own.size, sizeof name - own.size, own.size > 0 ? " %s" : "%s", long_name);
    return builder_add_element(builder, bytes_of(name), parent, number) && builder_add_alias(builder, *number, own) &&
           builder_add_alias(builder, *number, bytes_of(long_name));
}

static bool describe(const ifc_file *file, entity product, model_builder *builder, element *made)
{
    char words[STEP_TEXT_SIZE] = "Ifc";
    bytes class_name = step_name(product);
    if (product->kind >= IFC_FIRST_PRODUCT) {
        const char *spelled = product_class(product->kind);
        memcpy(words + strlen(words), spelled, strlen(spelled) + 1);
        class_name = bytes_of(words);
    }
    entity type = linked(file, product, LINK_TYPE);
    step_value type_name = type ? attribute(type, PRODUCT_NAME) : attribute(product, PRODUCT_OBJECT_TYPE);
    return builder_add_string(builder, class_name, &made->class_name) &&
           builder_add_string(builder, step_text(attribute(product, PRODUCT_ID), words), &made->id) &&
           builder_add_string(builder, step_text(type_name, words), &made->type_name);
}

static void add_material_alias(void *context, entity found)
{
    model_builder *builder = context;
    char name[STEP_TEXT_SIZE];
    builder_add_alias(builder, (uint32_t)builder->draft.elements.count - 1, step_text(attribute(found, 0), name));
}

static bool add_storey(const ifc_file *file, entity product, model_builder *builder, uint32_t number)
{
    shaper placer = shaper_for(file);
    transform where;
    read_placement(&placer, child_of(file, product, PRODUCT_PLACEMENT), &where);
    builder->draft.elements.at[number].storey = number;
    return list_add(&builder->draft.storeys, (storey){number, where.origin}) || fail_memory(builder->out);
}

static const char *operation_of(entity door)
{
    static const char *const KINDS[] = {".SINGLE_SWING", ".DOUBLE_",   ".SLIDING", ".FOLDING",
                                        ".SWING_FIXED",  ".ROLLINGUP", ".LIFTING"};
    // Its place differs from one schema to the next.
    FOR_EACH_VALUE (value, door ? door->values : NULL) {
        for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
            if (step_is(value, KINDS[i])) {
                return value;
            }
        }
    }
    return NULL;
}

// A door opens towards its own +Y, and left and right are as seen looking that way.
static bool add_operation(const ifc_file *file, entity door, model_builder *builder, uint32_t number)
{
    const char *value = operation_of(door) ? operation_of(door) : operation_of(linked(file, door, LINK_TYPE));
    if (!value) {
        return true;
    }
    const bytes name = {value + 1, strcspn(value + 1, ".")};
    shaper placer = shaper_for(file);
    transform where;
    read_placement(&placer, child_of(file, door, PRODUCT_PLACEMENT), &where);
    door_operation added = {
        number, DOOR_SWINGS, {0, 0, 0}, bytes_contain(name, "DOUBLE_SWING") ? v3(0, 0, 0) : where.y};
    if (bytes_contain(name, "SLIDING") || bytes_contain(name, "FOLDING")) {
        added.motion = DOOR_SLIDES;
    } else if (!bytes_contain(name, "SWING")) {
        added.motion = DOOR_LIFTS;
    }
    if (!bytes_start_with(name, "DOUBLE_DOOR")) {
        added.side = v3_scale(where.x, (bytes_contain(name, "RIGHT") ? 1 : 0) - (bytes_contain(name, "LEFT") ? 1 : 0));
    }
    return list_add(&builder->draft.operations, added) || fail_memory(builder->out);
}

static bool add_within(const ifc_file *file, entity product, uint32_t parent, model_builder *builder, uint32_t *added)
{
    uint32_t *number = &added[number_of(file, product)];
    if (!add_named(product, parent, builder, number)) {
        return false;
    }
    element *made = list_last(&builder->draft.elements);
    made->role = role_of(product, parent == NONE ? NULL : &builder->draft.elements.at[parent]);
    visit_materials(file, product, add_material_alias, builder);
    return describe(file, product, builder, made) && add_property_sets(file, product, builder, added) &&
           (!is_class(product, "IFCBUILDINGSTOREY") || add_storey(file, product, builder, *number)) &&
           (!is_named(product, "IFCDOOR") || add_operation(file, product, builder, *number)) && !builder->out->error[0];
}

bool fail_cycle(report *out, entity which)
{
    return fail(
        out, "#%llu, an %.*s, refers back to itself or is nested over %d deep; the file is damaged, so export it again",
        (unsigned long long)which->id, (int)which->name_length, step_name(which).at, MAX_NESTING);
}

bool add_element(const ifc_file *file, entity product, model_builder *builder, uint32_t *added)
{
    entity missing[MAX_NESTING];
    size_t count = 0;
    entity outer = product;
    for (; outer && added[number_of(file, outer)] == NONE; outer = parent_of(file, outer)) {
        if (count == MAX_NESTING) {
            return fail_cycle(builder->out, outer);
        }
        missing[count++] = outer;
    }
    for (; count > 0; outer = missing[--count]) {
        if (!add_within(file, missing[count - 1], outer ? added[number_of(file, outer)] : NONE, builder, added)) {
            return false;
        }
    }
    return true;
}
