#include "properties.h"

typedef struct {
    char at[STEP_TEXT_SIZE];
    size_t size;
} value_text;

static void append(value_text *words, bytes more)
{
    if (words->size + more.size < sizeof words->at) {
        memcpy(words->at + words->size, more.at, more.size);
        words->size += more.size;
    }
}

// Numbers stay as the file writes them, and so in its units.
static bytes text_of(step_value value, char utf8[STEP_TEXT_SIZE])
{
    value = step_unwrap(value);
    if (!value || *value == STEP_QUOTE || *value == '$' || *value == '#') {
        return step_text(value, utf8);
    }
    if (step_is(value, ".T.") || step_is(value, ".F.")) {
        return bytes_of(value[1] == 'T' ? "true" : "false");
    }
    if (step_is(value, ".U.")) {
        return bytes_of("unknown");
    }
    const size_t length = strcspn(value, ",)");
    return (bytes){value, length > 0 && value[length - 1] == '.' ? length - 1 : length};
}

static void append_value(value_text *words, const char *separator, step_value value)
{
    char utf8[STEP_TEXT_SIZE];
    const bytes more = text_of(value, utf8);
    if (words->size > 0 && more.size > 0) {
        append(words, bytes_of(separator));
    }
    append(words, more);
}

static void read_value(entity which, value_text *words)
{
    const ifc_kind kind = kind_of(which);
    words->size = 0;
    if (kind == IFC_PROPERTY_SINGLE_VALUE) {
        append_value(words, "", attribute(which, 2));
    } else if (kind == IFC_PROPERTY_BOUNDED_VALUE) {
        append_value(words, "", attribute(which, 3));
        append_value(words, " to ", attribute(which, 2));
    } else if (kind == IFC_PROPERTY_ENUMERATED_VALUE || kind == IFC_PROPERTY_LIST_VALUE) {
        FOR_EACH_VALUE (item, attribute(which, 2)) {
            append_value(words, ", ", item);
        }
    } else if (is_named(which, "IFCQUANTITY")) {
        append_value(words, "", attribute(which, 3));
    }
}

static bool add_property(entity which, model_builder *builder)
{
    char name[STEP_TEXT_SIZE];
    value_text value;
    read_value(which, &value);
    property made;
    return builder_add_string(builder, step_text(attribute(which, 0), name), &made.name) &&
           builder_add_string(builder, (bytes){value.at, value.size}, &made.value) &&
           (list_add(&builder->draft.properties, made) || fail_memory(builder->out));
}

// The members of a complex property are listed in its place, to one level.
static bool add_properties(const ifc_file *file, step_value list, bool is_nested, model_builder *builder)
{
    FOR_EACH_VALUE (item, list) {
        entity which = entity_at(file, item);
        const bool is_complex =
            kind_of(which) == IFC_COMPLEX_PROPERTY || kind_of(which) == IFC_PHYSICAL_COMPLEX_QUANTITY;
        step_value members =
            is_complex && !is_nested ? attribute(which, kind_of(which) == IFC_COMPLEX_PROPERTY ? 3 : 2) : NULL;
        if (which && !(members ? add_properties(file, members, true, builder) : add_property(which, builder))) {
            return false;
        }
    }
    return true;
}

static bool use_set(const ifc_file *file, entity set, model_builder *builder, uint32_t *added)
{
    model *draft = &builder->draft;
    if (kind_of(set) != IFC_PROPERTY_SET && kind_of(set) != IFC_ELEMENT_QUANTITY) {
        return true;
    }
    uint32_t *number = &added[number_of(file, set)];
    if (*number == NONE) {
        char name[STEP_TEXT_SIZE];
        property_set made = {.first = (uint32_t)draft->properties.count};
        if (!builder_add_string(builder, step_text(attribute(set, 2), name), &made.name) ||
            !add_properties(file, attribute(set, kind_of(set) == IFC_PROPERTY_SET ? 4 : 5), false, builder)) {
            return false;
        }
        made.count = (uint32_t)draft->properties.count - made.first;
        *number = (uint32_t)draft->property_sets.count;
        if (!list_add(&draft->property_sets, made)) {
            return fail_memory(builder->out);
        }
    }
    list_last(&draft->elements)->use_count++;
    return list_add(&draft->set_uses, *number) || fail_memory(builder->out);
}

bool add_property_sets(const ifc_file *file, entity product, model_builder *builder, uint32_t *added)
{
    enum { TYPE_SETS = 5 };
    list_last(&builder->draft.elements)->first_use = (uint32_t)builder->draft.set_uses.count;
    bool is_added = true;
    uint32_t link = first_link(file, product);
    for (entity set; is_added && (set = next_linked(file, LINK_PROPERTIES, &link));) {
        is_added = use_set(file, set, builder, added);
    }
    FOR_EACH_VALUE (item, attribute(linked(file, product, LINK_TYPE), TYPE_SETS)) {
        is_added = is_added && use_set(file, entity_at(file, item), builder, added);
    }
    return is_added;
}
