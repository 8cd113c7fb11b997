#include "twins.h"

// A hash set of the corners of faces, each with the way that its face looks and the material that it has.
typedef struct {
    uint32_t check; // the rest of the hash; zero in an empty slot
    uint32_t material;
} corner_slot;

// For a corner that faces of several materials share.
static const uint32_t SEVERAL = NONE - 1;

// The same for faces in one plane, and in one that looks the other way, but for its lowest bit.
static uint64_t facing_of(const rw_vec3 corners[3])
{
    // The steps are of no round size, so that the usual directions are not on the edge of one.
    const rw_vec3 normal = v3_scale(v3_unit(area_normal(corners)), 20.3);
    const int64_t code = ((int64_t)normal.x * 64 + (int64_t)normal.y) * 64 + (int64_t)normal.z;
    return 2 * (uint64_t)llabs(code) + (code < 0 ? 1 : 0);
}

static corner_slot *find_slot(corner_slot *slots, size_t size, rw_vec3 corner, uint64_t facing, uint32_t *check)
{
    const uint64_t hash = (position_hash(position_of(corner)) + facing) * 0xC2B2AE3D27D4EB4Fu;
    *check = (uint32_t)(hash >> 8) | 1;
    size_t at = (size_t)((hash >> 32) * size >> 32);
    while (slots[at].check != 0 && slots[at].check != *check) {
        at = at + 1 == size ? 0 : at + 1;
    }
    return &slots[at];
}

// With no flags to set, it fills the slots.
static void visit_faces(const model *source, const geometry *merged, corner_slot *slots, size_t size, bool *is_backed)
{
    for (size_t i = 0; i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        const uint32_t own = source->meshes.at[copy->mesh].material;
        const size_t count = has_role(copy, SEEN_ROLES) && !merged->runs[i].is_shared ? instance_faces(source, i) : 0;
        for (size_t face = 0; face < count; face++) {
            rw_vec3 corners[3];
            instance_corners(source, merged, i, face, corners);
            const uint64_t facing = facing_of(corners) ^ (is_backed ? 1 : 0);
            bool is_twin = true;
            for (int k = 0; k < 3 && is_twin; k++) {
                uint32_t check = 0;
                corner_slot *slot = find_slot(slots, size, corners[k], facing, &check);
                if (is_backed) {
                    is_twin = slot->check != 0 && slot->material != own;
                } else {
                    *slot = (corner_slot){check, slot->check == 0 || slot->material == own ? own : SEVERAL};
                }
            }
            if (is_backed) {
                is_backed[merged->runs[i].first + face] = is_twin;
            }
        }
    }
}

bool *find_backed_faces(const model *source, const geometry *merged)
{
    // No program writes a scan twice over, and it would take as long as the rest of the load.
    enum { MOST_FACES = 2000000 };
    if (source->materials.count == 0 || source->meshes.count < 2 || merged->triangle_count > MOST_FACES) {
        return NULL;
    }
    const size_t size = 4 * merged->triangle_count + 1;
    corner_slot *slots = calloc(size, sizeof *slots);
    bool *is_backed = slots ? calloc(merged->triangle_count + 1, sizeof *is_backed) : NULL;
    if (is_backed) {
        visit_faces(source, merged, slots, size, NULL);
        visit_faces(source, merged, slots, size, is_backed);
    }
    free(slots);
    return is_backed;
}
