// Parses the input as FORMAT. A model that is accepted must then survive everything up to the first step.
#include "analysis/opening/units.h"
#include "import/conventions.h"
#include "import/import.h"
#include "import/obj/mtl_reader.h"
#include "model/collider.h"
#include "model/finish.h"
#include "model/globs.h"
#include "render/batches.h"
#include "sim/replay.h"
#include "target.h"

static void prepare(const model *source, geometry *shapes)
{
    figure joints;
    collider solid;
    draw_order order;
    if (!geometry_merge(shapes, source, NULL) || !figure_create(source, &joints) ||
        !draw_order_build(source, shapes, &order)) {
        abort();
    }
    // A joint may rest beyond the world's range.
    const rw_status status = collider_create(source, shapes, &joints, BLOCKING_ROLES, &solid);
    if (status != RW_OK && joints.count == 0) {
        abort();
    }
    for (int second = 0; status == RW_OK && second < 4; second++) {
        figure_advance(&joints, source, second * 0.7, second * 0.7 + 0.7);
        collider_follow(&solid, &joints);
    }
    draw_order_free(&order);
    collider_destroy(&solid);
    figure_free(&joints);
}

static bool read_model(bytes content, model_builder *builder)
{
    if (!import_content(content, builder->out->path, builder)) {
        return false;
    }
    conventions applied = {0};
    opening settled;
    if (!apply_named_conventions(builder, &applied) ||
        !settle_units(builder, (reading){0}, applied.is_brush_map, &settled)) {
        return false;
    }
    model source = {0};
    geometry shapes = {0};
    if (!apply_shaped_conventions(builder, settled.units, &applied) ||
        !builder_set_role(builder, "door*", ROLE_PASSABLE, &(bool){0}) ||
        !builder_set_role(builder, "roof*", ROLE_LEFT_OUT, &(bool){0}) ||
        !builder_finish(builder, settled.units, &source, &shapes)) {
        return false;
    }
    prepare(&source, &shapes);
    geometry_free(&shapes);
    model_free(&source);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = calloc(size + 1, 1);
    const bytes content = {memcpy(copy, data, size), size};
    report out = {.path = "/nonexistent/folder/input." FORMAT};
    model_builder builder = {.out = &out};
    replay script = {0};
    bool accepted = false;
    if (strcmp(FORMAT, "replay") == 0) {
        accepted = replay_parse(content, &script, &out);
    } else if (strcmp(FORMAT, "mtl") == 0) {
        accepted = read_mtl(content, &builder, &out);
    } else {
        accepted = read_model(content, &builder);
    }
    if (accepted == (out.error[0] != 0)) {
        abort(); // a refusal must have its reason, and only a refusal
    }
    replay_free(&script);
    builder_free(&builder);
    free(copy);
    return 0;
}
