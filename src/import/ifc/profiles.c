// Profiles that are drawn with curves, or made from other profiles. Each starts with its type and its name.
#include "shaper.h"

enum { FIRST_OWN = 2 };

static bool add_loop(shaper *self, entity curve, loop_kind kind, profile *made)
{
    path chain = {0};
    chain.is_spoilt = !read_curve(self, curve, &chain);
    profile_add(made, &chain, kind, self->fine);
    return !made->is_spoilt;
}

// A strip of even width along a curve.
static bool add_centre_line(shaper *self, entity definition, profile *made)
{
    const double half = measure(definition, FIRST_OWN + 1) / 2;
    path centre = {0};
    path outline = {0};
    const bool is_read = read_curve(self, child(self, definition, FIRST_OWN), &centre) && half > 0;
    path_add_offset(&outline, &centre, half);
    path_reverse(&centre);
    path_add_offset(&outline, &centre, half);
    profile_add(made, &outline, LOOP_OUTLINE, self->fine);
    free(centre.points.at);
    return is_read;
}

static bool add_derived(shaper *self, entity definition, profile *made)
{
    const size_t first = made->loops.count;
    transform change = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    if (!read_profile(self, child(self, definition, FIRST_OWN), made) ||
        (kind_of(definition) == IFC_DERIVED_PROFILE_DEF &&
         !read_operator(self, child(self, definition, FIRST_OWN + 1), &change))) {
        return false;
    }
    profile_move(made, first, &change);
    return true;
}

static bool add_profile(shaper *self, entity definition, profile *made)
{
    bool is_read = true;
    switch (kind_of(definition)) {
    case IFC_ARBITRARY_CLOSED_PROFILE_DEF:
    case IFC_ARBITRARY_PROFILE_DEF_WITH_VOIDS:
        is_read = add_loop(self, child(self, definition, FIRST_OWN), LOOP_OUTLINE, made);
        FOR_EACH_VALUE (item, attribute(definition, FIRST_OWN + 1)) {
            is_read = is_read && add_loop(self, entity_at(self->file, item), LOOP_HOLE, made);
        }
        return is_read;
    case IFC_ARBITRARY_OPEN_PROFILE_DEF:
        return add_loop(self, child(self, definition, FIRST_OWN), LOOP_OPEN, made);
    case IFC_CENTER_LINE_PROFILE_DEF:
        return add_centre_line(self, definition, made);
    case IFC_COMPOSITE_PROFILE_DEF:
        FOR_EACH_VALUE (item, attribute(definition, FIRST_OWN)) {
            is_read = is_read && read_profile(self, entity_at(self->file, item), made);
        }
        return is_read;
    case IFC_DERIVED_PROFILE_DEF:
    case IFC_MIRRORED_PROFILE_DEF:
        return add_derived(self, definition, made);
    default:
        return read_standard_profile(self, definition, made);
    }
}

bool read_profile(shaper *self, entity definition, profile *made)
{
    return enter(self, definition) && leave(self, definition, add_profile(self, definition, made) && !made->is_spoilt);
}
