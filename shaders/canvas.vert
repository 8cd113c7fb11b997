layout(location = 0) in vec2 pixel; // from the top left
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 glyph_point; // in texels

uniform vec2 size;

flat out vec4 paint;
out vec2 texel;

void main()
{
    paint = colour;
    texel = glyph_point;
    gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.5, 1.0);
}
