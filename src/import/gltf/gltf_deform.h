// The shape that a mesh has at rest on one node: with its default morph weights, and placed by its skin's joints.
#ifndef IMPORT_GLTF_GLTF_DEFORM_H
#define IMPORT_GLTF_GLTF_DEFORM_H

#include "gltf_file.h"

typedef struct {
    gltf_accessor points, normals;
    double weight;
} morph_target;

// Weights and joints come four to a set.
enum { MAX_JOINT_SETS = 2 };

// Zeroed, it changes nothing.
typedef struct {
    LIST(morph_target) targets; // those with a weight
    LIST(transform) bones;
    gltf_accessor joints[MAX_JOINT_SETS], weights[MAX_JOINT_SETS];
} deformation;

// For a primitive of `count` vertices. Free it even after a failure.
bool deformation_open(gltf_file *file, const cJSON *node, const cJSON *primitive, size_t count, deformation *opened);
void deformation_free(deformation *self);
void deform_vertex(const deformation *self, size_t index, rw_vec3 *point, rw_vec3 *normal);

#endif
