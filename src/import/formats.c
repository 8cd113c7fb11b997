#include "formats.h"

// Where an archive holds a model in several formats, the first here is the one that keeps most of it.
static const struct {
    const char *extension;
    reader *read;
} READERS[] = {
    {".ifc", read_ifc}, {".glb", read_gltf}, {".gltf", read_gltf}, {".obj", read_obj}, {".fbx", read_fbx},
    {".dae", read_dae}, {".3ds", read_3ds},  {".ply", read_ply},   {".stl", read_stl},
};

static const char *const ARCHIVES[] = {".zip", ".kmz", ".ifczip"};

static const char FROM_BLENDER[] =
    "import it into Blender and export glTF 2.0, or in the app that made it export GLB or OBJ";
static const char FROM_CAD[] = "export its 3D solids as IFC, FBX or STL from the CAD program";
static const struct {
    const char *extension, *way_out;
} OTHER_MODELS[] = {
    {".usdz", FROM_BLENDER},
    {".usd", FROM_BLENDER},
    {".usda", FROM_BLENDER},
    {".usdc", FROM_BLENDER},
    {".3mf", FROM_BLENDER},
    {".dwg", FROM_CAD},
    {".dxf", FROM_CAD},
    {".step", FROM_CAD},
    {".stp", FROM_CAD},
    {".skp", "in SketchUp, choose File > Export > 3D Model, and GLB, COLLADA or IFC"},
    {".rvt", "in Revit, choose File > Export > IFC"},
    {".pln", "in Archicad, choose File > Save As, and IFC"},
    {".sh3d", "in Sweet Home 3D, choose 3D view > Export to OBJ format"},
    {".blend", "in Blender, choose File > Export > glTF 2.0"},
    {".3dm", "in Rhino, choose File > Save As, and glTF or OBJ"},
    {".max", "in 3ds Max, choose File > Export, and FBX"},
};

uint32_t format_rank(const char *path)
{
    for (uint32_t i = 0; i < COUNT_OF(READERS); i++) {
        if (path_has_extension(path, READERS[i].extension)) {
            return i;
        }
    }
    return NONE;
}

reader *reader_for(const char *path)
{
    const uint32_t rank = format_rank(path);
    return rank == NONE ? NULL : READERS[rank].read;
}

bool is_archive_name(const char *path)
{
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        is_found |= path_has_extension(path, ARCHIVES[i]);
    }
    return is_found;
}

const char *export_advice(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(OTHER_MODELS); i++) {
        if (path_has_extension(path, OTHER_MODELS[i].extension)) {
            return OTHER_MODELS[i].way_out;
        }
    }
    return NULL;
}

bool is_model_name(const char *path)
{
    return reader_for(path) || is_archive_name(path) || export_advice(path);
}

bool is_material_name(const char *path)
{
    return path_has_extension(path, ".mtl");
}
