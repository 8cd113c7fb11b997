set(objects)

function(add_collision_objects name)
    add_library(${name} OBJECT ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    # GCC would pair up the x and y of scalar vectors, and then stall on loading what it had stored apart. It
    # would do the same in copying a struct.
    target_compile_options(${name} PRIVATE -fno-tree-slp-vectorize
                           $<$<C_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=192>)
    if(MINGW)
        # Windows aligns the stack to 16 bytes, and GCC spills wider vectors as if it did more.
        target_compile_options(${name} PRIVATE -Wa,-muse-unaligned-vector-move)
    else()
        target_compile_options(${name} PRIVATE "-DRW_EXPORT=__attribute__((visibility(\"default\")))")
    endif()
    roomwalk_strict(${name})
    set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

add_collision_objects(roomwalk_objects
    mesh/face_order.c mesh/face_split.c mesh/search.c mesh/tree.c
    world/box_tree.c world/capsules.c world/parts.c world/queries.c world/view.c world/world.c
    walker/crowd.c walker/crush.c walker/falls.c walker/fly.c walker/follow.c walker/free_space.c walker/ground.c
    walker/hits.c walker/placing.c walker/planes.c walker/settings.c walker/slide.c walker/snapshot.c walker/steps.c
    walker/terrain.c walker/walk.c walker/walker.c walker/wheels.c
    reach/graph.c reach/jumps.c reach/legs.c reach/lookup.c reach/paths.c reach/reach.c reach/route.c reach/steering.c
    reach/walks.c
    section/nesting.c section/section.c section/shapes2d.c section/solids.c)

if(EMSCRIPTEN)
    target_compile_options(roomwalk_objects PRIVATE -msse2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    set(avx2_flags -mavx2)
    set(avx512_flags -mavx512f -mavx512vl -mavx512dq)
    foreach(path avx2 avx512)
        add_collision_objects(roomwalk_${path} mesh/search.c)
        target_compile_options(roomwalk_${path} PRIVATE ${${path}_flags})
        target_compile_definitions(roomwalk_${path} PRIVATE SEARCH_PATH=rw_search_${path})
    endforeach()
endif()

add_library(roomwalk_static STATIC ${objects})
add_library(roomwalk_shared SHARED ${objects})
set_target_properties(roomwalk_shared PROPERTIES EXPORT_NAME roomwalk VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
foreach(library roomwalk_static roomwalk_shared)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME roomwalk LINKER_LANGUAGE C)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${library} PUBLIC m)
endforeach()

# Built inside another project, the library is linked in, so that project has nothing more to ship.
add_library(roomwalk::roomwalk ALIAS roomwalk_static)
add_library(roomwalk::roomwalk_static ALIAS roomwalk_static)
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(roomwalk_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
