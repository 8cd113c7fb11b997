#include "archive.h"
#include "base/path.h"

#include <minizip/unzip.h>
#include <stdlib.h>

// Text packs to about a tenth. What claims far more than that is built to fill the memory.
static const double BEST_RATIO = 200;
static const double ALWAYS_ALLOWED = 64e6; // bytes
enum { BLOCK = 4 << 20 };

// Minizip reads through these.
typedef struct {
    bytes content;
    size_t at;
} memory_file;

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
    from->at = starts[origin] + offset;
    return 0;
}

static int succeed(voidpf context, voidpf file)
{
    (void)context;
    (void)file;
    return 0;
}

static bool fail_damaged(report *out)
{
    return fail(out, "the archive is cut short, damaged or locked with a password; export or download it again");
}

// Leaves the archive at that file.
static bool find_member(unzFile zip, const char *extension, report *out, unz_file_info64 *facts)
{
    unz64_file_pos position;
    int count = 0;
    for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
        char name[PATH_SIZE] = "";
        unz_file_info64 next;
        // macOS adds a "._" twin for each file.
        if (unzGetCurrentFileInfo64(zip, &next, name, sizeof name - 1, NULL, 0, NULL, 0) == UNZ_OK &&
            path_has_extension(name, extension) && !bytes_start_with(bytes_of(path_base_name(name)), "._")) {
            unzGetFilePos64(zip, &position);
            *facts = next;
            count++;
        }
    }
    if (count != 1) {
        return fail(out, "the archive holds %d %s files, and should hold one; unpack it, and open the one you want",
                    count, extension);
    }
    return unzGoToFilePos64(zip, &position) == UNZ_OK || fail_damaged(out);
}

static bool unpack(unzFile zip, size_t size, report *out, char *memory)
{
    if (unzOpenCurrentFile(zip) != UNZ_OK) {
        return fail_damaged(out);
    }
    size_t done = 0;
    for (int got = 1; got > 0 && done < size && report_may_continue(out);) {
        got = unzReadCurrentFile(zip, memory + done, (unsigned)(size - done < BLOCK ? size - done : BLOCK));
        done += (size_t)(got > 0 ? got : 0);
    }
    memory[done] = 0;
    // Closing checks the sum.
    return (unzCloseCurrentFile(zip) == UNZ_OK && done == size) || fail_damaged(out);
}

static bool extract(unzFile zip, size_t packed_size, const char *extension, report *out, bytes *unpacked)
{
    unz_file_info64 facts = {0};
    if (!find_member(zip, extension, out, &facts)) {
        return false;
    }
    if ((double)facts.uncompressed_size > ALWAYS_ALLOWED + BEST_RATIO * (double)packed_size) {
        return fail(out,
                    "the archive would grow over %g times, which is past the limit; if you trust it, unpack it first",
                    BEST_RATIO);
    }
    char *memory = malloc(facts.uncompressed_size + 1);
    if (!(memory ? unpack(zip, facts.uncompressed_size, out, memory) : fail_memory(out))) {
        free(memory);
        return false;
    }
    *unpacked = (bytes){memory, facts.uncompressed_size};
    return true;
}

bool archive_extract(bytes archive, const char *extension, report *out, bytes *unpacked)
{
    zlib_filefunc64_def access = {.zopen64_file = open_memory,
                                  .zread_file = read_memory,
                                  .ztell64_file = tell_memory,
                                  .zseek64_file = seek_memory,
                                  .zclose_file = succeed,
                                  .zerror_file = succeed,
                                  .opaque = &(memory_file){archive, 0}};
    unzFile zip = unzOpen2_64("", &access);
    if (!zip) {
        return fail_damaged(out);
    }
    const bool is_extracted = extract(zip, archive.size, extension, out, unpacked);
    unzClose(zip);
    return is_extracted;
}
