// Users' text in SVG and HTML, where it must stay text.
#ifndef ANALYSIS_MARKUP_H
#define ANALYSIS_MARKUP_H

#include <stdio.h>

void write_escaped(FILE *file, const char *words);

#endif
