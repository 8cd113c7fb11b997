// Every colour here is sRGB. Light only multiplies, and a product of encoded values is the encoding of the product,
// so nothing needs decoding and an unlit texel reaches the screen unchanged.
uniform vec3 eye;
uniform vec4 tint;
uniform vec3 glow;
uniform float cutoff;
uniform float light_strength;
uniform vec3 mask_weights; // alpha is multiplied by their dot product with 1, and the mask's red and alpha
uniform sampler2D base_image, extra_image, mask_image;

in vec3 offset;
#ifdef NORMALS
in vec3 smooth_normal;
#endif
#ifdef COLOURS
in vec4 vertex_colour;
#endif
#if defined(BASE_TEXTURE) || defined(MASK_TEXTURE)
in vec2 base_point;
#endif
#if defined(GLOW_TEXTURE) || defined(LIGHT_TEXTURE)
in vec2 extra_point;
#endif

out vec4 result;

// Light from above and from one side, so that each of the six directions has its own brightness, and a lamp at the
// eye for depth. Level faces also vary with their height, which tells one stair tread from the next.
float light(vec3 n, float height)
{
    float square = dot(offset, offset);
    float sky = 0.84 + dot(n, vec3(0.055, 0.0, 0.125)) + (n.y > 0.0 ? 0.17 : 0.09) * n.y;
    float lamp = 0.83 + 0.2 * 14.0 / (14.0 + square) - 0.07 * dot(n, offset) * inversesqrt(square);
    float wave = abs(fract(height * 2.63) - 0.5) + 0.6 * abs(fract(height * 1.47) - 0.5);
    return sky * lamp * (n.y > 0.995 ? 0.88 + 0.16 * wave : 1.0);
}

// For a model with no materials: a hue for each direction, and a metre grid.
vec3 plain(vec3 n, vec3 face_normal, vec3 place, vec3 pixel)
{
    vec3 square = n * n;
    vec3 paint = square.x * (n.x > 0.0 ? vec3(0.72, 0.86, 0.74) : vec3(1.06, 0.8, 0.68)) +
                 square.y * (n.y > 0.0 ? vec3(0.66, 0.58, 0.5) : vec3(1.22, 1.2, 1.16)) +
                 square.z * (n.z > 0.0 ? vec3(0.7, 0.8, 0.92) : vec3(1.2, 1.17, 1.02));
    vec3 along = step(abs(face_normal), vec3(0.7));
    vec3 from_line = abs(fract(place + 0.5) - 0.5);
    vec3 line = along * clamp(1.0 + (0.008 - from_line) / pixel, 0.0, 1.0);
    float sharpness = clamp(1.0 - 4.0 * dot(pixel, along), 0.0, 1.0);
    float check = fract(0.5 * dot(floor(place), along)) * (n.y > 0.7 ? 0.2 : 0.05);
    return paint * (1.0 - sharpness * (check + 0.16 * max(line.x, max(line.y, line.z))));
}

void main()
{
    vec4 colour = tint;
#ifdef COLOURS
    colour *= vertex_colour;
#endif
#ifdef BASE_TEXTURE
    colour *= texture(base_image, base_point);
#endif
#ifdef LIGHT_TEXTURE
    colour.rgb *= sqrt(mix(1.0, texture(extra_image, extra_point).r, light_strength));
#endif
#ifdef MASK_TEXTURE
    colour.a *= dot(mask_weights, vec3(1.0, texture(mask_image, base_point).ra));
#endif

#ifndef UNLIT
    vec3 across = dFdx(offset);
    vec3 up = dFdy(offset);
    // This faces the eye whichever way the face is wound.
    vec3 face_normal = normalize(cross(across, up));
    vec3 n = face_normal;
#ifdef NORMALS
    // Normals that a file has smoothed across a sharp corner would hide it, so the face's own takes over there.
    vec3 smoothed = smooth_normal * inversesqrt(dot(smooth_normal, smooth_normal) + 1e-6);
    float agreement = dot(smoothed, n);
    n = mix(n, smoothed * sign(agreement), clamp(abs(agreement) * 5.0 - 3.5, 0.0, 1.0));
#endif
    float brightness = light(n, offset.y + eye.y);
#if defined(COLOURS) || defined(BASE_TEXTURE)
    brightness = 0.36 + 0.65 * brightness; // these often have light baked in
#elif !defined(PLAIN)
    // Warm light from some sides and cool from others, so that white walls differ in more than brightness.
    colour.rgb *= 0.93 + dot(n, vec3(0.04, 0.05 * sign(n.y) + 0.025, -0.035)) * vec3(0.9, 0.0, -1.3);
#else
    colour.rgb *= plain(n, face_normal, offset + eye, abs(across) + abs(up) + 1e-6);
#endif
    colour.rgb *= brightness;
#endif

#ifdef GLOW_TEXTURE
    vec3 emitted = glow * texture(extra_image, extra_point).rgb;
    colour.rgb = sqrt(colour.rgb * colour.rgb + emitted * emitted);
#else
    colour.rgb = max(colour.rgb, glow);
#endif
#ifdef CUTOUT
    if (colour.a < cutoff) {
        discard;
    }
#endif
    result = colour;
}
