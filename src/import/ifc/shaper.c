#include "shaper.h"

shaper shaper_for(const ifc_file *file)
{
    return (shaper){.file = file, .fine.metre = file->metres > 0 ? 1 / file->metres : 1};
}

size_t work_allowed(const ifc_file *file)
{
    enum { ALWAYS = 300000, PER_ENTITY = 4 };
    return ALWAYS + PER_ENTITY * file->step.entities.count;
}

bool flawed(shaper *self, entity which)
{
    if (!self->flaw) {
        self->flaw = which;
    }
    return false;
}

bool refuse(shaper *self, refusal_kind why, entity which)
{
    if (self->refusal == REFUSAL_NONE) {
        self->refusal = why;
        self->flaw = which;
    }
    return false;
}

bool enter(shaper *self, entity which)
{
    if (!which || self->refusal != REFUSAL_NONE) {
        return false;
    }
    if (self->depth == MAX_NESTING) {
        return refuse(self, REFUSAL_CYCLE, which);
    }
    if (++self->work > work_allowed(self->file)) {
        return refuse(self, REFUSAL_TOO_MUCH, which);
    }
    self->depth++;
    return true;
}

bool leave(shaper *self, entity which, bool is_built)
{
    self->depth--;
    return is_built || flawed(self, which);
}
