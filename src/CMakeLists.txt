# The program, a static library for each folder. Each links only to those before it; scripts/check-includes holds the
# source to the same order. A file that ends in _web.c is for the browser, and takes the place of its namesake.
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS *_web.c)
list(TRANSFORM web_sources REPLACE "_web.c$" ".c" OUTPUT_VARIABLE replaced_sources)

set(earlier roomwalk_static)
foreach(name base platform model import analysis sim render ui app)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
    list(FILTER sources EXCLUDE REGEX "/(main|browser_web|sort_web).c$")
    if(EMSCRIPTEN)
        list(REMOVE_ITEM sources ${replaced_sources})
        list(FILTER sources EXCLUDE REGEX "/(app/window/[a-z]*|child|assimp_reader|assimp_materials).c$")
    else()
        list(REMOVE_ITEM sources ${web_sources})
    endif()
    add_library(roomwalk_${name} STATIC ${sources})
    roomwalk_strict(roomwalk_${name})
    target_include_directories(roomwalk_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(roomwalk_${name} PUBLIC ${earlier} ${${name}_libraries})
    set(earlier roomwalk_${name})
endforeach()

# The rest is compiled as plain C17, where the system's own calls are not declared.
target_compile_definitions(roomwalk_platform PRIVATE _GNU_SOURCE)
target_compile_definitions(roomwalk_app PUBLIC GLFW_INCLUDE_NONE)

find_file(ROOMWALK_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font that is built in"
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu truetype dejavu dejavu-sans-fonts TTF)

foreach(shader canvas marks sky surface)
    roomwalk_embed(roomwalk_render ${shader}_vert shaders/${shader}.vert)
    roomwalk_embed(roomwalk_render ${shader}_frag shaders/${shader}.frag)
endforeach()
roomwalk_embed(roomwalk_render shade_frag shaders/shade.frag)
roomwalk_embed(roomwalk_ui typeface ${ROOMWALK_FONT})
roomwalk_embed(roomwalk_app room_obj data/room.obj)

if(EMSCRIPTEN)
    add_executable(roomwalk app/browser_web.c platform/sort_web.c)
    set(exports offer start frame key character release_keys leave_fullscreen pointer button capture wheel stick)
    list(TRANSFORM exports PREPEND _browser_)
    list(JOIN exports , exports)
    set(web ${PROJECT_SOURCE_DIR}/web)
    target_link_options(roomwalk PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=createProgram -sENVIRONMENT=worker
                        -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=ccall,FS -sDYNAMIC_EXECUTION=0
                        -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                        --js-library ${web}/host.js --extern-post-js=${web}/unpack.js --extern-post-js=${web}/worker.js)
    set_target_properties(roomwalk PROPERTIES LINK_DEPENDS "${web}/host.js;${web}/unpack.js;${web}/worker.js")
else()
    add_executable(roomwalk app/main.c)
    # Never built: it tells clang-tidy how to read the browser's files.
    add_library(roomwalk_web_sources OBJECT EXCLUDE_FROM_ALL ${web_sources})
    target_link_libraries(roomwalk_web_sources PRIVATE roomwalk_app)
    target_compile_definitions(roomwalk_web_sources PRIVATE _GNU_SOURCE)
endif()
roomwalk_strict(roomwalk)
target_link_libraries(roomwalk PRIVATE roomwalk_app)
target_compile_definitions(roomwalk PRIVATE ROOMWALK_VERSION="${PROJECT_VERSION}")
set_target_properties(roomwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
