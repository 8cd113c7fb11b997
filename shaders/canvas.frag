uniform sampler2D glyphs;

flat in vec4 paint;
in vec2 texel;

out vec4 result;

void main()
{
    result = vec4(paint.rgb, paint.a * texelFetch(glyphs, ivec2(texel), 0).r);
}
