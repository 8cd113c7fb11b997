// Ambient occlusion and crease lines from the depth buffer, in three stages. GATHER works at half size, and each pixel
// of a 4x4 block looks its own ways; BLUR averages a block's worth; APPLY multiplies the picture.
// Nearness is one over the distance along the view. Across a flat face it changes evenly from pixel to pixel.
uniform sampler2D depths, shades;
uniform vec2 to_nearness; // a scale, and the depth of the sky
uniform vec2 size;
uniform float pixel; // its width, a metre from the eye
uniform float line_strength;

out vec4 result;

float nearness(vec2 at)
{
    return max((texelFetch(depths, ivec2(clamp(at, vec2(0.5), size - 0.5)), 0).r - to_nearness.y) * to_nearness.x, 1e-6);
}

// From the pixel before and to the pixel after.
vec2 changes(vec2 at, vec2 way, float own)
{
    vec2 both = vec2(own - nearness(at - way), nearness(at + way) - own);
    float along = dot(at, way);
    return along < 1.0 ? both.yy : along > dot(size, way) - 1.0 ? both.xx : both;
}

#ifdef GATHER
uniform sampler2D overhead;
uniform mat3 to_world_axes;
uniform vec3 eye_in_overhead;
uniform vec2 overhead_scales; // from metres across to the texture, and from its depth to metres

const int SAMPLES = 8;
const float REACH = 0.9; // metres

vec3 point_at(vec2 at, float near)
{
    return vec3((at - 0.5 * size) * pixel, 1.0) / near;
}

// The gentler side is the one on this pixel's own face.
float gentler(vec2 both)
{
    return abs(both.x) < abs(both.y) ? both.x : both.y;
}

// How much whatever is over a place to one side of the point covers it. Both are relative to the view from above.
float cover(vec3 point, vec3 normal, vec2 aside)
{
    const float HIGHEST = 1.7;
    vec2 at = (point.xz + aside) * overhead_scales.x + 0.5;
    // Four texels are judged and then blended. Blending their heights would make slopes of edges.
    vec2 side = vec2(textureSize(overhead, 0));
    vec2 low = (floor(at * side - 0.5) + 0.5) / side;
    vec2 high = low + 1.0 / side;
    vec4 tops = (vec4(texture(overhead, low).r, texture(overhead, vec2(high.x, low.y)).r,
                      texture(overhead, vec2(low.x, high.y)).r, texture(overhead, high).r) - 1.0) * overhead_scales.y;
    vec4 rise = tops - point.y;
    vec4 covers = clamp(12.0 * min(rise, rise * normal.y + dot(aside, normal.xz)) - 0.5, 0.0, 1.0) *
                  max(1.0 - rise / HIGHEST, 0.0);
    // It fades at the top of that view and at its edges, so that nothing comes or goes at once.
    covers *= min(-4.0 * tops, 1.0) * clamp(4.0 - 8.0 * length(at - 0.5), 0.0, 1.0);
    vec2 share = (at - low) * side;
    vec2 rows = mix(covers.xz, covers.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

void main()
{
    vec2 block = floor(gl_FragCoord.xy);
    vec2 at = 2.0 * block + 0.5;
    float own = nearness(at);
    vec3 point = point_at(at, own);
    vec2 slope = vec2(gentler(changes(at, vec2(1.0, 0.0), own)), gentler(changes(at, vec2(0.0, 1.0), own)));
    vec3 normal = -normalize(vec3(slope / pixel, own - dot(slope, at - 0.5 * size)));
    float turn = dot(mod(block, 4.0), vec2(1.0, 4.0));
    float angle = fract(turn * 7.0 / 16.0) * 6.2832;
    vec2 way = vec2(cos(angle), sin(angle));
    float radius = min(REACH * own / pixel, 0.3 * size.y);
    vec3 place = to_world_axes * point + eye_in_overhead;
    vec3 facing = to_world_axes * normal;
    float blocked = 0.0;
    float covered = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        float share = (float(i) + (turn + 0.5) / 16.0) / float(SAMPLES);
        vec2 other = clamp(floor(at + way * (1.5 + radius * share * sqrt(share))) + 0.5, vec2(0.5), size - 0.5);
        vec3 to = point_at(other, nearness(other)) - point;
        float square = dot(to, to);
        // What is far in front fades out, or it would have a dark halo. The first millimetres are the depth's error.
        float rise = (dot(to, normal) - 0.001 * point.z) * inversesqrt(square + 1e-8);
        blocked += max(rise - 0.1, 0.0) * max(1.0 - square / (2.0 * REACH * REACH), 0.0);
        if (i % 2 == 0) {
            covered += cover(place, facing, 0.22 * (way * sqrt(share + 0.06) + 1.2 * facing.xz));
        }
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way; // by the golden angle
    }
    result = vec4((blocked + 1.25 * covered * max(facing.y, 0.3)) / float(SAMPLES), own, 0.0, 1.0);
}
#endif

#ifdef BLUR
void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 last = (ivec2(size) - 1) / 2;
    float own = texelFetch(shades, at, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 other = texelFetch(shades, clamp(at + ivec2(i % 4, i / 4) - 2, ivec2(0), last), 0).rg;
        sum += vec2(other.r, 1.0) * clamp(2.0 - 25.0 * abs(other.g - own) / own, 0.0, 1.0);
    }
    result = vec4(sqrt(max(1.0 - 2.0 * sum.x / sum.y, 0.25))); // encoded, as the picture is
}
#endif

#ifdef APPLY
// The tangent of the angle between the faces on the two sides, roughly.
float bend(vec2 at, vec2 way)
{
    float own = nearness(at);
    vec2 slopes = changes(at, way, own) / (own * pixel);
    return abs(slopes.x - slopes.y) / (1.0 + 0.3 * min(abs(slopes.x), abs(slopes.y)));
}

// A crease goes on into the next row. The pinhole where a corner meets another face's edge does not.
float crease_across(vec2 at, vec2 way)
{
    return min(bend(at, way), max(bend(at - way.yx, way), bend(at + way.yx, way)));
}

void main()
{
    vec2 at = gl_FragCoord.xy;
    float own = nearness(at);
    float crease = max(crease_across(at, vec2(1.0, 0.0)), crease_across(at, vec2(0.0, 1.0)));
    // Lines fade beyond about 15 m, where they would crowd into speckle.
    float line = line_strength * smoothstep(0.25, 1.6, crease) * min(15.0 * own, 1.0);
    float open = texture(shades, (at + 0.5) / (2.0 * ceil(0.5 * size))).r;
    result = vec4(vec3(open * (1.0 - line)), 1.0);
}
#endif
