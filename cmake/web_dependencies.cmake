# What the program needs in a browser, built from the source packages that scripts/web has put in ROOMWALK_SOURCES.
enable_language(CXX)

set(from ${ROOMWALK_SOURCES})
file(GLOB webp ${from}/libwebp/src/dec/*.c ${from}/libwebp/src/dsp/*.c ${from}/libwebp/src/utils/*.c)
list(FILTER webp EXCLUDE REGEX "_(sse2|sse41|neon|msa|mips32|mips_dsp_r2)\\.c$|enc|cost|ssim")
file(GLOB png ${from}/libpng1.6/png*.c)
list(FILTER png EXCLUDE REGEX "pngtest")
file(GLOB zlib ${from}/zlib/*.c)
list(FILTER zlib EXCLUDE REGEX "/gz[a-z]*\\.c$")
file(GLOB meshoptimizer ${from}/meshoptimizer/src/*codec.cpp ${from}/meshoptimizer/src/vertexfilter.cpp)

# Each header goes where the installed one would be. cglm and stb are headers only, so the installed ones serve.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
file(CREATE_LINK /usr/include/cglm ${headers}/cglm SYMBOLIC)
file(CREATE_LINK /usr/include/stb ${headers}/stb SYMBOLIC)
file(CREATE_LINK ${from}/cjson ${headers}/cjson SYMBOLIC)
file(CREATE_LINK ${from}/minizip ${headers}/minizip SYMBOLIC)
file(CREATE_LINK ${from}/libpng1.6/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h SYMBOLIC)
file(CONFIGURE OUTPUT ${headers}/stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_truetype.h>
]])

add_library(web_libraries STATIC ${webp} ${png} ${zlib} ${meshoptimizer} ${headers}/stb.c ${from}/cjson/cJSON.c
            ${from}/minizip/ioapi.c ${from}/minizip/unzip.c ${from}/utf8proc/utf8proc.c)
target_include_directories(web_libraries SYSTEM PUBLIC ${headers} ${headers}/stb ${from}/libpng1.6 ${from}/libwebp/src
                           ${from}/meshoptimizer/src ${from}/utf8proc ${from}/zlib PRIVATE ${from}/libwebp)
target_compile_definitions(web_libraries PRIVATE _GNU_SOURCE STBI_NO_THREAD_LOCALS)
target_compile_options(web_libraries PRIVATE -w)
set(base_libraries web_libraries)
