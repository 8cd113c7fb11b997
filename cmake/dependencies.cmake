# What the program needs. The library needs none of it.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

# Without --reproducible, glad downloads the OpenGL registry.
find_program(GLAD glad REQUIRED)
execute_process(COMMAND ${GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(NOT glad_help MATCHES "--merge")
    message(FATAL_ERROR "${GLAD} is glad 1, and roomwalk needs glad 2. Install the Python package glad2, and give "
                        "its program with -DGLAD=PATH.")
endif()
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --out-path ${glad_dir}
            --extensions GL_ARB_ES2_compatibility,GL_ARB_clip_control,GL_EXT_texture_filter_anisotropic c
    VERBATIM)
add_library(roomwalk_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(roomwalk_glad SYSTEM PUBLIC ${glad_dir}/include)

# What each folder of src/ needs. stb comes before Assimp, which exports an older copy of it.
set(base_libraries PkgConfig::utf8proc)
set(platform_libraries Threads::Threads)
set(import_libraries PkgConfig::stb assimp::assimp PkgConfig::cjson PkgConfig::minizip PkgConfig::webp
    meshoptimizer::meshoptimizer)
set(analysis_libraries PkgConfig::cjson)
set(render_libraries roomwalk_glad PkgConfig::cglm PkgConfig::egl)
set(ui_libraries PkgConfig::stb)
set(app_libraries glfw PkgConfig::png ZLIB::ZLIB)
