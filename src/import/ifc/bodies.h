// A product's body, as a list of pieces: the items of its representation, through any mapped items, with their places.
// Finding them is quick, and shows which items are shared. Building them is the work, and is done apart.
#ifndef IMPORT_IFC_BODIES_H
#define IMPORT_IFC_BODIES_H

#include "import/solid/shading.h"
#include "shaper.h"

typedef struct {
    entity item;
    transform to_product;
    uint32_t paint; // where the item has none of its own
} piece;

typedef LIST(piece) piece_list;

// Zeroed, it is empty.
typedef struct {
    entity product;
    transform to_file;
    piece_list pieces, openings;
    bool is_reference; // it shows where the product is, and is not its substance
} body;

// A product may have none, which is no flaw unless it has some other kind of shape.
void find_body(shaper *self, entity product, body *found);
void body_free(body *self);

// Builds one piece in its item's own coordinates, to be shared.
void build_piece(shaper *self, const piece *which, shaded_solid *made);

// Builds all the pieces in the product's coordinates, with the openings cut.
void build_cut_body(shaper *self, const body *whole, shaded_solid *made);

#endif
