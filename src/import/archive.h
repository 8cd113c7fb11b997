// A zip archive, read in memory. Archives within it count as folders, since download sites wrap one in another.
#ifndef IMPORT_ARCHIVE_H
#define IMPORT_ARCHIVE_H

#include "base/report.h"
#include "base/string_pool.h"

typedef struct archive archive;

// `content` must outlive it. Null if it fails, and then the report says why.
archive *archive_open(bytes content, report *out);
// Takes null.
void archive_close(archive *self);

// Its files are numbered from zero.
uint32_t archive_count(const archive *self);
const char *archive_name(const archive *self, uint32_t number);
// The file whose path ends most as this one does, in any letter case; NONE if none has its last part.
uint32_t archive_find(const archive *self, const char *path);
// As file_read does.
const char *archive_read(archive *self, uint32_t number, bytes *content);

#endif
