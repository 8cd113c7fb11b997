// What a browser does for the program. web/host.js has each of these.
#ifndef PLATFORM_HOST_H
#define PLATFORM_HOST_H

#include <stdbool.h>
#include <stddef.h>

// Makes a context for the program's canvas current. False if the browser has no WebGL 2 that will do.
bool host_start_webgl(void);
bool host_has_extension(const char *name);
void host_clip_control(unsigned origin, unsigned depth);
void host_draw_many(unsigned mode, const int *counts, unsigned type, const void *const *offsets, int count);

// Offers a file as a download.
void host_save(const char *name, const char *content, size_t size);

// Sends the page a fact by name, if it has changed. web/messages.d.ts lists them.
void host_tell_text(const char *name, const char *text);
void host_tell_number(const char *name, double number);

#endif
