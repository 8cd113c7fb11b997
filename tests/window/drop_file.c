// drop_file WINDOW PATH: drops a file on an X window, as a file manager would.
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void send_message(Display *display, Window from, Window to, const char *type, long second, long third)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = XInternAtom(display, type, False),
                                .format = 32,
                                .data.l = {(long)from, second, third}}};
    XSendEvent(display, to, False, NoEventMask, &event);
}

int main(int argc, char **argv)
{
    enum { PROTOCOL_VERSION = 5 };
    Display *display = XOpenDisplay(NULL);
    if (argc != 3 || !display) {
        return 1;
    }
    const Window target = strtoul(argv[1], NULL, 0);
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    send_message(display, source, target, "XdndEnter", PROTOCOL_VERSION << 24,
                 (long)XInternAtom(display, "text/uri-list", False));
    send_message(display, source, target, "XdndDrop", 0, CurrentTime);

    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            const XSelectionRequestEvent asked = event.xselectionrequest;
            char list[4096];
            snprintf(list, sizeof list, "file://%s\r\n", argv[2]);
            XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                            (unsigned char *)list, (int)strlen(list));
            XEvent reply = {.xselection = {.type = SelectionNotify,
                                           .requestor = asked.requestor,
                                           .selection = asked.selection,
                                           .target = asked.target,
                                           .property = asked.property}};
            XSendEvent(display, asked.requestor, False, NoEventMask, &reply);
        }
    } while (event.type != ClientMessage); // XdndFinished
    XCloseDisplay(display);
    return 0;
}
