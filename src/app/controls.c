#include "controls.h"
#include "scene/readers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// GLFW names keys by their place on a US keyboard, which is what W A S D want.
static const int GLFW_KEYS[KEY_COUNT] = {
    GLFW_KEY_UP,         GLFW_KEY_DOWN,  GLFW_KEY_LEFT,  GLFW_KEY_RIGHT, GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN,
    GLFW_KEY_HOME,       GLFW_KEY_END,   GLFW_KEY_W,     GLFW_KEY_A,     GLFW_KEY_S,       GLFW_KEY_D,
    GLFW_KEY_LEFT_SHIFT, GLFW_KEY_SPACE, GLFW_KEY_TAB,   GLFW_KEY_R,     GLFW_KEY_M,       GLFW_KEY_I,
    GLFW_KEY_F1,         GLFW_KEY_F3,    GLFW_KEY_ENTER, GLFW_KEY_F11,   GLFW_KEY_F12,     GLFW_KEY_ESCAPE,
};

// A press that moves less than this is a click.
static const double CLICK_SLOP = 4;

static key key_at(int code)
{
    code = code == GLFW_KEY_RIGHT_SHIFT ? GLFW_KEY_LEFT_SHIFT : code == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : code;
    key found = KEY_UP;
    while (found < KEY_COUNT && GLFW_KEYS[found] != code) {
        found++;
    }
    return found;
}

// The other letters go by what is printed on the key, or failing that, by place too.
static key key_of(int code, int scancode)
{
    const key placed = key_at(code);
    const char *printed = placed < KEY_TAB ? NULL : glfwGetKeyName(code, scancode);
    if (!printed || !printed[0] || printed[1]) {
        return placed;
    }
    return printed[0] == 'r' ? KEY_R : printed[0] == 'm' ? KEY_M : printed[0] == 'i' ? KEY_I : placed;
}

// When the window loses focus, GLFW sends a release for each key and button that was down.
static void on_key(GLFWwindow *window, int code, int scancode, int action, int modifiers)
{
    controls *user = glfwGetWindowUserPointer(window);
    const key which = key_of(code, scancode);
    if (which == KEY_COUNT || (which == KEY_TAB && action == GLFW_PRESS && (modifiers & GLFW_MOD_ALT))) {
        return;
    }
    if (action == GLFW_PRESS) {
        user->down |= KEY_BIT(which) & HELD_KEYS;
        user->presses[which] = (uint8_t)(user->presses[which] + (user->presses[which] < UINT8_MAX));
    } else if (action == GLFW_RELEASE) {
        user->down &= ~KEY_BIT(which);
    }
}

static void on_pointer(GLFWwindow *window, double x, double y)
{
    controls *user = glfwGetWindowUserPointer(window);
    user->has_dragged |= hypot(x - user->pressed_at.x, y - user->pressed_at.y) > CLICK_SLOP;
    if (user->is_dragging && !user->has_dragged) {
        return;
    }
    if (user->is_dragging || user->is_captured) {
        user->drag = (rw_vec2){user->drag.x + x - user->pointer.x, user->drag.y + y - user->pointer.y};
    }
    user->pointer = (rw_vec2){x, y};
    user->has_moved = true;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    controls *user = glfwGetWindowUserPointer(window);
    if (button == GLFW_MOUSE_BUTTON_RIGHT && action == GLFW_PRESS) {
        controls_capture(user, !user->is_captured);
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
        user->has_clicked |= action == GLFW_RELEASE && user->is_dragging && !user->has_dragged;
        user->is_dragging = action == GLFW_PRESS;
        user->has_dragged = user->is_captured;
        user->pressed_at = user->pointer;
    }
}

static void on_wheel(GLFWwindow *window, double sideways, double up)
{
    (void)sideways;
    ((controls *)glfwGetWindowUserPointer(window))->wheel += up;
}

static void on_focus(GLFWwindow *window, int has_focus)
{
    if (!has_focus) {
        controls_capture(glfwGetWindowUserPointer(window), false);
    }
}

static void on_damage(GLFWwindow *window)
{
    ((controls *)glfwGetWindowUserPointer(window))->needs_drawing = true;
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width;
    (void)height;
    on_damage(window);
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    controls *user = glfwGetWindowUserPointer(window);
    // A model is often dropped together with its materials and textures.
    for (int i = count - 1; i >= 0; i--) {
        if (i == count - 1 || is_model_name(paths[i])) {
            snprintf(user->dropped, sizeof user->dropped, "%s", paths[i]);
        }
    }
}

void controls_attach(controls *user, GLFWwindow *window)
{
    *user = (controls){.window = window, .needs_drawing = true};
    glfwGetCursorPos(window, &user->pointer.x, &user->pointer.y);
    glfwSetWindowUserPointer(window, user);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwSetWindowRefreshCallback(window, on_damage);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetDropCallback(window, on_drop);
}

key_set controls_next_keys(controls *user)
{
    key_set keys = user->down;
    for (key which = KEY_UP; which < KEY_COUNT; which++) {
        // A key that acts once has to be up for a tick between two presses.
        if (user->presses[which] > 0 && !has_key(user->last_tick & ~HELD_KEYS, which)) {
            user->presses[which]--;
            keys |= KEY_BIT(which);
        }
    }
    return user->last_tick = keys;
}

bool controls_have_keys(const controls *user)
{
    return (user->down & ~KEY_BIT(KEY_SHIFT)) ||
           memcmp(user->presses, (uint8_t[KEY_COUNT]){0}, sizeof user->presses) != 0;
}

void controls_capture(controls *user, bool captured)
{
    if (captured != user->is_captured) {
        user->is_captured = captured;
        glfwSetInputMode(user->window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(user->window, &user->pointer.x, &user->pointer.y);
    }
}
