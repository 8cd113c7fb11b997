// The child fills a builder of its own and sends it down the pipe: a `reply`, and then the items of each list.
#include "assimp_process.h"
#include "base/path.h"
#include "import/import.h"
#include "platform/child.h"

#include <errno.h>

static const char CHILD_NAME[] = "roomwalk-importer";

// Of processor time. Assimp's slowest reader needs well under a second for a megabyte.
static const double BASE_SECONDS = 8;
static const double SECONDS_PER_MEGABYTE = 5;
// Of memory. Draco packs a triangle into a byte or two, and Assimp spends a few hundred on it.
static const double BASE_MEGABYTES = 600;
static const double BYTES_PER_BYTE = 300;

typedef struct {
    char error[MESSAGE_SIZE];
    model_builder builder; // only its counts and `declared` mean anything to the parent
} reply;

// clang-format off
#define FOR_EACH_LIST(action) \
    action(points) action(normals) action(colours) action(uvs[SLOT_BASE]) action(uvs[SLOT_EXTRA]) action(triangles) \
    action(draft.elements) action(draft.aliases) action(draft.instances) action(draft.transforms) action(draft.meshes) \
    action(draft.materials) action(draft.images) action(draft.embedded) action(draft.strings)
// clang-format on

static void send_items(FILE *answer, const void *items, size_t size)
{
    if (size > 0) {
        fwrite(items, 1, size, answer);
    }
}

// The argument is the format's digit and then the path.
static void work_as_child(const char *argument, bytes content, FILE *answer)
{
    report out = {.path = argument + 1};
    reply sent = {.builder.out = &out};
    if (!assimp_read((assimp_format)(argument[0] - '0'), content, &sent.builder)) {
        snprintf(sent.error, sizeof sent.error, "%s", out.error);
        builder_free(&sent.builder);
    }
    send_items(answer, &sent, sizeof sent);
#define SEND(list) send_items(answer, sent.builder.list.at, sent.builder.list.count * sizeof *sent.builder.list.at);
    FOR_EACH_LIST(SEND)
}

void import_run_if_child(int argc, char **argv)
{
    child_run_if_named(argc, argv, CHILD_NAME, work_as_child);
}

static bool receive_lists(child *worker, const model_builder *sent, model_builder *builder)
{
    builder->declared = sent->declared;
#define RECEIVE(list)                                                                                                  \
    if (!list_reserve(&builder->list, sent->list.count)) {                                                             \
        return fail_memory(builder->out);                                                                              \
    }                                                                                                                  \
    if (!child_receive(worker, builder->list.at, sent->list.count * sizeof *sent->list.at, builder->out)) {            \
        return false;                                                                                                  \
    }                                                                                                                  \
    builder->list.count = sent->list.count;
    FOR_EACH_LIST(RECEIVE)
    return true;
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
    reply got = {0};
    const bool is_whole =
        child_receive(&worker, &got, sizeof got, out) && receive_lists(&worker, &got.builder, builder);
    child_end(&worker);
    if (worker.has_outgrown) {
        return fail(out,
                    "the Assimp library needs over %.0f MB for it, which is past the limit for a file of its size; %s",
                    limits.megabytes, advice);
    }
    if (!is_whole) {
        return fail(out, "the Assimp library %s while reading it; %s", worker.has_hung ? "hung" : "crashed", advice);
    }
    if (got.error[0]) {
        snprintf(out->error, sizeof out->error, "%.800s; %s", got.error, advice);
    }
    return !got.error[0];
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
