// Pictures as PNG files.
#ifndef APP_SCREENSHOT_H
#define APP_SCREENSHOT_H

#include "platform/output.h"
#include "render/target.h"

// A failure shows when the output is committed.
void write_png(const target *picture, const char *comment, output *out);

// For a data URI. With no memory it writes nothing.
void write_png_in_base64(const target *picture, FILE *file);

enum { SCREENSHOT_NAME_SIZE = 32 };

// "roomwalk-001.png", or the next number that is free in the current folder.
void next_screenshot_name(char name[SCREENSHOT_NAME_SIZE]);

#endif
