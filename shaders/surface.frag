// Colours come in and go out as sRGB. Light is added up in between, with a square standing for the sRGB curve. An unlit
// texel reaches the screen unchanged.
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

#ifdef SUN
// As sun.h describes them. Tile 1 is the finer, round the eye.
uniform sampler2DShadow sun_depths;
uniform mat3 to_sun;
uniform vec4 sun_scales[2], sun_shifts[2];

// From 0 in shadow to 1. Both are in the sun's axes.
float sunshine(vec3 point, vec3 face_normal)
{
    vec2 in_near = abs(point.xy * sun_scales[1].xy + sun_shifts[1].xy);
    bool is_near = max(in_near.x, in_near.y) < 0.49;
    vec4 scale = is_near ? sun_scales[1] : sun_scales[0];
    vec4 shift = is_near ? sun_shifts[1] : sun_shifts[0];
    // Off the face, so that it does not shade itself; and along it away from the sun, so that it is not lit through the
    // foot of a wall that has no thickness.
    point += 1.7 * scale.w * (face_normal * (1.0 + face_normal.z) - vec3(0.0, 0.0, 1.0));
    vec3 at = point * scale.xyz + shift.xyz;
    vec2 in_tile = clamp(at.xy, -0.497, 0.497) + vec2(is_near ? 1.5 : 0.5, 0.5);
    at = vec3(in_tile * vec2(0.5, 1.0), max(at.z, 0.0));
    vec3 tap = vec3(0.25, 0.5, 0.0) * shift.w;
    vec3 other_tap = tap * vec3(-1.0, 1.0, 0.0);
    float share = texture(sun_depths, at + tap) + texture(sun_depths, at - tap) + texture(sun_depths, at + other_tap) +
                  texture(sun_depths, at - other_tap);
    // Where a face meets such a wall, up to half of the texels are outside.
    return smoothstep(0.5, 1.0, 0.25 * share);
}
#endif

// What reaches even a room with no window: cool from the sky, warm from the ground, and different on each wall. A weak
// lamp at the eye tells near from far, and so one stair tread from the next.
vec3 ambient(vec3 n)
{
    float strength = 0.6 + dot(n, vec3(0.06, 0.1, 0.11)) + 0.05 * abs(n.y) + 2.4 / (12.0 + dot(offset, offset));
    return strength * (1.0 + dot(n, vec3(-0.04, 0.04, 0.03)) * vec3(-1.0, 0.0, 1.3));
}

// Leaves all below the knee as it is, and bends the rest towards 1 without changing its hue.
vec3 tone_mapped(vec3 light)
{
    const float KNEE = 0.6;
    float most = max(max(light.r, light.g), max(light.b, KNEE));
    float over = most - KNEE;
    return light * (1.0 - over * over / ((over + 1.0 - KNEE) * most));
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
#ifdef PLAIN
    colour.rgb *= plain(n, face_normal, offset + eye, abs(across) + abs(up) + 1e-6);
#endif
    vec3 light = ambient(n);
#ifdef SUN
    vec3 to_face = to_sun * face_normal;
    float facing = max((to_sun * n).z, 0.0) * clamp(8.0 * to_face.z, 0.0, 1.0);
    light += vec3(1.1, 0.98, 0.78) * facing * sunshine(to_sun * offset, to_face);
#endif
    colour.rgb = sqrt(tone_mapped(colour.rgb * colour.rgb * light));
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
