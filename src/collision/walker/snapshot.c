// A walker as plain bytes. One list of fields serves for saving and for restoring, so the two cannot differ. Each field
// is a double, which leaves no padding, and is checked against its range when it is read.
#include "walker.h"

static const double VERSION = 20001;
static const double ANY = 1e30;

// It writes if it has `to`, and otherwise reads.
typedef struct {
    unsigned char *to;
    const unsigned char *from;
    size_t used, size;
    bool is_sound;
} archive;

static void real(archive *file, double *value, double low, double high)
{
    file->is_sound &= file->size - file->used >= sizeof *value;
    if (file->is_sound && file->to) {
        memcpy(file->to + file->used, value, sizeof *value);
    } else if (file->is_sound) {
        memcpy(value, file->from + file->used, sizeof *value);
        file->is_sound = within(*value, low, high);
    }
    file->used += file->is_sound ? sizeof *value : 0;
}

// For what is not a double: give it the field, and set the field to what it returns.
static double number(archive *file, double value, double low, double high)
{
    real(file, &value, low, high);
    return file->is_sound ? value : low;
}

static void flag(archive *file, bool *value)
{
    *value = number(file, *value, 0, 1) != 0;
}

static void bits(archive *file, uint32_t *value)
{
    *value = (uint32_t)number(file, *value, 0, UINT32_MAX);
}

static void vector(archive *file, rw_vec3 *value, double limit)
{
    real(file, &value->x, -limit, limit);
    real(file, &value->y, -limit, limit);
    real(file, &value->z, -limit, limit);
}

static void transfer_contact(archive *file, rw_contact *contact)
{
    vector(file, &contact->point, ANY);
    vector(file, &contact->normal, 2);
    bits(file, &contact->face);
    bits(file, &contact->part);
}

static void transfer_settings(archive *file, rw_settings *s)
{
    s->mode = (rw_mode)number(file, s->mode, RW_MODE_CLASSIC, RW_MODE_WALK);
    double *const fields[] = {&s->radius,    &s->height,  &s->eye_depth, &s->step_height,
                              &s->max_slope, &s->gravity, &s->jump_speed};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        real(file, fields[i], 0, ANY);
    }
    bits(file, &s->ignored_layers);
    flag(file, &s->has_wheels);
    flag(file, &s->keeps_falling);
}

static void transfer_pose(archive *file, pose *at)
{
    vector(file, &at->base, MAX_REACH);
    at->stance = (stance_kind)number(file, at->stance, STANCE_AIRBORNE, STANCE_WEDGED);
    if (at->stance != STANCE_AIRBORNE) {
        vector(file, &at->footing, 2 * MAX_REACH);
        vector(file, &at->footing_normal, 2);
    }
    touch_set *set = &at->touches;
    const int least = at->stance == STANCE_STANDING ? 1 : 0;
    set->count = (int)number(file, set->count, least, MAX_TOUCHES + 1);
    at->support = (int)number(file, at->support, least - 1, set->count - 1);
    real(file, &set->deepest, -MAX_REACH, MAX_REACH);
    for (touch *t = set->at; t < set->at + set->count; t++) {
        vector(file, &t->point, 2 * MAX_REACH);
        vector(file, &t->normal, 2);
        bits(file, &t->face);
        bits(file, &t->part);
        real(file, &t->gap, -MAX_REACH, MAX_REACH);
        real(file, &t->rest, -2 * MAX_REACH, 2 * MAX_REACH);
        t->level = (float)number(file, (double)t->level, 0, 2);
        t->role = (touch_role)number(file, t->role, ROLE_WALL, ROLE_TREAD);
    }
}

static void transfer_refuge(archive *file, refuge *place, double longest)
{
    vector(file, &place->base, MAX_REACH);
    real(file, &place->length, 0, longest);
    bits(file, &place->part);
}

static void transfer_report(archive *file, step_report *last, hit_log *log)
{
    vector(file, &last->velocity, HUGE_VAL);
    real(file, &last->turn, -ANY, ANY);
    flag(file, &last->restored);
    flag(file, &last->returned);
    flag(file, &last->crushed);
    flag(file, &last->has_blocker);
    if (last->has_blocker) {
        transfer_contact(file, &last->blocker);
    }
    log->count = (int)number(file, log->count, 0, MAX_HITS);
    for (int i = 0; i < log->count; i++) {
        transfer_contact(file, &log->at[i]);
    }
}

static void transfer(archive *file, rw_walker *walker)
{
    number(file, VERSION, VERSION, VERSION);
    transfer_settings(file, &walker->settings);
    const double longest = standing_length(walker) + SWEEP_SKIN;
    real(file, &walker->body.length, 0, longest);
    vector(file, &walker->base, MAX_REACH);
    transfer_refuge(file, &walker->on_fixed, longest);
    transfer_refuge(file, &walker->on_part, longest);
    file->is_sound &= walker->on_fixed.part == 0;
    real(file, &walker->speeds.vertical, -MAX_REACH, MAX_REACH);
    real(file, &walker->speeds.landing, 0, MAX_REACH);
    vector(file, &walker->drift, MAX_SPEED);
    pinning_parts *pins = &walker->body.view.pinning;
    pins->count = (int)number(file, pins->count, 0, MAX_PINNING);
    for (int i = 0; i < pins->count; i++) {
        pins->at[i] = (rw_part_id)number(file, pins->at[i], 1, UINT32_MAX);
        flag(file, &pins->was_enclosed[i]);
    }
    transfer_pose(file, &walker->safe);
    transfer_report(file, &walker->last, &walker->log);
}

size_t rw_walker_save(const rw_walker *walker, unsigned char snapshot[RW_MAX_SNAPSHOT])
{
    rw_walker copy = *walker;
    archive file = {.size = RW_MAX_SNAPSHOT, .is_sound = true};
    file.to = snapshot;
    transfer(&file, &copy);
    return file.used;
}

rw_status rw_walker_restore(rw_walker *walker, const unsigned char *snapshot, size_t size)
{
    const world_view *view = &walker->body.view;
    rw_walker saved = {
        .joined = walker->joined,
        .body = {.view = {.world = view->world, .filter = view->filter, .moves_seen = view->world->move_count},
                 .log = &walker->log}};
    archive file = {.from = snapshot, .size = size, .is_sound = true};
    transfer(&file, &saved);
    if (!file.is_sound || !rw_settings_are_valid(saved.settings)) {
        return RW_BAD_NUMBER;
    }
    rw_apply_settings(&saved, saved.settings);
    *walker = saved;
    rw_publish(walker);
    return RW_OK;
}
