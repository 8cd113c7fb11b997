#include "camera.h"

projection camera_project(camera seen, double aspect)
{
    const double half_height = tan(seen.fov / 2 * RADIANS_PER_DEGREE);
    const double half_width = half_height * aspect;
    const rw_vec3 eye = seen.view.eye;
    projection made = {
        .eye = {{(float)eye.x, (float)eye.y, (float)eye.z}},
        // The corners of the near plane are then just within the clearance.
        .near = (float)(0.95 * seen.clearance / sqrt(1 + half_height * half_height + half_width * half_width)),
    };
    const mat4s turn =
        glms_rotate_y(glms_rotate_x(glms_mat4_identity(), (float)(-seen.view.pitch * RADIANS_PER_DEGREE)),
                      (float)(seen.view.yaw * RADIANS_PER_DEGREE));
    const rw_vec3 rounding = v3_sub(v3_of(made.eye.raw), eye);
    const mat4s view = glms_translate(turn, (vec3s){{(float)rounding.x, (float)rounding.y, (float)rounding.z}});
    const mat4s lens = {
        {{(float)(1 / half_width), 0, 0, 0}, {0, (float)(1 / half_height), 0, 0}, {0, 0, 0, -1}, {0, 0, made.near, 0}}};
    made.view_projection = glms_mat4_mul(lens, view);
    made.to_world =
        glms_mat4_pick3(glms_scale(glms_mat4_transpose(turn), (vec3s){{(float)half_width, (float)half_height, -1}}));
    return made;
}

rw_vec3 camera_ray(viewpoint view, double fov, double aspect, double right, double up)
{
    const double half_height = tan(fov / 2 * RADIANS_PER_DEGREE);
    const rw_vec3 aside =
        v3_along(direction_of(view.yaw, view.pitch), heading_of(view.yaw + 90), right * half_height * aspect);
    return v3_unit(v3_along(aside, direction_of(view.yaw, view.pitch + 90), up * half_height));
}
