# The program, a static library for each folder. Each links only to those before it; scripts/check-includes holds the
# source to the same order.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main.c$")
    add_library(roomwalk_${name} STATIC ${sources})
    roomwalk_strict(roomwalk_${name})
    target_include_directories(roomwalk_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(roomwalk_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

add_layer(base PUBLIC roomwalk_static PRIVATE PkgConfig::utf8proc)
add_layer(platform PUBLIC roomwalk_base PRIVATE Threads::Threads)
add_layer(model PUBLIC roomwalk_platform)
# stb comes before Assimp, which exports an older copy of it.
add_layer(import PUBLIC roomwalk_model
          PRIVATE PkgConfig::stb assimp::assimp PkgConfig::cjson PkgConfig::minizip PkgConfig::webp
        meshoptimizer::meshoptimizer)
add_layer(analysis PUBLIC roomwalk_import PRIVATE PkgConfig::cjson)
add_layer(sim PUBLIC roomwalk_analysis)
add_layer(render PUBLIC roomwalk_sim roomwalk_glad PkgConfig::cglm PRIVATE PkgConfig::egl)
add_layer(ui PUBLIC roomwalk_render PRIVATE PkgConfig::stb)
add_layer(app PUBLIC roomwalk_ui glfw PRIVATE PkgConfig::png ZLIB::ZLIB)

# The rest is compiled as plain C17, where the system's own calls are not declared.
target_compile_definitions(roomwalk_platform PRIVATE _GNU_SOURCE)
target_compile_definitions(roomwalk_app PUBLIC GLFW_INCLUDE_NONE)

foreach(shader canvas marks sky surface)
    roomwalk_embed(roomwalk_render ${shader}_vert shaders/${shader}.vert)
    roomwalk_embed(roomwalk_render ${shader}_frag shaders/${shader}.frag)
endforeach()
roomwalk_embed(roomwalk_render shade_frag shaders/shade.frag)
roomwalk_embed(roomwalk_ui typeface ${ROOMWALK_FONT})
roomwalk_embed(roomwalk_app room_obj data/room.obj)

add_executable(roomwalk app/main.c)
roomwalk_strict(roomwalk)
target_link_libraries(roomwalk PRIVATE roomwalk_app)
target_compile_definitions(roomwalk PRIVATE ROOMWALK_VERSION="${PROJECT_VERSION}")
set_target_properties(roomwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
