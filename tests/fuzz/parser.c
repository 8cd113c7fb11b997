// Parses the input as FORMAT. A model that is accepted must then survive everything up to the first step.
#include "app/replay.h"
#include "render/batches.h"
#include "scene/placing.h"
#include "scene/readers.h"
#include "scene/units.h"
#include "target.h"

static bool prepare(scene *model, report *out)
{
    scene_settle_units(model, 0, UP_UNKNOWN, out);
    if (!scene_place(model, out) || !scene_open_passages(model, (const char *[]){"door*"}, 1, out)) {
        return false;
    }
    rw_world *world = NULL;
    batches sorted;
    if (rw_world_create(scene_blocking_mesh(model), &world) != RW_OK || !batches_build(model, &sorted)) {
        abort();
    }
    batches_free(&sorted);
    rw_world_destroy(world);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = calloc(size + 1, 1);
    const bytes content = {memcpy(copy, data, size), size};
    report out = {.path = "/nonexistent/folder/input." FORMAT};
    scene model = {0};
    replay script = {0};
    const bool accepted = strcmp(FORMAT, "replay") == 0 ? replay_parse(content, &script, &out)
                          : strcmp(FORMAT, "mtl") == 0  ? read_mtl(content, &model, &out)
                                                        : read_model(content, &model, &out) && prepare(&model, &out);
    if (accepted == (out.error[0] != 0)) {
        abort(); // a refusal must have its reason, and only a refusal
    }
    replay_free(&script);
    scene_free(&model);
    free(copy);
    return 0;
}
