#include "face_order.h"

#include <string.h>

enum {
    CELLS = 1024, // along each axis
    RADIX_BITS = 11,
    RADIX = 1 << RADIX_BITS,
    SAMPLES = 4096,
};

typedef struct {
    float4 origin;
    float cells_per_metre;
    float usual_size;
} key_grid;

static inline float longest_side(float_box box)
{
    const float4 size = box.max - box.min;
    const float horizontal = size[0] > size[2] ? size[0] : size[2];
    return horizontal > size[1] ? horizontal : size[1];
}

// A sample is enough: faces outside the grid share its outer cells, and are ordered again if there are many.
static key_grid fit_grid(const rw_mesh *mesh, const keyed_face *faces, size_t count)
{
    const size_t samples = count < SAMPLES ? count : SAMPLES;
    float_box centres = EMPTY_BOX;
    float sizes = 0;
    for (size_t i = 0; i < samples; i++) {
        const float_box box = mesh_face_box(mesh, (uint32_t)faces[i * count / samples]);
        centres = float_box_with(centres, (box.min + box.max) * 0.5f);
        sizes += longest_side(box);
    }
    return (key_grid){centres.min, (float)CELLS / (longest_side(centres) + 1e-9f), sizes / (float)samples};
}

// From 0 to 3; each class is about three times the size of the one before.
static inline uint32_t size_class(float size, float usual)
{
    if (size <= 3 * usual) {
        return 0;
    }
    if (size <= 10 * usual) {
        return 1;
    }
    return size <= 30 * usual ? 2 : 3;
}

// The top two bits are a size class, so that a wall's two triangles do not swell the boxes of a door handle's
// thousand. The rest is the Morton code of the centre.
static inline uint32_t face_key(float_box box, key_grid grid)
{
    const float4 position = ((box.min + box.max) * 0.5f - grid.origin) * grid.cells_per_metre;
    const float4 last = {CELLS - 1, CELLS - 1, CELLS - 1, 0};
    const int4 beyond = position > last;
    const int4 inside = ((int4)position & (position > 0) & ~beyond) | ((int4)last & beyond);
    int4 cell = __builtin_convertvector((float4)inside, int4);
    cell = (cell | cell << 16) & 0x030000FF;
    cell = (cell | cell << 8) & 0x0300F00F;
    cell = (cell | cell << 4) & 0x030C30C3;
    cell = (cell | cell << 2) & 0x09249249;

    return size_class(longest_side(box), grid.usual_size) << 30 | (uint32_t)(cell[0] << 2 | cell[2] << 1 | cell[1]);
}

static inline size_t digit(keyed_face face, int pass)
{
    return (key_of(face) >> (RADIX_BITS * pass)) & (RADIX - 1);
}

static void scatter(const keyed_face *from, keyed_face *to, size_t count, uint32_t *tally, int pass)
{
    uint32_t start = 0;
    for (size_t i = 0; i < RADIX; i++) {
        const uint32_t size = tally[i];
        tally[i] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        to[tally[digit(from[i], pass)]++] = from[i];
    }
}

void rw_order_faces(const rw_mesh *mesh, keyed_face *faces, keyed_face *scratch, size_t count)
{
    const key_grid grid = fit_grid(mesh, faces, count);
    uint32_t tally[3][RADIX];
    memset(tally, 0, sizeof tally);
    for (size_t i = 0; i < count; i++) {
        const keyed_face face =
            (keyed_face)face_key(mesh_face_box(mesh, (uint32_t)faces[i]), grid) << 32 | (uint32_t)faces[i];
        scratch[i] = face;
        tally[0][digit(face, 0)]++;
        tally[1][digit(face, 1)]++;
        tally[2][digit(face, 2)]++;
    }
    scatter(scratch, faces, count, tally[0], 0);
    scatter(faces, scratch, count, tally[1], 1);
    scatter(scratch, faces, count, tally[2], 2);
}
