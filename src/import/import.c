#include "import.h"
#include "formats.h"
#include "platform/files.h"
#include <stdio.h>

// An image from an archive becomes an embedded one, since the archive is closed before images are decoded.
static bool embed_image(model_builder *builder, const project *files, uint32_t number, const char *path)
{
    bytes content = {0};
    const char *reason = project_read(files, path, builder->out, &content);
    const bool is_embedded = reason ? fail(builder->out, "%s", reason) : builder_embed_image(builder, number, content);
    file_free(content);
    return is_embedded;
}

// Sets `first` to the image that is used in its place: an earlier one, if two names spell one file.
static bool locate_image(model_builder *builder, project *files, name_index *by_path, uint32_t number, uint32_t *first)
{
    image *picture = &builder->draft.images.at[number];
    const char *owner = model_string(&builder->draft, picture->owner);
    const char *name = model_string(&builder->draft, picture->name);
    char path[PATH_SIZE];
    char resolved[PATH_SIZE];
    *first = number;
    if (picture->owner == 0 || !(picture->is_drawn ? project_find(files, owner, name, path)
                                                   : project_find_as_named(files, owner, name, path))) {
        return true;
    }
    const bytes key = bytes_of(!files->packed && file_resolve(path, resolved) ? resolved : path);
    if (!picture->is_drawn) {
        return builder_add_source(builder, path);
    }
    if (index_find(by_path, key) != NONE) {
        *first = index_find(by_path, key);
        picture->is_drawn = false;
        return true;
    }
    return (index_set(by_path, key, number) || fail_memory(builder->out)) &&
           (files->packed
                ? embed_image(builder, files, number, path)
                : builder_add_string(builder, bytes_of(path), &picture->path) && builder_add_source(builder, path));
}

static bool locate_images(model_builder *builder, project *files)
{
    model *draft = &builder->draft;
    name_index by_path = {0};
    uint32_t *used = list_of_none(draft->images.count);
    bool is_done = used || fail_memory(builder->out);
    for (uint32_t i = 0; is_done && i < draft->images.count; i++) {
        is_done = locate_image(builder, files, &by_path, i, &used[i]) && report_may_continue(builder->out);
    }
    for (size_t i = 0; is_done && i < SLOT_COUNT * draft->materials.count; i++) {
        uint32_t *number = &draft->materials.at[i / SLOT_COUNT].image[i % SLOT_COUNT];
        *number = *number == NONE ? NONE : used[*number];
    }
    free(used);
    index_free(&by_path);
    return is_done;
}

static bool refuse_format(const char *name, report *out)
{
    if (export_advice(name)) {
        return fail(out, "%s files cannot be read; %s", strrchr(name, '.'), export_advice(name));
    }
    return fail(out, "the name does not end in .obj, .gltf, .glb, .ply, .stl, .fbx, .dae, .3ds, .ifc, .ifczip, .zip or "
                     ".kmz; convert the "
                     "model to one of these, for instance with Blender, or if it is a point cloud, mesh it in MeshLab");
}

static bool read_project(bytes content, reader *read, project files, model_builder *builder)
{
    if (content.size == 0) {
        return fail(builder->out, "the file is empty; export or download it again");
    }
    const bool is_read =
        read(content, builder, &files) && builder_end_reading(builder) && locate_images(builder, &files);
    if (is_read) {
        project_say_stand_ins(&files);
    }
    project_free(&files);
    return is_read;
}

// The one file of the best format that the archive has.
static bool choose_model(const archive *packed, report *out, uint32_t *chosen)
{
    uint32_t best = NONE;
    uint32_t count = 0;
    const char *unreadable = NULL;
    char names[MESSAGE_SIZE / 2] = "";
    for (uint32_t i = 0; i < archive_count(packed); i++) {
        const char *name = archive_name(packed, i);
        unreadable = export_advice(name) ? name : unreadable;
        if (format_rank(name) < best) {
            best = format_rank(name);
            *chosen = i;
            count = 0;
            names[0] = 0;
        }
        if (format_rank(name) == best && best != NONE) {
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", count++ > 0 ? ", " : "", name);
        }
    }
    if (count == 0) {
        return unreadable ? refuse_format(unreadable, out) : fail(out, "the archive holds no model");
    }
    return count == 1 ||
           fail(out, "the archive holds %u models, and should hold one; unpack it, and open those you want: %s", count,
                names);
}

static bool read_archive(bytes content, model_builder *builder)
{
    report *out = builder->out;
    archive *packed = archive_open(content, out);
    uint32_t number = 0;
    bool is_read = packed && choose_model(packed, out, &number);
    bytes inner = {0};
    if (is_read) {
        const char *name = archive_name(packed, number);
        const char *reason = archive_read(packed, number, &inner);
        const project files = {.model_path = out->path, .packed = packed, .packed_model = name};
        is_read = reason ? fail(out, "%s", reason) : read_project(inner, reader_for(name), files, builder);
    }
    builder->draft.sources.count = 0; // they are no files
    file_free(inner);
    archive_close(packed);
    return is_read;
}

bool import_content(bytes content, const char *name, model_builder *builder)
{
    report *out = builder->out;
    if (bytes_start_with(content, "version https://git-lfs")) {
        return fail(out, "this is a Git LFS pointer, not the model; fetch it with \"git lfs pull\"");
    }
    if (is_archive_name(name)) {
        return read_archive(content, builder);
    }
    return reader_for(name) ? read_project(content, reader_for(name), (project){.model_path = out->path}, builder)
                            : refuse_format(name, out);
}

bool import_file(model_builder *builder)
{
    const char *path = builder->out->path;
    bytes content = {0};
    const char *reason = file_read(path, builder->out, &content);
    if (reason) {
        return fail(builder->out, "cannot open the model: %s", reason);
    }
    const bool is_read = import_content(content, path, builder) && builder_add_source(builder, path);
    file_free(content);
    return is_read;
}
