// The element that was clicked: its outline in the picture, and a panel that says what it is.
#ifndef UI_SELECTION_H
#define UI_SELECTION_H

#include "canvas.h"
#include "model/topology.h"
#include "sim/scene.h"

typedef struct {
    edge line;
    uint32_t mover;
} outline_edge;

// Zeroed, nothing is selected.
typedef struct {
    bool is_made;
    uint32_t element;
    LIST(outline_edge) outline;
    rw_vec3 size;    // its length, height and depth, along its own sides
    size_t scrolled; // how many of its properties are above the panel
} selection;

// A part of a door selects the door. NONE, or a lack of memory, selects nothing.
void select_element(selection *self, const scene *shown, uint32_t element_number);
void selection_scroll(selection *self, const model *source, double rows);
void selection_draw(const selection *self, canvas *sheet, rectangle space, const projection *lens, const scene *shown);

#endif
