// What keys and the pointer do with the panels.
#include "hud.h"

static const double DEGREES_PER_PIXEL = 0.15;
static const double WHEEL_FACTOR = 1.25;
static const double LEAST_SPEED = 0.01;
// How near to a corner or an edge a click snaps to it, as a share of the picture's height.
static const double SNAP_SHARE = 0.016;

static void take_list_key(hud *self, key which, const scene *open, wishes *asked)
{
    enum { PAGE = 10 };
    go_list *list = &self->going;
    if (which == KEY_UP || which == KEY_DOWN || which == KEY_PAGE_UP || which == KEY_PAGE_DOWN) {
        const int rows = which == KEY_UP || which == KEY_DOWN ? 1 : PAGE;
        go_list_move(list, open, self->surveyed, which == KEY_UP || which == KEY_PAGE_UP ? -rows : rows);
    } else if (which == KEY_BACKSPACE) {
        go_list_erase(list);
    } else if (which == KEY_ENTER) {
        asked->has_destination = go_list_choice(list, open, self->surveyed, &asked->chosen);
        list->is_open = !asked->has_destination;
    } else if (which == KEY_ESC) {
        list->is_open = false;
    }
}

// The key that closes the uppermost panel, so that a recording has it; or Esc, which quits; or none.
static key escape_key(hud *self, bool may_quit)
{
    if (self->shows_help || self->shows_plan) {
        return self->shows_help ? KEY_F1 : KEY_M;
    }
    if (self->selected.is_made) {
        select_element(&self->selected, NULL, NONE);
        return KEY_COUNT;
    }
    if (self->shows_tape || self->shows_overlay) {
        return self->shows_tape ? KEY_L : KEY_F3;
    }
    if (self->shows_survey) {
        return KEY_V;
    }
    return may_quit ? KEY_ESC : KEY_COUNT;
}

static void take_hide_key(hud *self, key_event event, const scene *open, wishes *asked)
{
    if (event.has_shift) {
        asked->next.shows_all = true;
    } else if (self->selected.is_made) {
        asked->next.hides = model_string(&open->source, open->source.elements.at[self->selected.element].id);
        select_element(&self->selected, NULL, NONE);
        hud_say(self, "hidden; Shift+H shows all again");
    } else {
        hud_say(self, "click an element first, and then H hides it");
    }
}

static void page_plan(hud *self, const scene *open, int storeys)
{
    const size_t before = live_plan_level(&self->plan, open);
    self->plan.storeys_up += storeys;
    if (live_plan_level(&self->plan, open) == before) {
        self->plan.storeys_up -= storeys;
        hud_say(self, storeys > 0 ? "there is no storey above this" : "there is no storey below this");
    }
}

static void take_press(hud *self, user_input *user, key_event event, const hud_setting *setting, wishes *asked)
{
    const scene *open = setting->open;
    const key which = event.value == KEY_ESC ? escape_key(self, setting->may_quit) : (key)event.value;
    if (which < KEY_COUNT) {
        input_press(user, which);
    } else if (event.value == KEY_G) {
        self->going = (go_list){.is_open = true};
        self->skips_character = true;
        user->down = 0;
    } else if (event.value == KEY_H) {
        take_hide_key(self, event, open, asked);
    } else if (event.value == KEY_C) {
        asked->copies_view = true;
    } else if (self->shows_plan && (event.value == KEY_LEFT_BRACKET || event.value == KEY_RIGHT_BRACKET)) {
        page_plan(self, open, event.value == KEY_LEFT_BRACKET ? -1 : 1);
    }
    self->has_changed |= which >= KEY_COUNT;
}

static void take_event(hud *self, user_input *user, key_event event, const hud_setting *setting, wishes *asked)
{
    const bool is_skipped = self->skips_character;
    self->skips_character = false;
    if (event.kind == EVENT_RELEASE && event.value < KEY_COUNT) {
        input_release(user, (key)event.value);
    } else if (self->going.is_open && event.kind != EVENT_RELEASE) {
        if (event.kind != EVENT_CHARACTER) {
            take_list_key(self, (key)event.value, setting->open, asked);
        } else if (!is_skipped) {
            go_list_type(&self->going, event.value);
        }
        self->has_changed = true;
    } else if (event.kind == EVENT_PRESS && setting->open && !setting->is_replaying) {
        take_press(self, user, event, setting, asked);
    } else if (event.kind == EVENT_PRESS && event.value == KEY_ESC) {
        input_press(user, KEY_ESC);
    }
}

static void point_at_plan(hud *self, const pointer_input *pointer, const hud_setting *setting, tick_input *next)
{
    live_plan_move(&self->plan, setting->size, pointer->dragged_from, pointer->at, pointer->wheel * log2(WHEEL_FACTOR));
    if (pointer->has_clicked) {
        const rw_vec2 point = plan_point_at(live_plan_window(&self->plan, setting->size), pointer->at);
        const char *why_not = live_plan_visit(&self->plan, &setting->open->visitor, point, &next->destination);
        next->teleports = !why_not;
        self->plan.storeys_up = why_not ? self->plan.storeys_up : 0;
        hud_say(self, why_not ? why_not : "");
    }
    self->has_changed |= pointer->has_moved || pointer->wheel != 0;
}

static void point_at_scene(hud *self, const pointer_input *pointer, const hud_setting *setting)
{
    const scene *open = setting->open;
    const pixel_size size = setting->size;
    const viewpoint view = player_view_at(&open->visitor, 1).view;
    const rw_vec2 at = pointer->is_captured
                           ? (rw_vec2){0, 0}
                           : (rw_vec2){2 * pointer->at.x / size.width - 1, 1 - 2 * pointer->at.y / size.height};
    const rw_vec3 direction = camera_ray(view, setting->fov, (double)size.width / size.height, at.x, at.y);
    if (self->shows_tape && (pointer->has_moved || pointer->has_clicked || !player_is_still(&open->visitor))) {
        tape_aim(&self->tape, open, view.eye, direction, 2 * SNAP_SHARE * tan(setting->fov / 2 * RADIANS_PER_DEGREE));
        self->has_changed = true;
    }
    if (pointer->has_clicked && self->shows_tape) {
        tape_click(&self->tape);
    } else if (pointer->has_clicked) {
        const uint32_t clicked = scene_look(open, view.eye, direction).element;
        select_element(&self->selected, open,
                       self->selected.is_made && self->selected.element == clicked ? NONE : clicked);
        self->has_changed = true;
    }
}

static void take_pointer(hud *self, const pointer_input *pointer, const hud_setting *setting, tick_input *next)
{
    enum { ROWS_TO_A_NOTCH = 3 };
    if (self->shows_plan) {
        point_at_plan(self, pointer, setting, next);
        return;
    }
    point_at_scene(self, pointer, setting);
    next->turn += pointer->drag.x * DEGREES_PER_PIXEL;
    next->tilt -= pointer->drag.y * DEGREES_PER_PIXEL;
    if (pointer->wheel == 0) {
        return;
    }
    if (self->going.is_open) {
        go_list_move(&self->going, setting->open, self->surveyed, pointer->wheel < 0 ? 1 : -1);
    } else if (self->selected.is_made && setting->open->source.elements.at[self->selected.element].use_count > 0) {
        selection_scroll(&self->selected, &setting->open->source, -ROWS_TO_A_NOTCH * pointer->wheel);
    } else {
        const double speed = next->speed > 0 ? next->speed : setting->open->visitor.speed;
        next->speed = clamped(speed * pow(WHEEL_FACTOR, pointer->wheel), LEAST_SPEED, MAX_SPEED);
    }
    self->has_changed = true;
}

void hud_take_input(hud *self, user_input *user, const hud_setting *setting, wishes *asked)
{
    // The pointer comes first, since a click and then H may fall in one frame.
    if (setting->open && self->going.is_open && user->pointer.has_clicked) {
        const bool is_on_row = go_list_point(&self->going, setting->list, user->pointer.at);
        take_list_key(self, is_on_row ? KEY_ENTER : KEY_ESC, setting->open, asked);
        self->has_changed = true;
    } else if (setting->open && !setting->is_replaying) {
        take_pointer(self, &user->pointer, setting, &asked->next);
    }
    // What a key does may depend on the tick that an earlier one is waiting for.
    size_t taken = 0;
    for (; taken < user->event_count; taken++) {
        const key_event event = user->events[taken];
        const bool is_for_panels = event.kind == EVENT_PRESS && event.value >= KEY_ESC;
        if (is_for_panels && setting->open && !setting->is_replaying &&
            (input_awaits_tick(user) || has_event(&asked->next))) {
            break;
        }
        take_event(self, user, event, setting, asked);
    }
    user->event_count -= taken;
    memmove(user->events, user->events + taken, user->event_count * sizeof *user->events);
}
