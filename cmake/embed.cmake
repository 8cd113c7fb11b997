# roomwalk_embed(TARGET NAME FILE) gives the target `const char NAME[]`: the file's text and a zero.
function(roomwalk_embed target name file)
    set(source ${PROJECT_SOURCE_DIR}/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," numbers ${hex})
    file(CONFIGURE OUTPUT ${name}.c CONTENT "const char ${name}[] = {${numbers}0};\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()
