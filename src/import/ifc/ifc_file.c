#include "ifc_file.h"

// A relation links each entity of one attribute to each of another. SELF stands for the entity that states it.
enum { SELF = 255 };

static const struct {
    ifc_kind stated_by;
    uint8_t from, to;
    link_kind kind;
} RELATIONS[] = {
    {IFC_REL_AGGREGATES, 5, 4, LINK_WHOLE},
    {IFC_REL_AGGREGATES, 4, 5, LINK_PART},
    {IFC_REL_NESTS, 5, 4, LINK_NEST},
    {IFC_REL_CONTAINED_IN_SPATIAL_STRUCTURE, 4, 5, LINK_CONTAINER},
    {IFC_REL_VOIDS_ELEMENT, 4, 5, LINK_OPENING},
    {IFC_REL_VOIDS_ELEMENT, 5, 4, LINK_HOST},
    {IFC_REL_FILLS_ELEMENT, 5, 4, LINK_FILLED},
    {IFC_REL_DEFINES_BY_TYPE, 4, 5, LINK_TYPE},
    {IFC_REL_DEFINES_BY_PROPERTIES, 4, 5, LINK_PROPERTIES},
    {IFC_REL_ASSOCIATES_MATERIAL, 4, 5, LINK_MATERIAL},
    {IFC_STYLED_ITEM, 0, SELF, LINK_STYLE},
    {IFC_MATERIAL_DEFINITION_REPRESENTATION, 3, SELF, LINK_STYLE},
    {IFC_INDEXED_COLOUR_MAP, 0, SELF, LINK_COLOURS},
};

// `from` is one entity or a list of them.
static bool add_links(ifc_file *file, step_value from, entity to, link_kind kind)
{
    const bool is_list = from && *from == '(';
    for (step_value item = is_list ? step_first(from) : from; item && to; item = is_list ? step_next(item) : NULL) {
        entity source = entity_at(file, item);
        if (!source) {
            continue;
        }
        uint32_t *first = &file->first_links[number_of(file, source)];
        if (!list_add(&file->links, (ifc_link){kind, number_of(file, to), *first})) {
            return false;
        }
        *first = (uint32_t)file->links.count - 1;
    }
    return true;
}

static bool add_relation(ifc_file *file, entity stating, size_t which)
{
    enum { MAX_TARGETS = 100 };
    step_value from = attribute(stating, RELATIONS[which].from);
    if (RELATIONS[which].to == SELF) {
        return add_links(file, from, stating, RELATIONS[which].kind);
    }
    // Only property sets and parts come as a list at this end.
    step_value to = step_unwrap(attribute(stating, RELATIONS[which].to));
    bool added = add_links(file, from, entity_at(file, to), RELATIONS[which].kind);
    to = step_first(to);
    for (int i = 0; added && to && i < MAX_TARGETS; i++, to = step_next(to)) {
        added = add_links(file, from, entity_at(file, to), RELATIONS[which].kind);
    }
    return added;
}

// Last first, so that each chain of links is in the file's order.
static bool link_entities(ifc_file *file)
{
    enum { FIRST_AXES = 7, LAST_AXES = 9 };
    bool is_relation[IFC_FIRST_PRODUCT] = {false};
    for (size_t i = 0; i < COUNT_OF(RELATIONS); i++) {
        is_relation[RELATIONS[i].stated_by] = true;
    }
    file->first_links = list_of_none(file->step.entities.count);
    bool added = file->first_links != NULL;
    for (size_t number = file->step.entities.count; added && number-- > 0;) {
        entity stating = &file->step.entities.at[number];
        for (size_t i = 0; added && is_relation[kind_of(stating)] && i < COUNT_OF(RELATIONS); i++) {
            added = RELATIONS[i].stated_by != kind_of(stating) || add_relation(file, stating, i);
        }
        const bool is_grid = stating->kind >= IFC_FIRST_PRODUCT && bytes_equal(step_name(stating), "IFCGRID");
        for (size_t axes = FIRST_AXES; added && is_grid && axes <= LAST_AXES; axes++) {
            added = add_links(file, attribute(stating, axes), stating, LINK_GRID);
        }
    }
    return added;
}

entity next_linked(const ifc_file *file, link_kind kind, uint32_t *link)
{
    while (*link != NONE) {
        const ifc_link *next = &file->links.at[*link];
        *link = next->next;
        if (next->kind == kind) {
            return &file->step.entities.at[next->to];
        }
    }
    return NULL;
}

static double prefix_factor(step_value prefix)
{
    static const struct {
        const char *name;
        double factor;
    } PREFIXES[] = {{".EXA.", 1e18},  {".PETA.", 1e15},  {".TERA.", 1e12},   {".GIGA.", 1e9},
                    {".MEGA.", 1e6},  {".KILO.", 1e3},   {".HECTO.", 1e2},   {".DECA.", 10},
                    {".DECI.", 0.1},  {".CENTI.", 0.01}, {".MILLI.", 1e-3},  {".MICRO.", 1e-6},
                    {".NANO.", 1e-9}, {".PICO.", 1e-12}, {".FEMTO.", 1e-15}, {".ATTO.", 1e-18}};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (step_is(prefix, PREFIXES[i].name)) {
            return PREFIXES[i].factor;
        }
    }
    return 1;
}

// In the SI unit, through any conversions: a foot may be 12 inches of 25.4 mm. Zero if it does not lead there.
static double size_of_unit(const ifc_file *file, entity unit)
{
    enum { MAX_CONVERSIONS = 8 };
    double size = 1;
    for (int i = 0; i < MAX_CONVERSIONS && is_named(unit, "IFCCONVERSIONBASEDUNIT"); i++) {
        entity measure = child_of(file, unit, 3);
        size *= step_number(attribute(measure, 0), 0);
        unit = child_of(file, measure, 1);
    }
    return kind_of(unit) == IFC_SI_UNIT ? size * prefix_factor(attribute(unit, 2)) : 0;
}

static entity first_of_kind(const ifc_file *file, ifc_kind kind)
{
    for (size_t i = 0; i < file->step.entities.count; i++) {
        if (file->step.entities.at[i].kind == kind) {
            return &file->step.entities.at[i];
        }
    }
    return NULL;
}

static bool read_units(ifc_file *file, report *out)
{
    entity units = child_of(file, first_of_kind(file, IFC_PROJECT), 8);
    file->radians = 1;
    FOR_EACH_VALUE (item, attribute(units ? units : first_of_kind(file, IFC_UNIT_ASSIGNMENT), 0)) {
        entity unit = entity_at(file, item);
        const bool is_length = step_is(attribute(unit, 1), ".LENGTHUNIT.");
        const double size = size_of_unit(file, unit);
        if (!is_length && !step_is(attribute(unit, 1), ".PLANEANGLEUNIT.")) {
            continue;
        }
        if (size < 1e-9 || size > 1e9) {
            return fail(out, "its unit of %s, #%llu, has no believable size; export it again",
                        is_length ? "length" : "angle", (unsigned long long)unit->id);
        }
        if (is_length) {
            file->metres = size;
        } else {
            file->radians = size;
        }
    }
    return true;
}

bool ifc_open(bytes content, report *out, ifc_file *file)
{
    *file = (ifc_file){0};
    name_index kinds = {0};
    const bool is_open = index_kinds(&kinds) ? step_open(content, &kinds, out, &file->step) : fail_memory(out);
    index_free(&kinds);
    return is_open && (link_entities(file) || fail_memory(out)) && read_units(file, out);
}

void ifc_close(ifc_file *file)
{
    step_close(&file->step);
    free(file->first_links);
    free(file->links.at);
}
