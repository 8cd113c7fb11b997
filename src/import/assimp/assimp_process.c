// The child fills a builder of its own and sends it down the pipe: a `reply`, and then the items of each list.
#include "assimp_process.h"
#include "assimp_reader.h"
#include "import/import.h"
#include "platform/child.h"

#include <errno.h>

static const char CHILD_NAME[] = "roomwalk-importer";

// Of processor time. Assimp's slowest reader needs well under a second for a megabyte.
static const double BASE_SECONDS = 8;
static const double SECONDS_PER_MEGABYTE = 5;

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

static void work_as_child(const char *path, FILE *answer)
{
    report out = {.path = path};
    reply sent = {.builder.out = &out};
    if (!assimp_read(&sent.builder)) {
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

static bool run_child(size_t size, const char *advice, model_builder *builder)
{
    report *out = builder->out;
    child worker;
    if (!child_start(&worker, CHILD_NAME, out->path, BASE_SECONDS + SECONDS_PER_MEGABYTE * (double)size / 1e6)) {
        return fail(out, "the importer could not be started: %s", strerror(errno));
    }
    reply got = {0};
    const bool is_whole =
        child_receive(&worker, &got, sizeof got, out) && receive_lists(&worker, &got.builder, builder);
    child_end(&worker);
    if (!is_whole) {
        return fail(out, "the Assimp library %s while reading it; %s", worker.has_hung ? "hung" : "crashed", advice);
    }
    if (got.error[0]) {
        snprintf(out->error, sizeof out->error, "%.800s; %s", got.error, advice);
    }
    return !got.error[0];
}

bool import_with_assimp(size_t size, const char *advice, model_builder *builder)
{
    model_builder received = {.out = builder->out};
    bool is_read = run_child(size, advice, &received);
    for (size_t i = 0; is_read && i < builder->draft.sources.count; i++) {
        is_read = builder_add_source(&received, model_string(&builder->draft, builder->draft.sources.at[i]));
    }
    builder_free(builder);
    *builder = received;
    return is_read;
}
