#include "selection.h"
#include "analysis/door_parts.h"
#include "panel.h"

// An element with more faces or edges than these, such as a whole scan, is outlined by its box.
enum { MOST_FACES = 200000, MOST_EDGES = 6000 };

static const packed_colour OUTLINE = {{255, 214, 0, 255}};

static bool add_creases(selection *self, const loose_face *faces, size_t count, uint32_t mover)
{
    edge_list creases = {0};
    bool has_memory = find_creases(faces, count, is_smooth, &creases);
    for (size_t i = 0; has_memory && i < creases.count; i++) {
        has_memory = list_add(&self->outline, (outline_edge){creases.at[i], mover});
    }
    free(creases.at);
    return has_memory;
}

static bool outline_box(selection *self, rw_box box)
{
    edge edges[BOX_EDGES];
    box_edges(box, edges);
    self->outline.count = 0;
    bool has_memory = true;
    for (int i = 0; i < BOX_EDGES; i++) {
        has_memory = has_memory && list_add(&self->outline, (outline_edge){edges[i], NONE});
    }
    return has_memory;
}

static bool trace(selection *self, const scene *shown, const bool *is_within)
{
    const model *source = &shown->source;
    loose_faces faces = {0};
    rw_box bounds = NO_BOX;
    size_t total = 0;
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        if (is_within[copy->element] && has_role(copy, PRESENT_ROLES)) {
            const size_t first = faces.count;
            bounds = box_union(bounds, instance_bounds(source, &shown->merged, i));
            total += instance_faces(source, i);
            has_memory = total > MOST_FACES ||
                         (add_instance_faces(source, &shown->merged, i, &faces) &&
                          add_creases(self, faces.at + first, faces.count - first, mover_of(source, copy)));
        }
    }
    const rw_box own = total > MOST_FACES ? bounds : measure_door(&faces).whole;
    self->size = v3_sub(own.max, own.min);
    free(faces.at);
    const bool is_intricate = total > MOST_FACES || self->outline.count > MOST_EDGES || self->outline.count == 0;
    return has_memory && total > 0 && (!is_intricate || outline_box(self, bounds));
}

void select_element(selection *self, const scene *shown, uint32_t element_number)
{
    selection made = {.element = element_number};
    for (uint32_t outer = element_number; outer != NONE; outer = shown->source.elements.at[outer].parent) {
        made.element = shown->source.elements.at[outer].role == ROLE_DOOR ? outer : made.element;
    }
    bool *is_within = made.element == NONE ? NULL : elements_within(&shown->source, made.element);
    made.is_made = is_within && trace(&made, shown, is_within);
    free(is_within);
    free(self->outline.at);
    *self = made;
}

// With no panel it only counts.
static size_t add_properties(const selection *self, const model *source, panel *rows)
{
    const element *which = &source->elements.at[self->element];
    size_t count = 0;
    for (uint32_t use = which->first_use; use < which->first_use + which->use_count; use++) {
        const property_set *set = &source->property_sets.at[source->set_uses.at[use]];
        for (uint32_t i = 0; i < set->count; i++, count++) {
            const property *next = &source->properties.at[set->first + i];
            if (rows && count >= self->scrolled && (i == 0 || count == self->scrolled)) {
                panel_add(rows, ROW_HEADING, "", "%s", model_string(source, set->name));
            }
            if (rows && count >= self->scrolled) {
                panel_add(rows, ROW_PLAIN, model_string(source, next->name), "%s", model_string(source, next->value));
            }
        }
    }
    return count;
}

void selection_scroll(selection *self, const model *source, double rows)
{
    self->scrolled =
        (size_t)greater(lesser((double)self->scrolled + rows, (double)add_properties(self, source, NULL) - 1), 0);
}

static void add_if_any(panel *rows, const char *name, const char *value)
{
    if (*value) {
        panel_add(rows, ROW_PLAIN, name, "%s", value);
    }
}

void selection_draw(const selection *self, canvas *sheet, rectangle space, const projection *lens, const scene *shown)
{
    for (const outline_edge *next = self->outline.at; next < list_end(&self->outline); next++) {
        const transform motion = next->mover == NONE ? IDENTITY : scene_motion(shown, next->mover, 1);
        canvas_edge(sheet, lens, transform_point(&motion, next->line.ends[0]),
                    transform_point(&motion, next->line.ends[1]), OUTLINE);
    }
    const model *source = &shown->source;
    const element *which = &source->elements.at[self->element];
    panel rows = {0};
    panel_add(&rows, ROW_NOTICE, "", "%s", element_label(source, self->element));
    add_if_any(&rows, "class", model_string(source, which->class_name));
    add_if_any(&rows, "type", model_string(source, which->type_name));
    panel_add(&rows, ROW_PLAIN, "size", "%.3f \u00D7 %.3f m, %.3f m high", self->size.x, self->size.z, self->size.y);
    const door_leaf *leaf = shown->doors.at;
    while (leaf < list_end(&shown->doors) && leaf->element != self->element) {
        leaf++;
    }
    if (leaf < list_end(&shown->doors)) {
        panel_add(&rows, ROW_PLAIN, "clear width", "%.3f m", leaf->clear_width);
    }
    add_if_any(&rows, "storey", which->storey == NONE ? "" : element_label(source, which->storey));
    add_if_any(&rows, "id", model_string(source, which->id));
    add_properties(self, source, &rows);
    // At most two fifths of the picture, but not so narrow that every row wraps.
    space.max.x = lesser(space.max.x, space.min.x + greater(0.4 * sheet->size.width, 27 * sheet->text_size));
    space.max.y = lesser(space.max.y, space.min.y + greater(0.6 * sheet->size.height, 14 * line_height(sheet)));
    panel_draw(&rows, sheet, space, (rw_vec2){0, 0});
}
