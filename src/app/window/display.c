#include "display.h"

// Of a monitor, in hertz. One that claims less than the lowest does not know.
enum { LOWEST_RATE = 20, USUAL_RATE = 60 };

static const char *last_glfw_error(void)
{
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool display_open(display *screen, pixel_size size)
{
    *screen = (display){.refresh_seconds = 1.0 / USUAL_RATE};
#ifdef GLFW_PLATFORM_X11 // from GLFW 3.4 on, which would try Wayland first, and complain
    if (!getenv("WAYLAND_DISPLAY")) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (!glfwInit()) {
        say("cannot open a display (%s); to run without one, use --headless", last_glfw_error());
        return false;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "roomwalk");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "roomwalk");
#ifdef GLFW_WAYLAND_APP_ID // from GLFW 3.4 on
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "roomwalk");
#endif
    screen->window = glfwCreateWindow(size.width, size.height, "", NULL, NULL);
    if (screen->window) {
        glfwMakeContextCurrent(screen->window);
    }
    if (!screen->window || !gladLoadGL(glfwGetProcAddress)) {
        say("the display has no OpenGL 3.3 (%s); update the graphics driver, or use --headless", last_glfw_error());
        return false;
    }
    glfwSwapInterval(1);
    return true;
}

void display_close(display *screen)
{
    glfwTerminate();
    screen->window = NULL;
}

static pixel_area window_area(const display *screen)
{
    pixel_area area = {0};
    glfwGetWindowPos(screen->window, &area.x, &area.y);
    glfwGetWindowSize(screen->window, &area.width, &area.height);
    return area;
}

static double shared_length(int a, int a_length, int b, int b_length)
{
    return greater(lesser(a + a_length, b + b_length) - greater(a, b), 0);
}

// The one that holds most of the window; null if there is none.
static GLFWmonitor *monitor_of(const display *screen)
{
    GLFWmonitor *best = glfwGetWindowMonitor(screen->window);
    int count = 0;
    GLFWmonitor **monitors = best ? NULL : glfwGetMonitors(&count);
    const pixel_area window = count > 1 ? window_area(screen) : (pixel_area){0};
    double most = -1;
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[i], &x, &y);
        const double area = mode ? shared_length(window.x, window.width, x, mode->width) *
                                       shared_length(window.y, window.height, y, mode->height)
                                 : -1;
        if (area > most) {
            most = area;
            best = monitors[i];
        }
    }
    return best;
}

static bool offers_tutorial_size(GLFWmonitor *monitor)
{
    int count = 0;
    const GLFWvidmode *modes = glfwGetVideoModes(monitor, &count);
    for (int i = 0; i < count; i++) {
        if (modes[i].width == TUTORIAL_SIZE.width && modes[i].height == TUTORIAL_SIZE.height) {
            return true;
        }
    }
    return false;
}

static double refresh_seconds(const display *screen)
{
    GLFWmonitor *monitor = monitor_of(screen);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return 1.0 / (mode && mode->refreshRate >= LOWEST_RATE ? mode->refreshRate : USUAL_RATE);
}

static void set_mode(display *screen, screen_mode mode)
{
    GLFWmonitor *monitor = monitor_of(screen);
    if (screen->mode == SCREEN_WINDOWED) {
        screen->windowed = window_area(screen);
        screen->desktop = monitor ? *glfwGetVideoMode(monitor) : (GLFWvidmode){0};
    }
    if (mode == SCREEN_WINDOWED) {
        const pixel_area old = screen->windowed;
        glfwSetWindowMonitor(screen->window, NULL, old.x, old.y, old.width, old.height, GLFW_DONT_CARE);
    } else if (monitor) {
        // Asked for a mode that is not offered, GLFW would take some other one.
        const bool switches = mode == SCREEN_TUTORIAL && offers_tutorial_size(monitor);
        const pixel_size size = switches ? TUTORIAL_SIZE : (pixel_size){screen->desktop.width, screen->desktop.height};
        glfwSetWindowMonitor(screen->window, monitor, 0, 0, size.width, size.height,
                             switches ? GLFW_DONT_CARE : screen->desktop.refreshRate);
    }
    screen->mode = mode;
    screen->refresh_seconds = refresh_seconds(screen);
}

void display_show(display *screen, const char *title, screen_mode mode)
{
    const bool was_hidden = !screen->title[0];
    if (strcmp(title, screen->title) != 0) {
        snprintf(screen->title, sizeof screen->title, "%s", title);
        glfwSetWindowTitle(screen->window, title);
    }
    if (was_hidden) {
        glfwShowWindow(screen->window);
        screen->refresh_seconds = refresh_seconds(screen);
    }
    if (mode != screen->mode) {
        set_mode(screen, mode);
    }
}

pixel_size display_size(const display *screen)
{
    pixel_size size = {0};
    glfwGetFramebufferSize(screen->window, &size.width, &size.height);
    return (pixel_size){size.width > 0 ? size.width : 1, size.height > 0 ? size.height : 1};
}

double display_scale(const display *screen)
{
    float scale = 1;
    glfwGetWindowContentScale(screen->window, &scale, NULL);
    return (double)scale;
}

double display_density(const display *screen)
{
    int width = 0;
    glfwGetWindowSize(screen->window, &width, NULL);
    return display_size(screen).width / greater(width, 1);
}
