#include "floor_regions.h"

enum { AMPLE_SQUARES = 2400, BUDGET = 4 * AMPLE_SQUARES, SLOTS = 32768 };

typedef struct {
    int32_t x, z;
    float height;
    uint32_t region; // the number of its first square
} square;

struct floor_regions {
    const start_site *site;
    double side;
    uint32_t count;
    square squares[BUDGET]; // in the order in which they were found, which is also the queue
    uint16_t sizes[BUDGET]; // by region
    uint16_t slots[SLOTS];  // a hash table of numbers plus one
};

floor_regions *floor_regions_create(const start_site *site)
{
    floor_regions *self = calloc(1, sizeof *self);
    if (self) {
        self->site = site;
        // Narrower than any doorway, less the ball that has to pass it.
        self->side = site->body.height / 4;
    }
    return self;
}

// Of the square at about that height, or the empty one where it belongs.
static uint16_t *slot_of(floor_regions *self, square at)
{
    for (uint32_t slot = ((uint32_t)at.x * 73856093u ^ (uint32_t)at.z * 19349663u) % SLOTS;;
         slot = (slot + 1) % SLOTS) {
        const square *old = self->slots[slot] == 0 ? NULL : &self->squares[self->slots[slot] - 1];
        if (!old || (old->x == at.x && old->z == at.z &&
                     fabs((double)(old->height - at.height)) < self->site->body.height / 2)) {
            return &self->slots[slot];
        }
    }
}

static rw_vec3 middle_of(const floor_regions *self, square at)
{
    return v3(at.x * self->side, (double)at.height, at.z * self->side);
}

// Sets the square's height.
static bool can_walk_to(const floor_regions *self, rw_vec3 from, square *to)
{
    const rw_settings body = self->site->body;
    const rw_world *world = self->site->solid->world;
    const double rise = 1.1 * self->side; // of a steep stair, over one square
    const rw_vec3 move = v3_horizontal(v3_sub(middle_of(self, *to), from));
    const rw_capsule trunk = {v3_raised(from, rise), lesser(body.radius, self->side) / 2, body.height * 0.85 - rise};
    if (!boxes_touch(box_grown(self->site->focus, body.radius), (rw_box){from, from})) {
        return false;
    }
    rw_hit hit = {0};
    rw_cast_ray(world, v3_add(trunk.feet, move), v3(0, -2 * rise, 0), &hit);
    to->height = (float)hit.contact.point.y;
    return hit.blocked && hit.contact.normal.y > 0.6 && rw_sweep_capsule(world, trunk, move, &hit) == RW_OK &&
           !hit.blocked;
}

static void add_square(floor_regions *self, square added)
{
    self->squares[self->count++] = added;
    *slot_of(self, added) = (uint16_t)self->count;
}

// Returns the size of the region that begins with the last square.
static uint16_t spread(floor_regions *self)
{
    static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const uint32_t first = self->count - 1;
    for (uint32_t next = first; next < self->count && self->count + 4 <= BUDGET; next++) {
        for (int i = 0; i < 4; i++) {
            const square from = self->squares[next];
            square to = {from.x + STEPS[i][0], from.z + STEPS[i][1], from.height, first};
            const uint16_t old = *slot_of(self, to);
            if ((old != 0 && self->squares[old - 1].region == first) ||
                !can_walk_to(self, middle_of(self, from), &to)) {
                continue;
            }
            if (old != 0 && self->sizes[self->squares[old - 1].region] == AMPLE_SQUARES) {
                return AMPLE_SQUARES;
            }
            if (*slot_of(self, to) == 0) {
                add_square(self, to);
            }
        }
        if (self->count - first >= AMPLE_SQUARES) {
            return AMPLE_SQUARES;
        }
    }
    return (uint16_t)(self->count - first);
}

double floor_share_from(floor_regions *self, rw_vec3 feet)
{
    square at = {(int32_t)lround(feet.x / self->side), (int32_t)lround(feet.z / self->side), (float)feet.y,
                 self->count};
    if (!can_walk_to(self, feet, &at)) {
        return 0;
    }
    if (*slot_of(self, at) == 0 && self->count < BUDGET) {
        add_square(self, at);
        self->sizes[at.region] = spread(self);
    }
    const uint16_t found = *slot_of(self, at);
    return found == 0 ? 0 : (double)self->sizes[self->squares[found - 1].region] / AMPLE_SQUARES;
}
