#include "controls.h"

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

// When the window loses focus, GLFW sends a release for each key and button that was down.
static void on_key(GLFWwindow *window, int code, int scancode, int action, int modifiers)
{
    controls *events = glfwGetWindowUserPointer(window);
    const key which = key_meant(key_at(code), glfwGetKeyName(code, scancode));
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
    input_move_pointer(&((controls *)glfwGetWindowUserPointer(window))->user, (rw_vec2){x, y});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    controls *events = glfwGetWindowUserPointer(window);
    if (button == GLFW_MOUSE_BUTTON_RIGHT && action == GLFW_PRESS) {
        controls_capture(events, !events->user.pointer.is_captured);
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
        input_set_button(&events->user, action == GLFW_PRESS);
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
    for (int i = 0; i < count; i++) {
        input_offer_file(&events->user, paths[i], i == count - 1);
    }
}

void controls_attach(controls *events, GLFWwindow *window)
{
    *events = (controls){.window = window, .is_damaged = true};
    glfwGetCursorPos(window, &events->user.mouse.at.x, &events->user.mouse.at.y);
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

void controls_capture(controls *events, bool captured)
{
    if (captured != events->user.pointer.is_captured) {
        events->user.pointer.is_captured = captured;
        glfwSetInputMode(events->window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(events->window, &events->user.mouse.at.x, &events->user.mouse.at.y);
    }
}
