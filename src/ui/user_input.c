#include "user_input.h"
#include "import/formats.h"

// A press that moves less than this is a click.
static const double CLICK_SLOP = 4;

void input_move_pointer(user_input *user, rw_vec2 to)
{
    mouse_state *mouse = &user->mouse;
    mouse->has_dragged |= hypot(to.x - mouse->pressed_at.x, to.y - mouse->pressed_at.y) > CLICK_SLOP;
    if (mouse->is_down && !mouse->has_dragged) {
        return;
    }
    if (mouse->is_down || user->pointer.is_captured) {
        user->pointer.drag.x += to.x - mouse->at.x;
        user->pointer.drag.y += to.y - mouse->at.y;
    }
    mouse->at = to;
    user->pointer.has_moved = true;
}

void input_set_button(user_input *user, bool is_down)
{
    mouse_state *mouse = &user->mouse;
    user->pointer.has_clicked |= !is_down && mouse->is_down && (user->pointer.is_captured || !mouse->has_dragged);
    *mouse = (mouse_state){mouse->at, mouse->at, is_down, user->pointer.is_captured};
}

void input_offer_file(user_input *user, const char *path, bool is_last)
{
    if (is_model_name(path) || (is_last && user->dropped.count == 0)) {
        path_list_add(&user->dropped, path);
    }
}

key key_meant(key placed, const char *printed)
{
    for (key which = KEY_TAB; printed && placed >= KEY_TAB && which < ALL_KEYS; which++) {
        if (word_is(bytes_of(printed), KEY_NAMES[which])) {
            return which;
        }
    }
    return placed;
}

void input_press(user_input *user, key which)
{
    user->down |= KEY_BIT(which) & HELD_KEYS;
    if (user->presses[which] < UINT8_MAX) {
        user->presses[which]++;
    }
}

void input_release(user_input *user, key which)
{
    user->down &= ~KEY_BIT(which);
}

void input_add_event(user_input *user, key_event event)
{
    if (user->event_count < MAX_EVENTS) {
        user->events[user->event_count++] = event;
    } else if (event.kind == EVENT_RELEASE && event.value < KEY_COUNT) {
        input_release(user, (key)event.value);
    }
}

bool input_awaits_tick(const user_input *user)
{
    bool is_waiting = false;
    for (key which = KEY_TAB; which < KEY_COUNT; which++) {
        is_waiting |= user->presses[which] > 0;
    }
    return is_waiting;
}

static bool has_presses(const user_input *user)
{
    static const uint8_t NO_PRESSES[KEY_COUNT] = {0};
    return memcmp(user->presses, NO_PRESSES, sizeof NO_PRESSES) != 0;
}

key_set input_next_keys(user_input *user)
{
    key_set keys = user->down;
    for (key which = KEY_UP; has_presses(user) && which < KEY_COUNT; which++) {
        // A key that acts once has to be up for a tick between two presses.
        if (user->presses[which] > 0 && !has_key(user->last_tick & ~HELD_KEYS, which)) {
            user->presses[which]--;
            keys |= KEY_BIT(which);
        }
    }
    user->last_tick = keys;
    return keys;
}

bool input_has_keys(const user_input *user)
{
    return (user->down & ~KEY_BIT(KEY_SHIFT)) != 0 || has_presses(user) || user->event_count > 0 ||
           user->stick.x != 0 || user->stick.y != 0;
}
