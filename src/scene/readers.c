#include "readers.h"

typedef bool reader(bytes content, scene *model, report *out);

static const struct {
    const char *extension;
    reader *read;
} READERS[] = {
    {".obj", read_obj}, {".ply", read_ply}, {".stl", read_stl}, {".gltf", read_gltf}, {".glb", read_gltf},
    {".fbx", read_fbx}, {".dae", read_dae}, {".3ds", read_3ds}, {".ifc", read_ifc},
};

static reader *reader_for(const char *path)
{
    for (size_t i = 0; i < sizeof READERS / sizeof *READERS; i++) {
        if (file_has_extension(path, READERS[i].extension)) {
            return READERS[i].read;
        }
    }
    return NULL;
}

bool is_model_name(const char *path)
{
    return reader_for(path) != NULL;
}

static bool has_faces(const scene *model, report *out)
{
    if (model->triangles.count > 0) {
        return scene_within_limits((double)model->points.count, (double)model->triangles.count, out);
    }
    return fail(out, "the file has no faces to walk on; if it is a point cloud, mesh it first, for instance with "
                     "MeshLab's Poisson reconstruction");
}

bool read_model(bytes content, scene *model, report *out)
{
    if (content.size == 0) {
        return fail(out, "the file is empty; export or download it again");
    }
    if (bytes_start_with(content, "version https://git-lfs")) {
        return fail(out, "this is a Git LFS pointer, not the model; fetch it with \"git lfs pull\"");
    }
    reader *read = reader_for(out->path);
    if (read) {
        return scene_begin_part(model, NONE, NONE, out) && read(content, model, out) && has_faces(model, out);
    }
    return fail(out, "the name does not end in .obj, .gltf, .glb, .ply, .stl, .fbx, .dae, .3ds or .ifc; convert the "
                     "model to one of these, for instance with Blender, or if it is a point cloud, mesh it in MeshLab");
}
