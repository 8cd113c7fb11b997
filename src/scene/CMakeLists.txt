add_library(roomwalk_scene STATIC
    assimp_formats.c assimp_reader.c files.c gltf_file.c gltf_materials.c gltf_mesh.c gltf_reader.c importer.c list.c
    mtl_reader.c obj_reader.c placing.c ply_header.c ply_reader.c polygon.c readers.c report.c scene.c spot.c
    start.c stl_reader.c text.c textures.c units.c)
roomwalk_strict(roomwalk_scene)
target_include_directories(roomwalk_scene PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(roomwalk_scene PUBLIC _GNU_SOURCE)
target_link_libraries(roomwalk_scene PUBLIC roomwalk_static PkgConfig::stb
                      PRIVATE assimp::assimp PkgConfig::cjson meshoptimizer::meshoptimizer)
