#include "controls.h"
#include "import/formats.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// GLFW names keys by their place on a US keyboard, which is what W A S D want.
static const int GLFW_KEYS[ALL_KEYS] = {
    GLFW_KEY_UP,
    GLFW_KEY_DOWN,
    GLFW_KEY_LEFT,
    GLFW_KEY_RIGHT,
    GLFW_KEY_PAGE_UP,
    GLFW_KEY_PAGE_DOWN,
    GLFW_KEY_HOME,
    GLFW_KEY_END,
    GLFW_KEY_W,
    GLFW_KEY_A,
    GLFW_KEY_S,
    GLFW_KEY_D,
    GLFW_KEY_LEFT_SHIFT,
    GLFW_KEY_SPACE,
    GLFW_KEY_TAB,
    GLFW_KEY_R,
    GLFW_KEY_M,
    GLFW_KEY_I,
    GLFW_KEY_P,
    GLFW_KEY_B,
    GLFW_KEY_V,
    GLFW_KEY_L,
    GLFW_KEY_F1,
    GLFW_KEY_F3,
    GLFW_KEY_ENTER,
    GLFW_KEY_F11,
    GLFW_KEY_F12,
    GLFW_KEY_ESCAPE,
    GLFW_KEY_G,
    GLFW_KEY_H,
    GLFW_KEY_C,
    GLFW_KEY_LEFT_BRACKET,
    GLFW_KEY_RIGHT_BRACKET,
    GLFW_KEY_BACKSPACE,
};

// A press that moves less than this is a click.
static const double CLICK_SLOP = 4;

static key key_at(int code)
{
    if (code == GLFW_KEY_RIGHT_SHIFT) {
        return KEY_SHIFT;
    }
    if (code == GLFW_KEY_KP_ENTER) {
        return KEY_ENTER;
    }
    key found = KEY_UP;
    while (found < ALL_KEYS && GLFW_KEYS[found] != code) {
        found++;
    }
    return found;
}

// The other letters go by what is printed on the key, or failing that, by place too.
static key key_of(int code, int scancode)
{
    const key placed = key_at(code);
    const char *printed = placed < KEY_TAB ? NULL : glfwGetKeyName(code, scancode);
    for (key which = KEY_TAB; printed && which < ALL_KEYS; which++) {
        if (word_is(bytes_of(printed), KEY_NAMES[which])) {
            return which;
        }
    }
    return placed;
}

// When the window loses focus, GLFW sends a release for each key and button that was down.
static void on_key(GLFWwindow *window, int code, int scancode, int action, int modifiers)
{
    controls *events = glfwGetWindowUserPointer(window);
    const key which = key_of(code, scancode);
    if (which == ALL_KEYS || (which == KEY_TAB && action == GLFW_PRESS && (modifiers & GLFW_MOD_ALT))) {
        return;
    }
    const event_kind kinds[] = {
        [GLFW_PRESS] = EVENT_PRESS, [GLFW_REPEAT] = EVENT_REPEAT, [GLFW_RELEASE] = EVENT_RELEASE};
    input_add_event(&events->user, (key_event){kinds[action], which, (modifiers & GLFW_MOD_SHIFT) != 0});
}

static void on_character(GLFWwindow *window, unsigned int character)
{
    input_add_event(&((controls *)glfwGetWindowUserPointer(window))->user,
                    (key_event){EVENT_CHARACTER, character, false});
}

static void on_pointer(GLFWwindow *window, double x, double y)
{
    controls *events = glfwGetWindowUserPointer(window);
    events->has_dragged |= hypot(x - events->pressed_at.x, y - events->pressed_at.y) > CLICK_SLOP;
    if (events->is_dragging && !events->has_dragged) {
        return;
    }
    if (events->is_dragging || events->is_captured) {
        events->user.pointer.drag.x += x - events->pointer.x;
        events->user.pointer.drag.y += y - events->pointer.y;
    }
    events->pointer = (rw_vec2){x, y};
    events->user.pointer.has_moved = true;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    controls *events = glfwGetWindowUserPointer(window);
    if (button == GLFW_MOUSE_BUTTON_RIGHT && action == GLFW_PRESS) {
        controls_capture(events, !events->is_captured);
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
        events->user.pointer.has_clicked |=
            action == GLFW_RELEASE && events->is_dragging && (events->is_captured || !events->has_dragged);
        events->is_dragging = action == GLFW_PRESS;
        events->has_dragged = events->is_captured;
        events->pressed_at = events->pointer;
    }
}

static void on_wheel(GLFWwindow *window, double sideways, double up)
{
    (void)sideways;
    ((controls *)glfwGetWindowUserPointer(window))->user.pointer.wheel += up;
}

static void on_focus(GLFWwindow *window, int has_focus)
{
    if (!has_focus) {
        controls_capture(glfwGetWindowUserPointer(window), false);
    }
}

static void on_damage(GLFWwindow *window)
{
    ((controls *)glfwGetWindowUserPointer(window))->is_damaged = true;
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width;
    (void)height;
    on_damage(window);
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    controls *events = glfwGetWindowUserPointer(window);
    // A model is often dropped together with its materials and textures.
    for (int i = 0; i < count; i++) {
        if (is_model_name(paths[i]) || (i == count - 1 && events->user.dropped.count == 0)) {
            path_list_add(&events->user.dropped, paths[i]);
        }
    }
}

void controls_attach(controls *events, GLFWwindow *window)
{
    *events = (controls){.window = window, .is_damaged = true};
    glfwGetCursorPos(window, &events->pointer.x, &events->pointer.y);
    glfwSetWindowUserPointer(window, events);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwSetWindowRefreshCallback(window, on_damage);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetDropCallback(window, on_drop);
}

void controls_locate_pointer(controls *events, const display *screen)
{
    pointer_input *pointer = &events->user.pointer;
    const rw_vec2 at = events->pointer;
    pointer->is_captured = events->is_captured;
    pointer->at = display_pointer(screen, at);
    pointer->dragged_from = display_pointer(screen, (rw_vec2){at.x - pointer->drag.x, at.y - pointer->drag.y});
}

void controls_capture(controls *events, bool captured)
{
    if (captured != events->is_captured) {
        events->is_captured = captured;
        glfwSetInputMode(events->window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(events->window, &events->pointer.x, &events->pointer.y);
    }
}
