// In a browser, an output is written in memory, and offered as a download once it is whole.
#include "base/report.h"
#include "host.h"
#include "output.h"

#include <stdlib.h>

struct output {
    const char *name;
    FILE *stream;
    char *content;
    size_t size;
    bool has_failed;
};

static void say_failure(const char *name)
{
    say("there is too little memory to write %s", name);
}

output *output_open(const char *name)
{
    output *out = calloc(1, sizeof *out);
    if (out) {
        out->name = name;
        out->stream = open_memstream(&out->content, &out->size);
    }
    if (!out || !out->stream) {
        say_failure(name);
        free(out);
        return NULL;
    }
    return out;
}

FILE *output_stream(const output *out)
{
    return out->stream;
}

void output_fail(output *out, int error)
{
    (void)error;
    out->has_failed = true;
}

bool output_is_sound(const output *out)
{
    return !out || (!out->has_failed && !ferror(out->stream));
}

bool output_publish(output *out)
{
    if (out) {
        fflush(out->stream);
    }
    return output_is_sound(out);
}

bool output_commit(output *out)
{
    const bool is_whole = output_publish(out);
    if (!is_whole) {
        say_failure(out->name);
    } else if (out) {
        host_save(out->name, out->content, out->size);
    }
    output_discard(out);
    return is_whole;
}

void output_discard(output *out)
{
    if (out) {
        fclose(out->stream);
        free(out->content);
        free(out);
    }
}
