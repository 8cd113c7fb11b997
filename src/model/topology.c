#include "topology.h"

bool add_instance_faces(const model *source, const geometry *merged, size_t number, loose_faces *faces)
{
    const size_t count = instance_faces(source, number);
    const bool has_memory = list_reserve(faces, count);
    for (size_t face = 0; has_memory && face < count; face++) {
        rw_vec3 corners[3];
        instance_corners(source, merged, number, face, corners);
        faces->at[faces->count++] = loose_face_of(corners);
    }
    return has_memory;
}

// Corners, and the edges that begin at them, are numbered three times their face's number plus 0, 1 or 2.
static position corner_at(const loose_face *faces, uint32_t number, uint32_t further)
{
    return faces[number / 3].corners[(number + further) % 3];
}

static uint32_t root_of(uint32_t *roots, uint32_t face)
{
    while (roots[face] != face) {
        face = roots[face] = roots[roots[face]];
    }
    return face;
}

uint32_t *find_pieces(const loose_face *faces, size_t count)
{
    const size_t size = 8 * count + 1;
    uint32_t *slots = list_of_none(size);
    uint32_t *roots = slots ? list_of_none(count) : NULL;
    for (uint32_t i = 0; roots && i < 3 * count; i++) {
        roots[i / 3] = i % 3 == 0 ? i / 3 : roots[i / 3];
        size_t slot = position_hash(corner_at(faces, i, 0)) % size;
        while (slots[slot] != NONE && !positions_are_equal(corner_at(faces, slots[slot], 0), corner_at(faces, i, 0))) {
            slot = (slot + 1) % size;
        }
        slots[slot] = slots[slot] == NONE ? i : slots[slot];
        const uint32_t joined = root_of(roots, slots[slot] / 3);
        roots[root_of(roots, i / 3)] = joined;
    }
    for (uint32_t i = 0; roots && i < count; i++) {
        roots[i] = root_of(roots, i);
    }
    free(slots);
    return roots;
}

static rw_vec3 box_corner(rw_box box, int bits)
{
    return v3(bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y, bits & 4 ? box.max.z : box.min.z);
}

void box_edges(rw_box box, edge edges[BOX_EDGES])
{
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                *edges++ = (edge){{box_corner(box, corner), box_corner(box, corner | axis)}};
            }
        }
    }
}

// From an edge's line to a point.
static rw_vec3 away_from(edge line, rw_vec3 point)
{
    const rw_vec3 along = v3_unit(v3_sub(line.ends[1], line.ends[0]));
    const rw_vec3 offset = v3_sub(point, line.ends[0]);
    return v3_unit(v3_along(offset, along, -v3_dot(offset, along)));
}

bool is_smooth(edge shared, rw_vec3 third, rw_vec3 other_third)
{
    return v3_dot(away_from(shared, third), away_from(shared, other_third)) < -0.9;
}

static edge edge_at(const loose_face *faces, uint32_t number)
{
    return (edge){{v3_of(corner_at(faces, number, 0).xyz), v3_of(corner_at(faces, number, 1).xyz)}};
}

static bool edges_are_one(const loose_face *faces, uint32_t a, uint32_t b)
{
    const uint32_t start = positions_are_equal(corner_at(faces, a, 0), corner_at(faces, b, 0)) ? 0 : 1;
    return positions_are_equal(corner_at(faces, a, 0), corner_at(faces, b, start)) &&
           positions_are_equal(corner_at(faces, a, 1), corner_at(faces, b, 1 - start));
}

bool find_creases(const loose_face *faces, size_t count, continuity *goes_on, edge_list *creases)
{
    const size_t size = 6 * count + 1;
    uint32_t *slots = list_of_none(size);
    bool *is_crease = calloc(3 * count + 1, sizeof *is_crease);
    bool has_memory = slots && is_crease;
    // Each is compared with the first of those that share it.
    for (uint32_t i = 0; has_memory && i < 3 * count; i++) {
        size_t slot = (position_hash(corner_at(faces, i, 0)) + position_hash(corner_at(faces, i, 1))) % size;
        while (slots[slot] != NONE && !edges_are_one(faces, slots[slot], i)) {
            slot = (slot + 1) % size;
        }
        if (slots[slot] == NONE) {
            slots[slot] = i;
            is_crease[i] = !positions_are_equal(corner_at(faces, i, 0), corner_at(faces, i, 1));
        } else if (goes_on(edge_at(faces, i), v3_of(corner_at(faces, i, 2).xyz),
                           v3_of(corner_at(faces, slots[slot], 2).xyz))) {
            is_crease[slots[slot]] = false;
        }
    }
    for (uint32_t i = 0; has_memory && i < 3 * count; i++) {
        has_memory = !is_crease[i] || list_add(creases, edge_at(faces, i));
    }
    free(slots);
    free(is_crease);
    return has_memory;
}
