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

find_file(ROOMWALK_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font that is built in"
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu truetype dejavu dejavu-sans-fonts TTF)

# Without --reproducible, glad downloads the OpenGL registry.
find_program(GLAD glad REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --out-path ${glad_dir}
            --extensions GL_ARB_ES2_compatibility,GL_ARB_clip_control,GL_EXT_texture_filter_anisotropic c
    VERBATIM)
add_library(roomwalk_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(roomwalk_glad SYSTEM PUBLIC ${glad_dir}/include)
