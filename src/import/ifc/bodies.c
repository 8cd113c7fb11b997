#include "bodies.h"
#include "styles.h"

enum { CONTEXT, IDENTIFIER, TYPE, ITEMS }; // of a representation

typedef enum { FIT_NONE, FIT_REFERENCE, FIT_OTHER, FIT_BODY } fitness;

static bool is_any_of(step_value value, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (step_text_is(value, words[i])) {
            return true;
        }
    }
    return false;
}

static fitness fitness_of(const ifc_file *file, entity representation)
{
    enum { CONTEXT_TYPE = 1, TARGET_VIEW = 8 };
    static const char *const NOT_SUBSTANCE[] = {"Annotation", "Axis",     "Box",  "Clearance", "CoG",
                                                "FootPrint",  "Lighting", "Plan", "Profile",   "SurveyPoints"};
    static const char *const NOT_FACES[] = {
        "Annotation2D",      "BoundingBox", "Curve", "Curve2D",    "Curve3D", "Edge",
        "GeometricCurveSet", "Path",        "Point", "PointCloud", "Segment", "Vertex"};
    entity context = child_of(file, representation, CONTEXT);
    step_value identifier = attribute(representation, IDENTIFIER);
    if (!step_first(attribute(representation, ITEMS)) ||
        is_any_of(identifier, NOT_SUBSTANCE, COUNT_OF(NOT_SUBSTANCE)) ||
        is_any_of(attribute(representation, TYPE), NOT_FACES, COUNT_OF(NOT_FACES))) {
        return FIT_NONE;
    }
    if (step_text_is(identifier, "Reference")) {
        return FIT_REFERENCE;
    }
    // Some exporters call every context "Plan", so a body that is for plans only loses to a better one.
    step_value view =
        kind_of(context) == IFC_GEOMETRIC_REPRESENTATION_SUB_CONTEXT ? attribute(context, TARGET_VIEW) : NULL;
    const bool is_for_drawings = step_text_is(attribute(context, CONTEXT_TYPE), "Plan") ||
                                 (step_is(view, ".") && !step_is(view, ".MODEL_VIEW."));
    return step_text_is(identifier, "Body") && !is_for_drawings ? FIT_BODY : FIT_OTHER;
}

static entity best_representation(const ifc_file *file, entity product, fitness *best)
{
    entity chosen = NULL;
    *best = FIT_NONE;
    FOR_EACH_VALUE (item, attribute(child_of(file, product, PRODUCT_SHAPE), 2)) {
        const fitness fit = fitness_of(file, entity_at(file, item));
        if (fit > *best) {
            *best = fit;
            chosen = entity_at(file, item);
        }
    }
    return chosen;
}

static void find_pieces(shaper *self, entity representation, piece outer, piece_list *found);

static bool find_mapped_pieces(shaper *self, piece outer, piece_list *found)
{
    entity map = child(self, outer.item, 0);
    transform origin;
    transform target;
    if (!child(self, map, 1) || !read_axes(self, child(self, map, 0), &origin) ||
        !read_operator(self, child(self, outer.item, 1), &target)) {
        return false;
    }
    outer.to_product = transform_within(&outer.to_product, transform_within(&target, origin));
    outer.paint = paint_of_item(self->file, outer.item, outer.paint);
    find_pieces(self, child(self, map, 1), outer, found);
    return true;
}

static void find_pieces(shaper *self, entity representation, piece outer, piece_list *found)
{
    FOR_EACH_VALUE (value, attribute(representation, ITEMS)) {
        outer.item = entity_at(self->file, value);
        if (!enter(self, outer.item)) {
            flawed(self, representation);
        } else if (kind_of(outer.item) == IFC_MAPPED_ITEM) {
            leave(self, outer.item, find_mapped_pieces(self, outer, found));
        } else {
            leave(self, outer.item,
                  is_only_lines(outer.item) || list_add(found, outer) || refuse(self, REFUSAL_MEMORY, outer.item));
        }
    }
}

// A representation has items of one type, so a body of several types may come as several in one context.
static void find_all_pieces(shaper *self, entity product, entity chosen, piece outer, piece_list *found)
{
    find_pieces(self, chosen, outer, found);
    FOR_EACH_VALUE (item, attribute(child(self, product, PRODUCT_SHAPE), 2)) {
        entity other = entity_at(self->file, item);
        if (other != chosen && child(self, other, CONTEXT) == child(self, chosen, CONTEXT) &&
            fitness_of(self->file, other) == FIT_BODY) {
            find_pieces(self, other, outer, found);
        }
    }
}

static bool read_product_placement(shaper *self, entity product, transform *found)
{
    entity where = child(self, product, PRODUCT_PLACEMENT);
    const bool is_lost = !where && step_is(attribute(product, PRODUCT_PLACEMENT), "#");
    return (!is_lost && read_placement(self, where, found)) || flawed(self, product);
}

// An opening whose shape is only a reference has been cut already.
static void find_opening(shaper *self, entity opening, body *found)
{
    fitness fit;
    entity representation = best_representation(self->file, opening, &fit);
    transform to_file;
    if (fit > FIT_REFERENCE && read_product_placement(self, opening, &to_file)) {
        const transform from_file = transform_undone(&found->to_file);
        find_all_pieces(self, opening, representation, (piece){.to_product = transform_within(&from_file, to_file)},
                        &found->openings);
    }
}

// The openings of a whole go through its parts, such as the layers of a wall, but not through what fills them.
static void find_openings(shaper *self, body *found)
{
    const ifc_file *file = self->file;
    const bool is_filling = linked(file, found->product, LINK_FILLED) || is_named(found->product, "IFCDOOR") ||
                            is_named(found->product, "IFCWINDOW");
    entity host = found->product;
    for (int depth = 0; host && depth < (is_filling ? 1 : MAX_NESTING); depth++) {
        uint32_t link = first_link(file, host);
        for (entity opening; (opening = next_linked(file, LINK_OPENING, &link));) {
            find_opening(self, opening, found);
        }
        host = linked(file, host, LINK_FILLED) ? NULL : linked(file, host, LINK_WHOLE);
    }
}

void find_body(shaper *self, entity product, body *found)
{
    *found = (body){.product = product};
    fitness fit;
    entity representation = best_representation(self->file, product, &fit);
    if (representation && !read_product_placement(self, product, &found->to_file)) {
        return;
    }
    found->is_reference = fit == FIT_REFERENCE;
    if (representation) {
        find_all_pieces(self, product, representation,
                        (piece){.to_product = IDENTITY, .paint = paint_of_product(self->file, product)},
                        &found->pieces);
    }
    // A whole whose parts have the bodies often keeps an axis or a footprint of its own.
    if (found->pieces.count > 0) {
        find_openings(self, found);
    } else if (step_is(attribute(product, PRODUCT_SHAPE), "#") && !linked(self->file, product, LINK_PART)) {
        entity shape = child(self, product, PRODUCT_SHAPE);
        entity first = entity_at(self->file, step_first(attribute(shape, 2)));
        entity item = entity_at(self->file, step_first(attribute(first, ITEMS)));
        flawed(self, item ? item : product);
    }
}

void body_free(body *self)
{
    free(self->pieces.at);
    free(self->openings.at);
}

static void shade(shaper *self, entity owner, solid *shape, shaded_solid *made)
{
    if (shape->is_spoilt) {
        flawed(self, owner);
    } else if (!shade_solid(shape, made)) {
        refuse(self, REFUSAL_MEMORY, owner);
    }
    solid_free(shape);
}

// A cut may leave nothing, and a set may hold only lines.
static bool can_be_empty(entity item)
{
    return is_named(item, "IFCBOOLEAN") || kind_of(item) == IFC_CSG_SOLID || kind_of(item) == IFC_GEOMETRIC_SET;
}

void build_piece(shaper *self, const piece *which, shaded_solid *made)
{
    solid shape = {.paint = which->paint};
    shape.is_spoilt = !add_item(self, which->item, &shape) || (shape.facets.count == 0 && !can_be_empty(which->item));
    shade(self, which->item, &shape, made);
}

// In the product's coordinates; empty if it cannot be built.
static solid place_piece(shaper *self, const piece *which)
{
    solid own = {.paint = which->paint};
    solid placed = {0};
    if (add_item(self, which->item, &own) &&
        (own.facets.count > 0 || can_be_empty(which->item) || flawed(self, which->item))) {
        solid_append(&placed, &own, &which->to_product);
    }
    solid_free(&own);
    return placed;
}

// `operands` has space for the piece and every opening.
static void cut_piece(shaper *self, const piece *which, const solid *openings, size_t count, solid *operands,
                      solid *made)
{
    operands[0] = place_piece(self, which);
    const rw_box bounds = solid_bounds(&operands[0]);
    size_t used = 1;
    for (size_t i = 0; i < count; i++) {
        if (boxes_touch(bounds, solid_bounds(&openings[i]))) {
            operands[used] = (solid){0};
            solid_append(&operands[used++], &openings[i], &IDENTITY);
        }
    }
    if (used == 1) {
        solid_append(made, &operands[0], &IDENTITY);
    } else if (!add_combined(self, BOOLEAN_DIFFERENCE, operands, used, made)) {
        flawed(self, which->item);
    }
    for (size_t i = 0; i < used; i++) {
        solid_free(&operands[i]);
    }
}

void build_cut_body(shaper *self, const body *whole, shaded_solid *made)
{
    const size_t count = whole->openings.count;
    solid *openings = calloc(2 * count + 1, sizeof *openings);
    if (!openings) {
        refuse(self, REFUSAL_MEMORY, whole->product);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        openings[i] = place_piece(self, &whole->openings.at[i]);
    }
    solid shape = {0};
    for (size_t i = 0; i < whole->pieces.count; i++) {
        cut_piece(self, &whole->pieces.at[i], openings, count, openings + count, &shape);
    }
    for (size_t i = 0; i < count; i++) {
        solid_free(&openings[i]);
    }
    free(openings);
    shade(self, whole->product, &shape, made);
}
