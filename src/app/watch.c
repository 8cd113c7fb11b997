#include "watch.h"
#include "platform/files.h"

// Looking is the same on every file system, network ones too, and follows a file that is replaced by another.
static const double LOOK_SECONDS = 0.25;

uint64_t watch_stamp(const path_list *files)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < files->count; i++) {
        stamp += file_stamp(path_list_at(files, i));
    }
    return stamp;
}

static uint64_t stamp_of_sources(const model *source)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < source->sources.count; i++) {
        stamp += file_stamp(model_string(source, source->sources.at[i]));
    }
    return stamp;
}

void watch_begin(watch *self, uint64_t stamp, const model *source)
{
    *self = (watch){.named = stamp, .used = stamp_of_sources(source)};
}

bool watch_is_behind(const watch *self, const path_list *files, const model *source)
{
    return watch_stamp(files) + stamp_of_sources(source) != self->last_seen;
}

bool watch_has_changed(watch *self, const path_list *files, const model *source, double now)
{
    if (now < self->next_look) {
        return false;
    }
    self->next_look = now + LOOK_SECONDS;
    const uint64_t named = watch_stamp(files);
    const uint64_t used = stamp_of_sources(source);
    const bool is_steady = named + used == self->last_seen;
    self->last_seen = named + used;
    return is_steady && (named != self->named || used != self->used);
}
