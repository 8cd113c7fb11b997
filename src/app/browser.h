// The end in a browser. web/worker.js calls these, and each worker runs one command line: a walk, or a headless run
// that writes a page or a report.
#ifndef APP_BROWSER_H
#define APP_BROWSER_H

#include <stdbool.h>

enum { BROWSER_RUNNING = -1 };

// Before the start, each file that the user has chosen.
void browser_offer(const char *path, bool is_last);

// `view` is a second command line, to go on from, and `parcel` the path of a page's own model. Both may be empty.
// Returns the exit status, or BROWSER_RUNNING.
int browser_start(const char *line, const char *view, const char *parcel);

// The size is in pixels, and `ratio` is their number to one of the page's units. Returns as browser_start does.
int browser_frame(int width, int height, double ratio, bool is_damaged);

// `kind` is an event_kind. `placed` is the key's name on a US keyboard, as replays spell it.
void browser_key(int kind, const char *placed, const char *printed, bool has_shift);
void browser_character(unsigned character);
void browser_release_keys(void);
void browser_leave_fullscreen(void);
// In the page's units.
void browser_pointer(double x, double y);
void browser_button(bool is_down);
// From then on the pointer is at this place, without having moved.
void browser_capture(bool is_captured, double x, double y);
void browser_wheel(double notches);
void browser_stick(double right, double ahead);

#endif
