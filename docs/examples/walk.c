// A body walks across a floor, up a step, and along a wall.
#include <roomwalk/roomwalk.h>
#include <stdio.h>

static const float VERTICES[][3] = {
    {-9, 0, 9},     {9, 0, 9},     {9, 0, -2},    {-9, 0, -2},    // the floor
    {-9, 0.2f, -2}, {9, 0.2f, -2}, {9, 0.2f, -4}, {-9, 0.2f, -4}, // a step
    {9, 3, -4},     {-9, 3, -4},                                  // the top of a wall behind it
};
static const uint32_t TRIANGLES[][3] = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}, {7, 6, 8}, {7, 8, 9}};

int main(void)
{
    rw_world *world = NULL;
    rw_walker *walker = NULL;
    rw_status status = rw_world_create((rw_mesh){VERTICES[0], 10, TRIANGLES[0], 6}, &world);
    if (status == RW_OK) {
        status = rw_walker_create(world, rw_default_settings(RW_MODE_WALK), (rw_vec3){0, 0, 0}, &walker);
    }

    const rw_intent intent = {.velocity = {1, 0, -2}};
    for (int tick = 1; status == RW_OK && tick <= 180; tick++) {
        status = rw_walker_step(walker, intent, 1.0 / 60);
        const rw_state state = rw_walker_state(walker);
        if (tick % 30 == 0) {
            printf("%.1f s: feet at %.3f, %.3f, %.3f, %s\n", tick / 60.0, state.body.feet.x, state.body.feet.y,
                   state.body.feet.z, state.grounded ? "on the ground" : "in the air");
        }
    }

    if (status != RW_OK) {
        fprintf(stderr, "%s\n", rw_status_text(status));
    }
    rw_walker_destroy(walker);
    rw_world_destroy(world);
    return status != RW_OK;
}
