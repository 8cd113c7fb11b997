add_library(roomwalk_app STATIC
    controls.c display.c frame.c headless.c keys.c level.c live_plan.c options.c output.c player.c replay.c run.c
    screenshot.c system.c window.c)
roomwalk_strict(roomwalk_app)
roomwalk_embed(roomwalk_app room_obj data/room.obj)
target_link_libraries(roomwalk_app PUBLIC roomwalk_render glfw Threads::Threads PRIVATE PkgConfig::png)
target_compile_definitions(roomwalk_app PUBLIC GLFW_INCLUDE_NONE ROOMWALK_VERSION="${PROJECT_VERSION}")

add_executable(roomwalk main.c)
roomwalk_strict(roomwalk)
target_link_libraries(roomwalk PRIVATE roomwalk_app)
set_target_properties(roomwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
