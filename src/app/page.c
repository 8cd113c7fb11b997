#include "page.h"
#include "analysis/markup.h"
#include "import/redaction.h"
#include "model/globs.h"
#include "model/parcel.h"
#include "platform/files.h"
#include "platform/process.h"

#include <zlib.h>

// The start of the element, in web/page.html.
static const char PLACE[] = "<script id=\"model\" type=\"text/plain\"";
// Browsers hold no string of over 512 million characters, and the page's text is one.
static const uLong MAX_PACKED = 350000000;

bool page_read_blank(bytes *blank)
{
    // From the program's folder, when it is installed and when it is in a checkout.
    static const char *const PATHS[] = {"../share/roomwalk/roomwalk.html", "../build-web/roomwalk.html"};
    char folder[PATH_SIZE];
    program_folder(folder);
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        char path[PATH_SIZE];
        if (path_join(folder, bytes_of(PATHS[i]), path) && !file_read(path, &(report){0}, blank) &&
            strstr(blank->at, PLACE)) {
            return true;
        }
        file_free(*blank);
        *blank = (bytes){0};
    }
    say("--page needs roomwalk.html, which this build does not have; make it with scripts/web, or install a package of "
        "roomwalk");
    return false;
}

// What has been hidden since the model was opened.
static bool leave_out_hidden(scene *open, report *out)
{
    model_builder builder = {.out = out};
    parcel_label label;
    bool is_done = parcel_unwrap((bytes){open->parcel.at, open->parcel.count}, &builder, &label);
    for (size_t i = 0; is_done && i < open->hidden.elements.count; i++) {
        char exact[PATH_SIZE];
        write_exact_glob(&open->source, open->hidden.elements.at[i], exact);
        is_done = builder_set_role(&builder, exact, ROLE_LEFT_OUT, &(bool){0});
    }
    is_done = is_done && builder_redact(&builder, &label.focus) && parcel_wrap(&builder, label, &open->parcel);
    builder_free(&builder);
    return is_done;
}

static bool write_model(scene *open, report *out, FILE *file)
{
    // Compression runs from 1, the quickest, to 9, the smallest.
    enum { LEVEL = 4 };
    if (open->hidden.elements.count > 0 && !leave_out_hidden(open, out)) {
        return false;
    }
    uLong size = compressBound(open->parcel.count);
    size = size < MAX_PACKED ? size : MAX_PACKED;
    uint8_t *packed = malloc(size);
    const int status =
        packed ? compress2(packed, &size, (const Bytef *)open->parcel.at, open->parcel.count, LEVEL) : Z_MEM_ERROR;
    write_base64(file, packed, status == Z_OK ? size : 0);
    free(packed);
    if (status == Z_BUF_ERROR) {
        return fail(out, "compressed, it is past a page's limit of %lu MB; leave some of it out with --hide",
                    MAX_PACKED / 1000000);
    }
    return status == Z_OK || fail_memory(out);
}

bool page_write(bytes blank, scene *open, bool has_model, const shell_line *view, output *out)
{
    FILE *file = output_stream(out);
    const char *rest = strstr(blank.at, PLACE) + strlen(PLACE);
    fwrite(blank.at, 1, (size_t)(rest - blank.at), file);
    fputs(" data-name=\"", file);
    write_escaped(file, has_model ? path_base_name(open->path) : "");
    fputs("\" data-view=\"", file);
    write_escaped(file, view->words);
    fputs("\">", file);
    report problems = {.path = open->path};
    if (has_model && !write_model(open, &problems, file)) {
        say("%s", problems.error);
        return false;
    }
    fputs(rest + strlen(">"), file);
    return true;
}
