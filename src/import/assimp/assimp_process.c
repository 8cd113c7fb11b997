// The child fills a builder of its own, and sends its error and then the builder down the pipe.
#include "assimp_process.h"
#include "base/path.h"
#include "import/import.h"
#include "model/parcel.h"
#include "platform/child.h"

#include <errno.h>

static const char CHILD_NAME[] = "roomwalk-importer";

// Of processor time. Assimp's slowest reader needs well under a second for a megabyte.
static const double BASE_SECONDS = 8;
static const double SECONDS_PER_MEGABYTE = 5;
// Of memory. Draco packs a triangle into a byte or two, and Assimp spends a few hundred on it.
static const double BASE_MEGABYTES = 600;
static const double BYTES_PER_BYTE = 300;

static bool send_to_parent(void *answer, const void *from, size_t size)
{
    return fwrite(from, 1, size, answer) == size;
}

// The argument is the format's digit and then the path.
static void work_as_child(const char *argument, bytes content, FILE *answer)
{
    report out = {.path = argument + 1};
    model_builder builder = {.out = &out};
    if (!assimp_read((assimp_format)(argument[0] - '0'), content, &builder)) {
        builder_free(&builder);
    }
    send_to_parent(answer, out.error, sizeof out.error);
    parcel_send(&builder, (parcel_label){0}, send_to_parent, answer);
}

void import_run_if_child(int argc, char **argv)
{
    child_run_if_named(argc, argv, CHILD_NAME, work_as_child);
}

typedef struct {
    child *worker;
    report *out;
} pipe_end;

static bool receive_from_child(void *context, void *to, size_t size)
{
    const pipe_end *from = context;
    return child_receive(from->worker, to, size, from->out);
}

static bool run_child(assimp_format format, bytes content, model_builder *builder)
{
    report *out = builder->out;
    const char *advice = format == ASSIMP_DRACO ? "export it again without Draco compression"
                                                : "export it again as glTF 2.0, for instance from Blender";
    const double megabytes = (double)content.size / 1e6;
    const child_limits limits = {BASE_SECONDS + SECONDS_PER_MEGABYTE * megabytes,
                                 BASE_MEGABYTES + BYTES_PER_BYTE * megabytes};
    char argument[PATH_SIZE + 1];
    snprintf(argument, sizeof argument, "%d%s", (int)format, out->path);
    child worker;
    if (!child_start(&worker, CHILD_NAME, argument, content, limits)) {
        return fail(out, "the importer could not be started: %s", strerror(errno));
    }
    char error[MESSAGE_SIZE] = "";
    const bool is_whole = child_receive(&worker, error, sizeof error, out) &&
                          parcel_receive(builder, &(parcel_label){0}, receive_from_child, &(pipe_end){&worker, out});
    child_end(&worker);
    if (worker.has_outgrown) {
        return fail(out,
                    "the Assimp library needs over %.0f MB for it, which is past the limit for a file of its size; %s",
                    limits.megabytes, advice);
    }
    if (!is_whole) {
        return fail(out, "the Assimp library %s while reading it; %s", worker.has_hung ? "hung" : "crashed", advice);
    }
    if (error[0]) {
        snprintf(out->error, sizeof out->error, "%.800s; %s", error, advice);
    }
    return !error[0];
}

bool import_with_assimp(assimp_format format, bytes content, model_builder *builder)
{
    model_builder received = {.out = builder->out};
    bool is_read = run_child(format, content, &received);
    for (size_t i = 0; is_read && i < builder->draft.sources.count; i++) {
        is_read = builder_add_source(&received, model_string(&builder->draft, builder->draft.sources.at[i]));
    }
    builder_free(builder);
    *builder = received;
    return is_read;
}
