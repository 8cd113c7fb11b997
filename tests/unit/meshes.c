#include "meshes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double random_between(uint64_t *seed, double low, double high)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    const uint64_t mixed = (*seed ^ *seed >> 29) * 0xBF58476D1CE4E5B9u;
    return low + (high - low) * (double)(mixed >> 11) / 9007199254740992.0;
}

double random_scale(uint64_t *seed, double low, double high)
{
    return exp(random_between(seed, log(low), log(high)));
}

rw_vec3 random_point(uint64_t *seed, rw_box box)
{
    const double x = random_between(seed, box.min.x, box.max.x);
    const double y = random_between(seed, box.min.y, box.max.y);
    return v3(x, y, random_between(seed, box.min.z, box.max.z));
}

rw_vec3 random_direction(uint64_t *seed)
{
    const double y = random_between(seed, -1, 1);
    const double angle = random_between(seed, 0, 360) * RADIANS_PER_DEGREE;
    return v3(sqrt(1 - y * y) * cosine_of(angle), y, sqrt(1 - y * y) * sine_of(angle));
}

rw_mesh mesh_view(const test_mesh *mesh)
{
    return (rw_mesh){mesh->vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count};
}

void mesh_free(test_mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
}

rw_vec3 mesh_corner_at(const test_mesh *mesh, size_t face, size_t corner)
{
    return v3_of(mesh->vertices + 3 * (size_t)mesh->indices[3 * face + corner]);
}

static void *append(void *items, size_t *count, size_t *capacity, const void *item)
{
    enum { ITEM_SIZE = 12 };
    if (*count == *capacity) {
        *capacity = 2 * *capacity + 64;
        items = realloc(items, *capacity * ITEM_SIZE);
    }
    if (!items) {
        abort();
    }
    memcpy((char *)items + (*count)++ * ITEM_SIZE, item, ITEM_SIZE);
    return items;
}

static uint32_t add_vertex(test_mesh *mesh, rw_vec3 point)
{
    const float xyz[3] = {(float)point.x, (float)point.y, (float)point.z};
    mesh->vertices = append(mesh->vertices, &mesh->vertex_count, &mesh->vertex_capacity, xyz);
    return (uint32_t)mesh->vertex_count - 1;
}

static void add_face(test_mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    mesh->indices = append(mesh->indices, &mesh->triangle_count, &mesh->triangle_capacity, (uint32_t[]){a, b, c});
}

void mesh_add_triangle(test_mesh *mesh, rw_vec3 a, rw_vec3 b, rw_vec3 c)
{
    const uint32_t first = add_vertex(mesh, a);
    add_vertex(mesh, b);
    add_vertex(mesh, c);
    add_face(mesh, first, first + 1, first + 2);
}

void mesh_add_quad(test_mesh *mesh, rw_vec3 corner, rw_vec3 side, rw_vec3 other_side)
{
    const rw_vec3 far = v3_add(v3_add(corner, side), other_side);
    mesh_add_triangle(mesh, corner, v3_add(corner, side), far);
    mesh_add_triangle(mesh, corner, far, v3_add(corner, other_side));
}

void mesh_add_box(test_mesh *mesh, rw_vec3 min, rw_vec3 max)
{
    const rw_vec3 sides[3] = {v3(max.x - min.x, 0, 0), v3(0, max.y - min.y, 0), v3(0, 0, max.z - min.z)};
    for (int i = 0; i < 3; i++) {
        mesh_add_quad(mesh, min, sides[(i + 2) % 3], sides[(i + 1) % 3]);
        mesh_add_quad(mesh, v3_add(min, sides[i]), sides[(i + 1) % 3], sides[(i + 2) % 3]);
    }
}

test_mesh mesh_floor(void)
{
    test_mesh mesh = {0};
    mesh_add_quad(&mesh, v3(-20, 0, -20), v3(0, 0, 40), v3(40, 0, 0));
    return mesh;
}

test_mesh mesh_read(const char *path)
{
    test_mesh mesh = {0};
    FILE *file = fopen(path, "r");
    if (!file) {
        abort();
    }
    for (char line[512]; fgets(line, sizeof line, file);) {
        rw_vec3 point;
        if (sscanf(line, "v %lf %lf %lf", &point.x, &point.y, &point.z) == 3) {
            add_vertex(&mesh, point);
        } else if (line[0] == 'f') {
            uint32_t corners[32];
            int count = 0;
            for (const char *word = strchr(line, ' '); word; word = strchr(word + 1, ' ')) {
                corners[count++] = (uint32_t)strtoul(word, NULL, 10) - 1;
            }
            for (int i = 2; i < count; i++) {
                add_face(&mesh, corners[0], corners[i - 1], corners[i]);
            }
        }
    }
    fclose(file);
    return mesh;
}

test_mesh mesh_soup(uint64_t *seed, int count)
{
    test_mesh mesh = {0};
    for (int i = 0; i < count; i++) {
        const rw_vec3 a = random_point(seed, (rw_box){{-4, -4, -4}, {4, 4, 4}});
        const double size = random_scale(seed, 0.02, 6);
        const rw_vec3 b = v3_along(a, random_direction(seed), i % 17 == 0 ? 0 : size);
        mesh_add_triangle(&mesh, a, b, v3_along(b, random_direction(seed), i % 7 == 0 ? 1e-5 : size));
    }
    return mesh;
}

// Vertices go row by row, each row a copy of the profile.
static void add_swept(test_mesh *mesh, const rw_vec2 *profile, int count, double depth, double cell)
{
    const uint32_t rows = (uint32_t)round(depth / cell);
    uint32_t length = 0;
    for (uint32_t row = 0; row <= rows; row++) {
        const uint32_t first = add_vertex(mesh, v3(profile[0].x, profile[0].y, depth * row / rows));
        for (int i = 1; i < count; i++) {
            const rw_vec3 from = v3(profile[i - 1].x, profile[i - 1].y, depth * row / rows);
            const rw_vec3 side = v3(profile[i].x - from.x, profile[i].y - from.y, 0);
            const int parts = (int)greater(round(v3_length(side) / cell), 1);
            for (int part = 1; part <= parts; part++) {
                const uint32_t at = add_vertex(mesh, v3_along(from, side, (double)part / parts));
                if (row > 0) {
                    add_face(mesh, at - length - 1, at - 1, at);
                    add_face(mesh, at - length - 1, at, at - length);
                }
            }
        }
        length = (uint32_t)mesh->vertex_count - first;
    }
}

static void add_noise(test_mesh *mesh, uint64_t *seed, double noise)
{
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        mesh->vertices[i] += (float)random_between(seed, -noise, noise);
    }
}

test_mesh mesh_noisy_profile(uint64_t *seed, const rw_vec2 *profile, int count, double depth, double cell, double noise)
{
    test_mesh mesh = {0};
    add_swept(&mesh, profile, count, depth, cell);
    add_noise(&mesh, seed, noise);
    return mesh;
}

test_mesh mesh_scan(uint64_t *seed, double cell, double noise)
{
    static const rw_vec2 section[] = {{0, 3},      {0, 0},      {4.2, 0},    {4.2, 0.18}, {4.5, 0.18},
                                      {4.5, 0.36}, {4.8, 0.36}, {4.8, 0.54}, {5.1, 0.54}, {5.1, 0.72},
                                      {5.4, 0.72}, {5.4, 0.9},  {7.2, 0.9},  {7.2, 3},    {0, 3}};
    static const rw_vec2 end_wall[] = {{0, 0}, {0, 3}};
    test_mesh mesh = {0};
    add_swept(&mesh, section, sizeof section / sizeof *section, 7.2, cell);
    for (int end = 0; end < 2; end++) {
        const size_t first = mesh.vertex_count;
        add_swept(&mesh, end_wall, 2, 7.2, cell);
        for (float *xyz = mesh.vertices + 3 * first; xyz < mesh.vertices + 3 * mesh.vertex_count; xyz += 3) {
            xyz[0] = xyz[2];
            xyz[2] = 7.2f * (float)end;
        }
    }
    add_noise(&mesh, seed, noise);
    return mesh;
}
