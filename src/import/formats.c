#include "formats.h"

static const struct {
    const char *extension;
    reader *read;
} READERS[] = {
    {".obj", read_obj}, {".ply", read_ply}, {".stl", read_stl}, {".gltf", read_gltf}, {".glb", read_gltf},
    {".fbx", read_fbx}, {".dae", read_dae}, {".3ds", read_3ds}, {".ifc", read_ifc},   {".ifczip", read_ifczip},
};

static const char *const OTHER_MODELS[] = {".3dm",  ".3mf", ".blend", ".dwg", ".dxf", ".kmz",  ".max",  ".pln", ".rvt",
                                           ".sh3d", ".skp", ".step",  ".stp", ".usd", ".usda", ".usdc", ".usdz"};

reader *reader_for(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(READERS); i++) {
        if (path_has_extension(path, READERS[i].extension)) {
            return READERS[i].read;
        }
    }
    return NULL;
}

bool is_model_name(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(OTHER_MODELS); i++) {
        if (path_has_extension(path, OTHER_MODELS[i])) {
            return true;
        }
    }
    return reader_for(path) != NULL;
}

bool is_material_name(const char *path)
{
    return path_has_extension(path, ".mtl");
}
