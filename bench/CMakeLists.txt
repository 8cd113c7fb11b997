add_executable(bench_frames frames.c)
target_link_libraries(bench_frames PRIVATE roomwalk_app)

add_executable(bench_readings readings.c)
target_link_libraries(bench_readings PRIVATE roomwalk_app)

add_executable(bench_collision collision.c course.c measure.c ours.c scenes.c ../tests/unit/meshes.c)
target_include_directories(bench_collision PRIVATE ../tests/unit)
target_link_libraries(bench_collision PRIVATE roomwalk_app)

add_executable(bench_motion motion.c our_motion.c ../tests/unit/meshes.c)
target_include_directories(bench_motion PRIVATE ../tests/unit)
target_link_libraries(bench_motion PRIVATE roomwalk_app)

add_executable(bench_survey survey.c scenes.c ../tests/unit/meshes.c)
target_include_directories(bench_survey PRIVATE ../tests/unit)
target_link_libraries(bench_survey PRIVATE roomwalk_app)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
    # The package defines two features that its library was built without.
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
    add_library(bench_jolt STATIC jolt.cpp jolt_motion.cpp)
    target_link_libraries(bench_jolt PRIVATE Jolt::Jolt roomwalk_static)
    foreach(program bench_collision bench_motion)
        target_link_libraries(${program} PRIVATE bench_jolt)
        target_compile_definitions(${program} PRIVATE WITH_JOLT)
    endforeach()
endif()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
    add_library(bench_bullet STATIC bullet.cpp)
    target_link_libraries(bench_bullet PRIVATE PkgConfig::bullet roomwalk_static)
    target_link_libraries(bench_collision PRIVATE bench_bullet)
    target_compile_definitions(bench_collision PRIVATE WITH_BULLET)
endif()

find_library(recast Recast)
find_library(detour Detour)
if(recast AND detour)
    target_sources(bench_survey PRIVATE recast.cpp)
    target_link_libraries(bench_survey PRIVATE ${recast} ${detour})
    target_compile_definitions(bench_survey PRIVATE WITH_RECAST)
endif()

add_executable(bench_assimp assimp.c)
target_link_libraries(bench_assimp PRIVATE assimp::assimp)

find_library(ifcplusplus IfcPlusPlus)
if(ifcplusplus)
    add_executable(bench_ifcplusplus ifcplusplus.cpp)
    target_link_libraries(bench_ifcplusplus PRIVATE ${ifcplusplus} carve)
endif()
