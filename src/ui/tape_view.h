// The tape: what it reads where the player stands, and the distance between two clicks, drawn in the scene.
#ifndef UI_TAPE_VIEW_H
#define UI_TAPE_VIEW_H

#include "analysis/tape.h"
#include "canvas.h"
#include "sim/scene.h"

// Zeroed, it has no points.
typedef struct {
    snap points[2];
    int count;
    bool has_hover;
    snap hover; // what a click would take
} tape_points;

// `angle` is how far from the ray, in radians, a corner or an edge draws the point to it.
void tape_aim(tape_points *self, const scene *shown, rw_vec3 eye, rw_vec3 direction, double angle);
// Takes the point that is aimed at. A third begins again.
void tape_click(tape_points *self);
// Returns the area of its panel.
rectangle tape_draw(const tape_points *self, canvas *sheet, rectangle space, const projection *lens,
                    const scene *shown);

#endif
