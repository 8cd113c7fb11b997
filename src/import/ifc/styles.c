#include "styles.h"

// With this bit a paint has 7 bits of opacity and 8 of each colour. Without, it is a style's number plus FIRST_STYLE.
#define PLAIN_COLOUR 0x80000000u
enum { FIRST_STYLE = GLASS_PAINT + 1, FULL_OPACITY = 127 };

static entity shading_of(const ifc_file *file, entity style)
{
    FOR_EACH_VALUE (item, kind_of(style) == IFC_SURFACE_STYLE ? attribute(style, 2) : NULL) {
        entity part = entity_at(file, item);
        if (kind_of(part) == IFC_SURFACE_STYLE_SHADING || kind_of(part) == IFC_SURFACE_STYLE_RENDERING) {
            return part;
        }
    }
    return NULL;
}

static uint32_t paint_among(const ifc_file *file, step_value styles)
{
    FOR_EACH_VALUE (item, styles) {
        entity style = entity_at(file, item);
        if (shading_of(file, style)) {
            return FIRST_STYLE + number_of(file, style);
        }
    }
    return NO_PAINT;
}

// IFC2x3 wraps the styles in assignments.
static uint32_t paint_of_styled_item(const ifc_file *file, entity styled)
{
    uint32_t paint = paint_among(file, attribute(styled, 1));
    for (step_value item = step_first(attribute(styled, 1)); item && paint == NO_PAINT; item = step_next(item)) {
        entity assignment = entity_at(file, item);
        paint = paint_among(file,
                            kind_of(assignment) == IFC_PRESENTATION_STYLE_ASSIGNMENT ? attribute(assignment, 0) : NULL);
    }
    return paint;
}

uint32_t paint_of_item(const ifc_file *file, entity item, uint32_t outer)
{
    uint32_t link = first_link(file, item);
    for (entity styled; (styled = next_linked(file, LINK_STYLE, &link));) {
        const uint32_t paint = paint_of_styled_item(file, styled);
        if (paint != NO_PAINT) {
            return paint;
        }
    }
    return outer;
}

typedef struct {
    const ifc_file *file;
    void (*visit)(void *context, entity found);
    void *context;
    int entities_left; // so that a set that holds itself comes to an end
} material_search;

// The attribute of a usage, set, layer, constituent or profile that leads on towards materials.
static step_value contents_of(entity holder)
{
    switch (kind_of(holder)) {
    case IFC_MATERIAL_LIST:
    case IFC_MATERIAL_LAYER:
    case IFC_MATERIAL_LAYER_WITH_OFFSETS:
    case IFC_MATERIAL_LAYER_SET:
    case IFC_MATERIAL_LAYER_SET_USAGE:
    case IFC_MATERIAL_PROFILE_SET_USAGE:
    case IFC_MATERIAL_PROFILE_SET_USAGE_TAPERING:
        return attribute(holder, 0);
    case IFC_MATERIAL_CONSTITUENT:
    case IFC_MATERIAL_CONSTITUENT_SET:
    case IFC_MATERIAL_PROFILE:
    case IFC_MATERIAL_PROFILE_WITH_OFFSETS:
    case IFC_MATERIAL_PROFILE_SET:
        return attribute(holder, 2);
    default:
        return NULL;
    }
}

static void search_materials(material_search *search, entity holder)
{
    if (!holder || search->entities_left-- <= 0) {
        return;
    }
    if (kind_of(holder) == IFC_MATERIAL) {
        search->visit(search->context, holder);
    }
    search_materials(search, entity_at(search->file, contents_of(holder)));
    for (step_value item = step_first(contents_of(holder)); item && search->entities_left > 0; item = step_next(item)) {
        search_materials(search, entity_at(search->file, item));
    }
}

void visit_materials(const ifc_file *file, entity product, void (*visit)(void *context, entity found), void *context)
{
    entity own = linked(file, product, LINK_MATERIAL);
    search_materials(&(material_search){file, visit, context, 200},
                     own ? own : linked(file, linked(file, product, LINK_TYPE), LINK_MATERIAL));
}

typedef struct {
    const ifc_file *file;
    uint32_t paint;
} paint_search;

static void try_material(void *context, entity found)
{
    paint_search *search = context;
    FOR_EACH_VALUE (representation, attribute(linked(search->file, found, LINK_STYLE), 2)) {
        FOR_EACH_VALUE (styled, attribute(entity_at(search->file, representation), 3)) {
            if (search->paint == NO_PAINT) {
                search->paint = paint_of_styled_item(search->file, entity_at(search->file, styled));
            }
        }
    }
}

uint32_t paint_of_product(const ifc_file *file, entity product)
{
    paint_search search = {file, NO_PAINT};
    visit_materials(file, product, try_material, &search);
    // A window that nothing colours must not be boarded up.
    return search.paint == NO_PAINT && is_named(product, "IFCWINDOW") ? GLASS_PAINT : search.paint;
}

static uint32_t in_steps(double share, uint32_t most)
{
    return (uint32_t)(clamped(share, 0, 1) * most + 0.5);
}

bool face_colours_read(const ifc_file *file, entity face_set, face_colours *colours)
{
    enum { OPACITY = 1, COLOURS, NUMBERS };
    entity map = linked(file, face_set, LINK_COLOURS);
    *colours = (face_colours){.next = step_first(attribute(map, NUMBERS))};
    const uint32_t opacity = in_steps(step_number(attribute(map, OPACITY), 1), FULL_OPACITY);
    FOR_EACH_VALUE (item, attribute(child_of(file, map, COLOURS), 0)) {
        double rgb[3] = {0};
        step_numbers(item, rgb, 3);
        if (!list_add(&colours->paints, PLAIN_COLOUR | opacity << 24 | in_steps(rgb[0], 255) << 16 |
                                            in_steps(rgb[1], 255) << 8 | in_steps(rgb[2], 255))) {
            return false;
        }
    }
    return true;
}

uint32_t face_colours_next(face_colours *colours, uint32_t outer)
{
    const double number = step_number(colours->next, 0);
    colours->next = step_next(colours->next);
    return within(number, 1, (double)colours->paints.count) ? colours->paints.at[(size_t)number - 1] : outer;
}

// The programs that write IFC show these numbers as they are, which makes them sRGB.
static material material_of_style(const ifc_file *file, entity style)
{
    enum { COLOUR, TRANSPARENCY, DIFFUSE };
    // Glass that is called wholly clear would be an unseen wall.
    static const double LEAST_OPACITY = 0.1;
    entity shading = shading_of(file, style);
    entity colour = child_of(file, shading, COLOUR);
    // A diffuse colour is usually only a factor for the surface's.
    if (kind_of(colour) != IFC_COLOUR_RGB) {
        colour = child_of(file, shading, DIFFUSE);
    }
    material made = default_material();
    for (size_t i = 0; i < 3; i++) {
        made.colour[i] = (float)clamped(step_number(attribute(colour, i + 1), 1), 0, 1);
    }
    made.colour[3] = (float)clamped(1 - step_number(attribute(shading, TRANSPARENCY), 0), LEAST_OPACITY, 1);
    return made;
}

static bool add_material(const ifc_file *file, uint32_t paint, model_builder *builder)
{
    material made = default_material();
    char name[STEP_TEXT_SIZE] = "";
    if (paint == GLASS_PAINT) {
        memcpy(made.colour, (float[]){0.75f, 0.85f, 0.9f, 0.3f}, sizeof made.colour);
    } else if (paint & PLAIN_COLOUR) {
        for (int i = 0; i < 3; i++) {
            made.colour[i] = (float)(paint >> (16 - 8 * i) & 0xFF) / 255;
        }
        made.colour[3] = (float)(paint >> 24 & FULL_OPACITY) / FULL_OPACITY;
    } else {
        entity style = &file->step.entities.at[paint - FIRST_STYLE];
        made = material_of_style(file, style);
        step_text(attribute(style, 0), name);
    }
    return builder_add_material(builder, bytes_of(name), made);
}

bool material_for_paint(const ifc_file *file, uint32_t paint, model_builder *builder, name_index *known,
                        uint32_t *number)
{
    char key[9] = "";
    for (size_t i = 0; i < 8; i++) {
        key[i] = (char)('a' + (paint >> 4 * i & 0xF));
    }
    *number = index_find(known, bytes_of(key));
    if (*number != NONE || paint == NO_PAINT) {
        return true;
    }
    *number = (uint32_t)builder->draft.materials.count;
    return add_material(file, paint, builder) &&
           (index_set(known, bytes_of(key), *number) || fail_memory(builder->out));
}
