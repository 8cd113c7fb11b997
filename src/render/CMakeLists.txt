add_library(roomwalk_render STATIC batches.c camera.c canvas.c offscreen.c overlay.c plan.c plan_svg.c plan_view.c
            program.c scene_view.c surfaces.c target.c)
roomwalk_strict(roomwalk_render)
target_link_libraries(roomwalk_render PUBLIC roomwalk_scene roomwalk_glad PkgConfig::cglm PRIVATE PkgConfig::egl)
foreach(shader canvas sky surface)
    roomwalk_embed(roomwalk_render ${shader}_vert shaders/${shader}.vert)
    roomwalk_embed(roomwalk_render ${shader}_frag shaders/${shader}.frag)
endforeach()
