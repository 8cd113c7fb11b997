// A scene is a model's path, "room", or "scan:CELL" for a generated scan with cells of that size in metres.
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "meshes.h"
#include "sim/scene.h"

typedef struct {
    char label[64];
    rw_mesh mesh;
    const rw_world *world;
    rw_vec3 home; // a place for the feet
    // What holds those.
    test_mesh scan;
    rw_world *scan_world;
    scene *model;
    triangle *faces;
} bench_scene;

// Close it even after a failure.
bool bench_scene_open(const char *name, bench_scene *made);
void bench_scene_close(bench_scene *self);

#endif
