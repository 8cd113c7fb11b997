// What goes into SVG and HTML: users' text, which must stay text, and bytes.
#ifndef ANALYSIS_MARKUP_H
#define ANALYSIS_MARKUP_H

#include <stdint.h>
#include <stdio.h>

void write_escaped(FILE *file, const char *words);
void write_base64(FILE *file, const uint8_t *data, size_t size);

#endif
