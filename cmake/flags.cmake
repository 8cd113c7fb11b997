# Without fused multiply-add, results have the same bits on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
    add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
endif()

if(ROOMWALK_SANITIZE OR ROOMWALK_FUZZ)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -g)
    add_link_options(${sanitizers})
endif()
if(ROOMWALK_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(roomwalk_strict target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wvla
                           -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${ROOMWALK_WERROR}>:-Werror>)
    # Constants are enums here, and newer Clangs count arithmetic on them as a conversion.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
    # mingw's own isnan and signbit set this one off.
    target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wno-float-conversion>)
    # A thread's whole stack may be 64 kB. The sanitizers pad every frame.
    if(NOT sanitizers)
        target_compile_options(${target} PRIVATE -Wframe-larger-than=32768)
    endif()
endfunction()
