// Works out a model's unit and which way is up. There are only a few possible readings, and each is scored by how human
// the model's sizes are in it and by what stands on what. What the file declares has a head start.
#ifndef ANALYSIS_OPENING_UNITS_H
#define ANALYSIS_OPENING_UNITS_H

#include "model/builder.h"

typedef struct {
    reading units;
    rw_box focus; // round what matters of the model, in the file's coordinates; empty if that is all of it
} opening;

// What is given replaces what the file declares. `is_brush_map` speaks for Quake's unit.
bool settle_units(const model_builder *builder, reading given, bool is_brush_map, opening *settled);
// Says what was assumed, and how to repeat or undo that.
void say_units(const model_builder *builder, reading given, reading settled);

#endif
