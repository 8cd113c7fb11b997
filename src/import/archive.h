// Takes a file out of a zip archive, in memory.
#ifndef IMPORT_ARCHIVE_H
#define IMPORT_ARCHIVE_H

#include "base/bytes.h"
#include "base/report.h"

// Unpacks the one file whose name has this extension. The caller frees `unpacked->at`.
bool archive_extract(bytes archive, const char *extension, report *out, bytes *unpacked);

#endif
