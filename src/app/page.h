// --page: roomwalk.html, which is the program for a browser, with a model and a view put into its one empty element.
#ifndef APP_PAGE_H
#define APP_PAGE_H

#include "options.h"
#include "platform/output.h"
#include "sim/scene.h"

// Reads roomwalk.html, for file_free. Says how to get it if this build has none.
bool page_read_blank(bytes *blank);

// The scene must have its parcel, which is left out unless `has_model`. Says why if it fails.
bool page_write(bytes blank, scene *open, bool has_model, const shell_line *view, output *out);

#endif
