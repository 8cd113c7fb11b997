// The program defines the version, and those of NORMALS, COLOURS, BASE_TEXTURE, GLOW_TEXTURE, LIGHT_TEXTURE, CUTOUT,
// UNLIT and PLAIN that a surface needs.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 base_uv;
layout(location = 4) in vec2 extra_uv;

uniform mat4 view_projection; // of positions relative to `eye`, which keeps their precision far from the origin
uniform vec3 eye;
uniform vec4 uv_change; // scale, then offset

out vec3 offset;
#ifdef NORMALS
out vec3 smooth_normal;
#endif
#ifdef COLOURS
out vec4 vertex_colour;
#endif
#ifdef BASE_TEXTURE
out vec2 base_point;
#endif
#if defined(GLOW_TEXTURE) || defined(LIGHT_TEXTURE)
out vec2 extra_point;
#endif

void main()
{
    offset = position - eye;
    gl_Position = view_projection * vec4(offset, 1.0);
#ifdef NORMALS
    smooth_normal = normal;
#endif
#ifdef COLOURS
    vertex_colour = colour;
#endif
#ifdef BASE_TEXTURE
    base_point = base_uv * uv_change.xy + uv_change.zw;
#endif
#if defined(GLOW_TEXTURE) || defined(LIGHT_TEXTURE)
    extra_point = extra_uv;
#endif
}
