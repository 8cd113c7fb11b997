// bench_assimp FILE: reads a file as far as triangles, and fails if there are none.
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

int main(int argc, char **argv)
{
    const struct aiScene *scene = argc == 2 ? aiImportFile(argv[1], aiProcess_Triangulate) : NULL;
    return scene && scene->mNumMeshes > 0 ? 0 : 1;
}
