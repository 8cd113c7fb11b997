// Storeys for a model that names none. Upright lines all over it meet its floors, whose heights are then counted.
#include "places.h"

enum { LINES = 20, MOST_FLOORS = 40, MOST_LEVELS = 60 };

// In body heights: how near two floors must be to count as one, and how far apart two storeys are.
static const double SAME_FLOOR = 0.06;
static const double APART = 1.1;
// A storey has at least this share of the floor that the largest has.
static const double LEAST_SHARE = 0.08;

typedef struct {
    double height;
    bool is_roof;   // it has open sky over it, and a floor under it
    size_t support; // how many floors have about that height
} floor_point;

typedef LIST(floor_point) floor_points;

static bool probe_line(const rw_world *world, rw_vec3 from, double bottom, double body_height, floor_points *found)
{
    const size_t first = found->count;
    rw_hit hit = {0};
    for (int met = 0; met < MOST_FLOORS && from.y > bottom; met++) {
        if (rw_cast_ray(world, from, v3(0, bottom - from.y, 0), &hit) != RW_OK || !hit.blocked) {
            break;
        }
        const bool has_headroom = met == 0 || from.y - hit.contact.point.y > body_height;
        if (has_headroom && hit.contact.normal.y > 0.98 &&
            !list_add(found, (floor_point){hit.contact.point.y, met == 0, 0})) {
            return false;
        }
        from.y = hit.contact.point.y - SAME_FLOOR / 10;
    }
    if (found->count == first + 1) {
        found->at[first].is_roof = false;
    }
    return true;
}

static int lower_first(const void *left, const void *right)
{
    const double a = ((const floor_point *)left)->height;
    const double b = ((const floor_point *)right)->height;
    return (a > b) - (a < b);
}

// Returns the most support that any has.
static size_t count_support(floor_points *found, double body_height)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (!found->at[i].is_roof) {
            found->at[kept++] = found->at[i];
        }
    }
    found->count = kept;
    if (kept > 1) {
        qsort(found->at, kept, sizeof *found->at, lower_first);
    }
    size_t most = 0;
    for (size_t i = 0, low = 0, high = 0; i < kept; i++) {
        while (found->at[low].height < found->at[i].height - SAME_FLOOR * body_height) {
            low++;
        }
        while (high < kept && found->at[high].height <= found->at[i].height + SAME_FLOOR * body_height) {
            high++;
        }
        found->at[i].support = high - low;
        most = high - low > most ? high - low : most;
    }
    return most;
}

bool places_guess_levels(places *self, const collider *solid, rw_box focus, double body_height)
{
    floor_points found = {0};
    const rw_vec3 size = v3_sub(focus.max, focus.min);
    bool has_memory = true;
    for (int i = 0; has_memory && i < LINES * LINES; i++) {
        const int row = i / LINES;
        const rw_vec3 from = {focus.min.x + size.x * (i % LINES + 0.47) / LINES, focus.max.y + 1,
                              focus.min.z + size.z * (row + 0.53) / LINES};
        has_memory = probe_line(solid->world, from, focus.min.y - 1, body_height, &found);
    }
    const double least = LEAST_SHARE * (double)count_support(&found, body_height);
    for (size_t i = 0; has_memory && i < found.count && self->levels.count < MOST_LEVELS; i++) {
        const floor_point *own = &found.at[i];
        bool is_peak =
            (double)own->support >= least &&
            (self->levels.count == 0 || own->height > list_last(&self->levels)->height + APART * body_height);
        for (size_t k = i + 1; is_peak && k < found.count && found.at[k].height < own->height + APART * body_height;
             k++) {
            is_peak = found.at[k].support <= own->support;
        }
        // The middle of those that support it.
        size_t end = i;
        while (is_peak && end < found.count && found.at[end].height <= own->height + SAME_FLOOR * body_height) {
            end++;
        }
        has_memory = !is_peak || list_add(&self->levels, (level){NONE, found.at[end - (own->support + 1) / 2].height});
    }
    free(found.at);
    return has_memory && (self->levels.count > 0 || list_add(&self->levels, (level){NONE, focus.min.y}));
}
