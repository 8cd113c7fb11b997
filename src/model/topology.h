// How loose triangles hang together. Corners are one if their positions are equal, whatever their vertices' numbers.
#ifndef MODEL_TOPOLOGY_H
#define MODEL_TOPOLOGY_H

#include "geometry.h"

typedef struct {
    position corners[3];
} loose_face;

typedef LIST(loose_face) loose_faces;

static inline loose_face loose_face_of(const rw_vec3 corners[3])
{
    return (loose_face){{position_of(corners[0]), position_of(corners[1]), position_of(corners[2])}};
}

static inline void loose_corners(const loose_face *face, rw_vec3 corners[3])
{
    for (int i = 0; i < 3; i++) {
        corners[i] = v3_of(face->corners[i].xyz);
    }
}

// False when out of memory.
bool add_instance_faces(const model *source, const geometry *merged, size_t number, loose_faces *faces);

// For each face, the number of one face that stands for all those joined to it by corners. The caller frees it. Null
// when out of memory.
uint32_t *find_pieces(const loose_face *faces, size_t count);

typedef struct {
    rw_vec3 ends[2];
} edge;

typedef LIST(edge) edge_list;

enum { BOX_EDGES = 12 };

void box_edges(rw_box box, edge edges[BOX_EDGES]);

// Whether two faces go on from one another across the edge that they share, each with its third corner.
typedef bool continuity(edge shared, rw_vec3 third, rw_vec3 other_third);
// They lie within about 25 degrees of one plane.
continuity is_smooth;

// Adds, once each, the edges across which no two faces go on. False when out of memory.
bool find_creases(const loose_face *faces, size_t count, continuity *goes_on, edge_list *creases);

#endif
