layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;

uniform mat4 view_projection; // of positions relative to `eye`
uniform vec3 eye;

flat out vec4 paint;

void main()
{
    paint = colour;
    gl_Position = view_projection * vec4(position - eye, 1.0);
}
