// A browser has no Assimp, which is large, and no process to run it in.
#include "assimp_process.h"

bool import_with_assimp(assimp_format format, bytes content, model_builder *builder)
{
    (void)content;
    return fail(
        builder->out,
        "a browser cannot read %s; export it as plain glTF, or make a page of it with the roomwalk program and --page",
        format == ASSIMP_DRACO ? "Draco compression" : "this format");
}
