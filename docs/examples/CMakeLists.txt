cmake_minimum_required(VERSION 3.22)
project(walk C)

# With -DROOMWALK_GIT=URL the library is fetched and built here; without, an installed one is used.
if(ROOMWALK_GIT)
    include(FetchContent)
    FetchContent_Declare(roomwalk GIT_REPOSITORY ${ROOMWALK_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(roomwalk)
else()
    find_package(roomwalk 0.2 REQUIRED)
endif()

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE roomwalk::roomwalk)
