// Which model is open: the first, one that is dropped, a newer version of it, and what of it is hidden.
#include "app_state.h"
#include "base/unicode.h"
#include "model/globs.h"
#include "platform/process.h"
#include "surveying.h"

bool start_loading(app *self, const model_options *given, bool is_reloading)
{
    load_destroy(self->loading);
    self->is_reloading = is_reloading;
    self->loading_stamp = watch_stamp(&given->files);
    self->loading = load_start(self->chosen, given, wants_pictures(self->chosen) ? FOR_DRAWING : FOR_WALKING);
    return self->loading != NULL;
}

void stop_background(app *self)
{
    escort_stop(&self->going);
    drop_survey(&self->surveying, &self->panels, &self->drawing);
    live_plan_forget(&self->panels.plan);
}

static void set_title(app *self, const char *path)
{
    snprintf(self->title, sizeof self->title, "roomwalk - %.200s", path_base_name(path));
    make_printable(self->title);
}

// Started from the desktop, the window is the only place where the user can learn why.
static void refuse_first_model(app *self)
{
    self->is_refused = true;
    if (self->chosen->headless || self->chosen->replay || errors_go_to_terminal()) {
        self->is_over = true;
    } else {
        set_title(self, load_path(self->loading));
        self->panels.message_seconds = HUGE_VAL;
    }
}

static void enter(app *self, scene *opened)
{
    const bool is_first = !self->open;
    stop_background(self);
    if (self->is_reloading) {
        hud_change_scene(&self->panels, self->open, opened);
    } else {
        hud_leave_scene(&self->panels);
        outputs_enter(&self->outputs, &opened->visitor, is_first);
        self->clock = (pacing){0};
    }
    self->pending = (tick_input){0};
    scene_destroy(self->open);
    self->open = opened;
    self->given = *load_given(self->loading);
    self->is_refused = false;
    set_title(self, opened->path);
    if (is_first && self->chosen->goal) {
        escort_begin(&self->going, opened, self->chosen->goal);
        self->is_over = self->is_cut_short = self->going.stage == ESCORT_FAILED;
    }
    if (!wants_pictures(self->chosen)) {
        geometry_free_attributes(&opened->merged);
    }
}

typedef LIST(uint32_t) number_list;

// False when out of memory.
static bool add_if_shown(const scene *opened, const char *id, number_list *numbers)
{
    const uint32_t found = id ? scene_find_id(opened, id) : NONE;
    return found == NONE || opened->source.elements.at[found].role == ROLE_LEFT_OUT || list_add(numbers, found);
}

// Hides them in a scene that the graphics card has yet to take, and frees the list.
static bool hide_at_once(scene *opened, number_list hidden, drawing_data *drawing)
{
    bool is_done = hidden.count == 0 || scene_hide(opened, hidden.at, hidden.count) == RW_OK;
    if (is_done && hidden.count > 0) {
        draw_order_free(&drawing->order);
        is_done = draw_order_build(&opened->source, &opened->merged, &drawing->order);
    }
    free(hidden.at);
    return is_done;
}

static bool take_over(scene *opened, const player *old)
{
    door_play_free(&opened->swings);
    opened->swings = (door_play){0};
    return player_take_over(&opened->visitor, old) == RW_OK &&
           door_play_begin(&opened->swings, &opened->doors, opened->visitor.now.eye);
}

// The player's place, the open doors, what is hidden and how far an animation has played.
static bool carry_over(const scene *old, scene *opened, drawing_data *drawing)
{
    number_list hidden = {0};
    bool has_memory = true;
    for (size_t i = 0; i < old->hidden.elements.count; i++) {
        has_memory &= add_if_shown(
            opened, model_string(&old->source, old->source.elements.at[old->hidden.elements.at[i]].id), &hidden);
    }
    has_memory &= hide_at_once(opened, hidden, drawing);
    if (has_memory && old->show.has_begun && opened->show.joints.count > 0) {
        opened->show = (playback){opened->show.joints, old->show.ticks, false, false};
        playback_toggle(&opened->show, &opened->source, opened->colliders);
        opened->show.is_playing = old->show.is_playing;
    }
    return has_memory && take_over(opened, &old->visitor);
}

// The same from the options of a view. Where that has no room, the player stays at the start.
static bool resume(const options *view, scene *opened, drawing_data *drawing)
{
    number_list hidden = {0};
    bool has_memory = true;
    for (size_t i = 0; i < view->hidden.count; i++) {
        has_memory &= add_if_shown(opened, id_in_glob(view->hidden.at[i]), &hidden);
    }
    has_memory &= hide_at_once(opened, hidden, drawing);
    player_start there = opened->visitor.start;
    there.body = view->body;
    there.mode = view->has_mode ? view->mode : there.mode;
    there.speed = view->speed;
    there.view.eye = isnan(view->model.start.x) ? there.view.eye : v3_sub(view->model.start, there.origin);
    there.view.yaw = isnan(view->model.yaw) ? there.view.yaw : view->model.yaw;
    there.view.pitch = isnan(view->model.pitch) ? there.view.pitch : view->model.pitch;
    player stand_in = {0};
    if (has_memory && player_create(there, &stand_in) == RW_OK) {
        has_memory = take_over(opened, &stand_in);
    }
    player_destroy(&stand_in);
    return has_memory;
}

static void follow_load(app *self, const frame_input *input)
{
    char message[MESSAGE_SIZE];
    if (!load_wait(self->loading, 0)) {
        if (load_progress(self->loading, message)) {
            set_title(self, self->open ? self->open->path : load_path(self->loading));
            hud_say(&self->panels, message);
        }
        return;
    }
    scene *opened = load_take(self->loading, message);
    drawing_data *drawing = load_drawing(self->loading);
    if (opened && ((self->is_reloading && self->open && !carry_over(self->open, opened, drawing)) ||
                   (self->chosen->resumed && !resume(self->chosen->resumed, opened, drawing)) ||
                   (input->has_opengl && !painter_load(&self->drawing, opened, drawing)))) {
        snprintf(message, sizeof message, "there is not enough memory for %.200s", path_base_name(opened->path));
        scene_destroy(opened);
        opened = NULL;
    }
    if (self->is_reloading) {
        const size_t length = opened ? 0 : strlen(message);
        snprintf(message + length, sizeof message - length, opened ? "reloaded" : "; the last version stays");
    }
    hud_say(&self->panels, message);
    const bool is_stale =
        self->is_reloading && self->open && watch_is_behind(&self->watching, &self->given.files, &self->open->source);
    if (opened) {
        enter(self, opened);
    } else if (!self->open) {
        refuse_first_model(self);
    }
    if (opened || self->is_reloading) {
        watch_begin(&self->watching, is_stale ? 0 : self->loading_stamp, &self->open->source);
    }
    load_destroy(self->loading);
    self->loading = NULL;
}

void follow_files(app *self, const frame_input *input)
{
    path_list *dropped = &input->user->dropped;
    const bool must_keep_model = self->chosen->replay || self->chosen->headless || self->outputs.files[OUTPUT_RECORD];
    if (dropped->count > 0 && must_keep_model) {
        hud_say(&self->panels, "a replay is of one model, so no other can be opened while recording or replaying");
    } else if (dropped->count > 0) {
        model_options given = model_defaults();
        given.files = *dropped;
        start_loading(self, &given, false);
    } else if (self->open && !self->loading && !self->chosen->headless &&
               watch_has_changed(&self->watching, &self->given.files, &self->open->source, input->now)) {
        if (must_keep_model) {
            watch_begin(&self->watching, watch_stamp(&self->given.files), &self->open->source);
            hud_say(&self->panels,
                    "the model has been saved again, but a replay is of one version, so it is not reloaded");
        } else {
            model_options given = self->given;
            given.may_move_start = true;
            start_loading(self, &given, true);
        }
    }
    dropped->count = dropped->size = 0;
    if (self->loading) {
        follow_load(self, input);
    }
}

void change_hidden(app *self, const tick_input *input)
{
    scene *open = self->open;
    const uint32_t hidden = input->hides ? scene_find_id(open, input->hides) : NONE;
    if (input->hides && hidden == NONE) {
        say("%s: no element has the id \"%.200s\", so nothing is hidden; --list shows the ids", open->path,
            input->hides);
    }
    // A goal that waits for the end of the replay has no route yet, so it can stay.
    const escort waiting = self->going.stage == ESCORT_LANDING ? self->going : (escort){0};
    stop_background(self);
    self->going = waiting;
    rw_status status = input->shows_all ? scene_show_all(open) : RW_OK;
    status = status == RW_OK && hidden != NONE ? scene_hide(open, &hidden, 1) : status;
    if (status == RW_OK && self->drawing.view && !model_view_refresh(self->drawing.view)) {
        status = RW_OUT_OF_MEMORY;
    }
    if (status != RW_OK) {
        say("%s: %s", open->path, rw_status_text(status));
        self->is_over = self->has_failed = true;
    }
    self->needs_drawing = true;
}
