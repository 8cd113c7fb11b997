#include "import.h"
#include "formats.h"
#include "platform/files.h"

static bool locate_images(model_builder *builder, project *files)
{
    model *draft = &builder->draft;
    for (image *picture = draft->images.at; picture < list_end(&draft->images); picture++) {
        if (picture->owner == 0) {
            continue;
        }
        const char *owner = model_string(draft, picture->owner);
        const char *name = model_string(draft, picture->name);
        char path[PATH_SIZE];
        const bool is_found = picture->is_drawn ? project_find(files, owner, name, path)
                                                : project_find_as_named(files, owner, name, path);
        if (is_found &&
            !(builder_add_string(builder, bytes_of(path), &picture->path) && builder_add_source(builder, path))) {
            return false;
        }
        if (!report_may_continue(builder->out)) {
            return false;
        }
    }
    return true;
}

bool import_content(bytes content, const char *name, model_builder *builder)
{
    report *out = builder->out;
    if (content.size == 0) {
        return fail(out, "the file is empty; export or download it again");
    }
    if (bytes_start_with(content, "version https://git-lfs")) {
        return fail(out, "this is a Git LFS pointer, not the model; fetch it with \"git lfs pull\"");
    }
    reader *read = reader_for(name);
    if (!read) {
        return fail(
            out,
            "the name does not end in .obj, .gltf, .glb, .ply, .stl, .fbx, .dae, .3ds, .ifc or .ifczip; convert the "
            "model to one of these, for instance with Blender, or if it is a point cloud, mesh it in MeshLab");
    }
    project files = {.model_path = out->path};
    const bool is_read =
        read(content, builder, &files) && builder_end_reading(builder) && locate_images(builder, &files);
    if (is_read) {
        project_say_stand_ins(&files);
    }
    project_free(&files);
    return is_read;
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
