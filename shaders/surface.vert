// The program defines the version, and the features in surfaces.c that a surface needs.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 base_uv;
layout(location = 4) in vec2 extra_uv;

uniform mat4 view_projection; // of positions relative to `eye`, which keeps their precision far from the origin
uniform vec3 eye;
#ifdef MOVING
layout(location = 5) in mat4x3 motion; // of the instance, to positions relative to `eye`
#endif
uniform vec4 uv_change; // scale, then offset
uniform bool extra_has_base_uvs;

out vec3 offset;
#ifdef NORMALS
out vec3 smooth_normal;
#endif
#ifdef COLOURS
out vec4 vertex_colour;
#endif
#if defined(BASE_TEXTURE) || defined(MASK_TEXTURE)
out vec2 base_point;
#endif
#if defined(GLOW_TEXTURE) || defined(LIGHT_TEXTURE)
out vec2 extra_point;
#endif

void main()
{
#ifdef MOVING
    offset = motion * vec4(position, 1.0);
#else
    offset = position - eye;
#endif
    gl_Position = view_projection * vec4(offset, 1.0);
#if defined(NORMALS) && defined(MOVING)
    smooth_normal = mat3(cross(motion[1], motion[2]), cross(motion[2], motion[0]), cross(motion[0], motion[1])) * normal;
#elif defined(NORMALS)
    smooth_normal = normal;
#endif
#ifdef COLOURS
    vertex_colour = colour;
#endif
#if defined(BASE_TEXTURE) || defined(MASK_TEXTURE)
    base_point = base_uv * uv_change.xy + uv_change.zw;
#endif
#if defined(GLOW_TEXTURE) || defined(LIGHT_TEXTURE)
    extra_point = extra_has_base_uvs ? base_uv : extra_uv;
#endif
}
