// Seeded random numbers and made-up meshes, for the tests and the benchmark.
#ifndef TESTS_MESHES_H
#define TESTS_MESHES_H

#include "base/vec.h"

#include <roomwalk/roomwalk.h>

typedef struct {
    float *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    size_t vertex_capacity, triangle_capacity;
} test_mesh;

double random_between(uint64_t *seed, double low, double high);
// Evenly spread over the orders of magnitude.
double random_scale(uint64_t *seed, double low, double high);
rw_vec3 random_point(uint64_t *seed, rw_box box);
rw_vec3 random_direction(uint64_t *seed);

rw_mesh mesh_view(const test_mesh *mesh);
void mesh_free(test_mesh *mesh);
rw_vec3 mesh_corner_at(const test_mesh *mesh, size_t face, size_t corner);
void mesh_add_triangle(test_mesh *mesh, rw_vec3 a, rw_vec3 b, rw_vec3 c);
void mesh_add_quad(test_mesh *mesh, rw_vec3 corner, rw_vec3 side, rw_vec3 other_side);
void mesh_add_box(test_mesh *mesh, rw_vec3 min, rw_vec3 max);

// A level square, 40 m across, at y = 0.
test_mesh mesh_floor(void);
// Reads the `v` lines and convex `f` lines of one of our own files.
test_mesh mesh_read(const char *path);
// Triangles of every size and shape in a cube of 8 m.
test_mesh mesh_soup(uint64_t *seed, int count);
// Sweeps a profile of (x, y) points from z = 0 to `depth` in cells of about `cell`, with `noise` on every vertex.
test_mesh mesh_noisy_profile(uint64_t *seed, const rw_vec2 *profile, int count, double depth, double cell,
                             double noise);
// A closed room from the origin to 7.2 x 3 x 7.2 m, with five stairs up along x, as a scanner would see it.
test_mesh mesh_scan(uint64_t *seed, double cell, double noise);

#endif
