#include "archive.h"
#include "base/path.h"

#include "base/unicode.h"
#include "formats.h"
#include "platform/files.h"
#include <minizip/unzip.h>
#include <stdio.h>

// Text packs to about a tenth. What claims far more than that is built to fill the memory.
static const double BEST_RATIO = 200;
static const double ALWAYS_ALLOWED = 64e6; // bytes
enum { BLOCK = 4 << 20, MAX_INNER_ARCHIVES = 8 };
// A zip with no files is its closing record alone.
enum { EMPTY_ZIP_BYTES = 22 };

static const char DAMAGED[] =
    "the archive is cut short, damaged or locked with a password; export or download it again";

// Minizip reads through these.
typedef struct {
    bytes content;
    size_t at;
} memory_file;

typedef struct {
    string_id name;
    uint32_t namesake; // the one before it with the same last part, or NONE
    unzFile zip;
    unz64_file_pos position;
    uint64_t size;
} member;

struct archive {
    report *out;
    double allowance; // bytes that may still be unpacked
    memory_file sources[1 + MAX_INNER_ARCHIVES];
    unzFile zips[1 + MAX_INNER_ARCHIVES];
    int zip_count;
    LIST(member) members;
    string_pool names;
    name_index by_last_part;
};

static voidpf open_memory(voidpf file, const void *name, int mode)
{
    (void)name;
    (void)mode;
    return file;
}

static uLong read_memory(voidpf context, voidpf file, void *to, uLong size)
{
    (void)context;
    memory_file *from = file;
    const size_t count = size < from->content.size - from->at ? size : from->content.size - from->at;
    memcpy(to, from->content.at + from->at, count);
    from->at += count;
    return count;
}

static ZPOS64_T tell_memory(voidpf context, voidpf file)
{
    (void)context;
    return ((memory_file *)file)->at;
}

static long seek_memory(voidpf context, voidpf file, ZPOS64_T offset, int origin)
{
    (void)context;
    memory_file *from = file;
    const size_t starts[] = {[ZLIB_FILEFUNC_SEEK_SET] = 0,
                             [ZLIB_FILEFUNC_SEEK_CUR] = from->at,
                             [ZLIB_FILEFUNC_SEEK_END] = from->content.size};
    if (offset > from->content.size - starts[origin]) {
        return -1;
    }
    from->at = (size_t)(starts[origin] + offset);
    return 0;
}

static int succeed(voidpf context, voidpf file)
{
    (void)context;
    (void)file;
    return 0;
}

static bool add_member(archive *self, unzFile zip, const char *name, uint64_t size)
{
    member added = {.zip = zip, .size = size};
    unzGetFilePos64(zip, &added.position);
    char *key = fold_case(path_base_name(name));
    added.namesake = key ? index_find(&self->by_last_part, bytes_of(key)) : NONE;
    const bool is_added = key && index_set(&self->by_last_part, bytes_of(key), (uint32_t)self->members.count) &&
                          pool_add(&self->names, bytes_of(name), &added.name) && list_add(&self->members, added);
    free(key);
    return is_added || fail_memory(self->out);
}

static bool add_zip(archive *self, bytes content)
{
    self->sources[self->zip_count] = (memory_file){content, 0};
    zlib_filefunc64_def access = {.zopen64_file = open_memory,
                                  .zread_file = read_memory,
                                  .ztell64_file = tell_memory,
                                  .zseek64_file = seek_memory,
                                  .zclose_file = succeed,
                                  .zerror_file = succeed,
                                  .opaque = &self->sources[self->zip_count]};
    unzFile zip = self->zips[self->zip_count++] = unzOpen2_64("", &access);
    bool is_added = zip || fail(self->out, "%s", DAMAGED);
    int status = unzGoToFirstFile(zip);
    for (; is_added && status == UNZ_OK; status = unzGoToNextFile(zip)) {
        char name[PATH_SIZE] = "";
        unz_file_info64 facts;
        is_added = unzGetCurrentFileInfo64(zip, &facts, name, sizeof name - 1, NULL, 0, NULL, 0) == UNZ_OK ||
                   fail(self->out, "%s", DAMAGED);
        for (char *backslash = name; (backslash = strchr(backslash, '\\'));) {
            *backslash = '/';
        }
        // macOS adds a "._" twin for each file.
        if (is_added && *path_base_name(name) && !bytes_start_with(bytes_of(path_base_name(name)), "._")) {
            is_added = add_member(self, zip, name, facts.uncompressed_size);
        }
    }
    return is_added &&
           (status == UNZ_END_OF_LIST_OF_FILE || content.size == EMPTY_ZIP_BYTES || fail(self->out, "%s", DAMAGED));
}

// Beside a model, one that cannot be read is somebody's old extra, and does no harm.
static bool add_inner_zip(archive *self, uint32_t number, bool is_extra)
{
    report *out = self->out;
    bytes inner = {0};
    const char *reason = archive_read(self, number, &inner);
    report unheard = {.path = out->path};
    self->out = is_extra ? &unheard : out;
    const bool is_added = reason ? fail(self->out, "%s", reason) : add_zip(self, inner);
    self->out = out;
    return (is_added || is_extra) && report_may_continue(out);
}

archive *archive_open(bytes content, report *out)
{
    archive *self = calloc(1, sizeof *self);
    if (!self) {
        (void)fail_memory(out);
        return NULL;
    }
    self->out = out;
    self->allowance = ALWAYS_ALLOWED + BEST_RATIO * (double)content.size;
    bool is_open = add_zip(self, content);
    bool has_model = false;
    for (uint32_t i = 0; i < archive_count(self); i++) {
        has_model |= reader_for(archive_name(self, i)) != NULL;
    }
    for (uint32_t i = 0, count = archive_count(self); is_open && i < count && self->zip_count <= MAX_INNER_ARCHIVES;
         i++) {
        if (path_has_extension(archive_name(self, i), ".zip")) {
            is_open = add_inner_zip(self, i, has_model);
        }
    }
    if (!is_open) {
        archive_close(self);
    }
    return is_open ? self : NULL;
}

void archive_close(archive *self)
{
    if (!self) {
        return;
    }
    for (int i = 0; i < self->zip_count; i++) {
        unzClose(self->zips[i]);
        file_free(i > 0 ? self->sources[i].content : (bytes){0});
    }
    free(self->members.at);
    free(self->names.at);
    index_free(&self->by_last_part);
    free(self);
}

uint32_t archive_count(const archive *self)
{
    return (uint32_t)self->members.count;
}

const char *archive_name(const archive *self, uint32_t number)
{
    return pool_string(&self->names, self->members.at[number].name);
}

// Counts the start of both as one more character, so that a whole match wins.
static size_t common_ending(bytes a, bytes b)
{
    size_t length = 0;
    while (length < a.size && length < b.size &&
           ascii_lower(a.at[a.size - 1 - length]) == ascii_lower(b.at[b.size - 1 - length])) {
        length++;
    }
    return length == a.size && length == b.size ? length + 1 : length;
}

uint32_t archive_find(const archive *self, const char *path)
{
    enum { MOST_NAMESAKES = 1000 };
    char *key = fold_case(path_base_name(path));
    uint32_t best = key ? index_find(&self->by_last_part, bytes_of(key)) : NONE;
    free(key);
    size_t longest = 0;
    for (uint32_t next = best, tried = 0; next != NONE && tried < MOST_NAMESAKES;
         next = self->members.at[next].namesake, tried++) {
        const size_t length = common_ending(bytes_of(path), bytes_of(archive_name(self, next)));
        if (length > longest) {
            longest = length;
            best = next;
        }
    }
    return best;
}

static bool unpack(member *which, report *out, char *memory)
{
    if (unzGoToFilePos64(which->zip, &which->position) != UNZ_OK || unzOpenCurrentFile(which->zip) != UNZ_OK) {
        return false;
    }
    size_t done = 0;
    for (int got = 1; got > 0 && done < which->size && report_may_continue(out);) {
        got = unzReadCurrentFile(which->zip, memory + done,
                                 (unsigned)(which->size - done < BLOCK ? which->size - done : BLOCK));
        done += (size_t)(got > 0 ? got : 0);
    }
    // Closing checks the sum.
    return unzCloseCurrentFile(which->zip) == UNZ_OK && done == which->size;
}

const char *archive_read(archive *self, uint32_t number, bytes *content)
{
    member *which = &self->members.at[number];
    if ((double)which->size > self->allowance) {
        return "the archive would grow over 200 times, which is past the limit; if you trust it, unpack it first";
    }
    self->allowance -= (double)which->size;
    char *memory = which->size < SIZE_MAX / 2 ? file_allocate((size_t)which->size) : NULL;
    const bytes whole = {memory, (size_t)which->size};
    if (!memory || !unpack(which, self->out, memory)) {
        file_free(whole);
        return memory ? DAMAGED : "out of memory";
    }
    *content = whole;
    return NULL;
}
