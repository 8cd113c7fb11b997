include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/roomwalk)
install(TARGETS roomwalk_shared roomwalk_static EXPORT roomwalk)
install(DIRECTORY include/roomwalk TYPE INCLUDE)
install(EXPORT roomwalk NAMESPACE roomwalk:: FILE roomwalk-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(roomwalk-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/roomwalk-config-version.cmake DESTINATION ${package_dir})

# Its paths are relative to the file itself, so an installed tree can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pc_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE prefix_to_include)
configure_file(cmake/roomwalk.pc.in roomwalk.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/roomwalk.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC PATTERN roomwalk.1 EXCLUDE)

if(ROOMWALK_PROGRAM)
    install(TARGETS roomwalk)
    install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/roomwalk PATTERN roomwalk.* EXCLUDE)
    # A package has the page, so making one builds it. A plain install takes it if it has been built.
    install(FILES build-web/roomwalk.html DESTINATION share/roomwalk OPTIONAL)
    if(EXISTS /etc/debian_version)
        set(CPACK_INSTALL_COMMANDS ${PROJECT_SOURCE_DIR}/scripts/web)
    endif()
    install(FILES data/roomwalk.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES data/roomwalk.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES docs/roomwalk.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    # The drivers are loaded at run time, so dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl-mesa0, libgl1-mesa-dri")
endif()

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The roomwalk authors")
set(CPACK_PACKAGE_DESCRIPTION "Opens a house, scan or game level and walks it at once. Includes libroomwalk, the
collision library under it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
