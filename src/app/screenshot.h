// Pictures as PNG files.
#ifndef APP_SCREENSHOT_H
#define APP_SCREENSHOT_H

#include "frame.h"

// Draws the last tick, without the status line or the small plan, and writes it. If it cannot draw, it says why and
// discards the output. A failed write shows when that is committed.
bool screenshot_take(painter *art, const run *walk, frame_request request, output *out);

#endif
