// From files to one model. Each file is read and interpreted by itself, and several are then joined in metres.
#include "analysis/opening/units.h"
#include "import/conventions.h"
#include "import/import.h"
#include "import/redaction.h"
#include "model/element_ids.h"
#include "model/finish.h"
#include "model/globs.h"
#include "model/joining.h"
#include "model/parcel.h"
#include "overwriting.h"
#include "preparation.h"

extern const char room_obj[];

static bool apply_globs(model_builder *builder, const glob_list *globs, const char *flag, element_role role)
{
    for (size_t i = 0; i < globs->count; i++) {
        bool matched = false;
        if (!builder_set_role(builder, globs->at[i], role, &matched)) {
            return false;
        }
        if (!matched) {
            say("%s: nothing matches %s \"%s\"; --list shows the names", builder->out->path, flag, globs->at[i]);
        }
    }
    return true;
}

static bool import_room(model_builder *builder)
{
    builder->declared = (declared_units){.units = {1, IDENTITY.y}, .is_binding = true};
    return import_content(bytes_of(room_obj), "room.obj", builder);
}

// Before anything is hidden, so that --hide never changes the coordinates.
static bool interpret(model_builder *builder, reading given, opening *settled)
{
    conventions applied = {0};
    const bool has_conventions = !builder->declared.is_binding && builder->draft.elements.at[0].class_name == 0;
    if ((has_conventions && !apply_named_conventions(builder, &applied)) ||
        !settle_units(builder, given, applied.is_brush_map, settled)) {
        return false;
    }
    if (has_conventions && !apply_shaped_conventions(builder, settled->units, &applied)) {
        return false;
    }
    if (has_conventions) {
        say_conventions(builder, settled->units, &applied);
    }
    say_units(builder, given, settled->units);
    return true;
}

static bool read_one(preparation *work, size_t number, model_builder *builder, opening *settled)
{
    const path_list *files = &work->given.files;
    work->out.path = files->count > 0 ? path_list_at(files, number) : work->made->path;
    return (files->count > 0 ? import_file(builder) : import_room(builder)) &&
           interpret(builder, work->given.units, settled);
}

// The first file says whether this is a Quake map.
static bool read_several(preparation *work, model_builder *whole, parcel_label *label)
{
    bool is_read = true;
    *label = (parcel_label){{1, IDENTITY.y}, NO_BOX, false};
    for (size_t i = 0; is_read && i < work->given.files.count; i++) {
        model_builder part = {.out = &work->out};
        opening own;
        is_read = read_one(work, i, &part, &own) && builder_join(whole, &part, own.units);
        label->is_in_quake_map |= is_read && i == 0 && own.units.scale == QUAKE_UNIT;
        builder_free(&part);
    }
    work->out.path = work->made->path;
    return is_read && (give_element_ids(&whole->draft) || fail_memory(&work->out));
}

static bool read_all(preparation *work, model_builder *builder, parcel_label *label)
{
    if (work->given.parcel.at) {
        const reading given = work->given.units;
        const bool is_read = parcel_unwrap(work->given.parcel, builder, label);
        label->units =
            (reading){given.scale > 0 ? given.scale : label->units.scale, knows_up(given) ? given.up : label->units.up};
        return is_read;
    }
    if (work->given.files.count > 1) {
        return read_several(work, builder, label);
    }
    opening settled = {0};
    const bool is_read = read_one(work, 0, builder, &settled);
    *label = (parcel_label){settled.units, settled.focus, settled.units.scale == QUAKE_UNIT};
    return is_read;
}

static bool merge(scene *made, report *out)
{
    uint32_t *doors = find_doors(&made->source);
    const bool is_merged = doors && geometry_merge(&made->merged, &made->source, doors);
    free(doors);
    return is_merged || fail_memory(out);
}

bool read_models(preparation *work, model_hints *hints)
{
    scene *made = work->made;
    model_builder builder = {.out = &work->out};
    parcel_label settled = {0};
    const bool is_read =
        read_all(work, &builder, &settled) &&
        (work->purpose < FOR_WALKING || outputs_spare_sources(work->chosen, &builder.draft, &work->out)) &&
        apply_globs(&builder, &work->chosen->passable, "--pass", ROLE_PASSABLE) &&
        apply_globs(&builder, &work->chosen->hidden, "--hide", ROLE_LEFT_OUT) &&
        (!work->chosen->outputs[OUTPUT_PAGE] ||
         (builder_redact(&builder, &settled.focus) && parcel_wrap(&builder, settled, &made->parcel))) &&
        builder_finish(&builder, settled.units, &made->source, &made->merged);
    *hints = (model_hints){builder.declared.has_start, settled.is_in_quake_map, builder.declared.start};
    builder_free(&builder);
    const rw_box all = made->source.bounds;
    const rw_box focus =
        box_is_empty(settled.focus) ? all : transform_box(&made->source.placement.from_file, settled.focus);
    made->focus = boxes_touch(focus, all) ? box_intersection(focus, all) : all;
    return is_read && report_may_continue(&work->out) && merge(made, &work->out);
}
