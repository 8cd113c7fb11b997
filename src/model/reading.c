#include "reading.h"
#include "base/list.h"
#include "base/text.h"
#include <stdio.h>

static const struct {
    const char *name;
    rw_vec3 up;
} AXES[] = {{"x", {1, 0, 0}},   {"y", {0, 1, 0}},   {"z", {0, 0, 1}},
            {"-x", {-1, 0, 0}}, {"-y", {0, -1, 0}}, {"-z", {0, 0, -1}}};

void name_up(rw_vec3 up, char name[UP_NAME_SIZE])
{
    snprintf(name, UP_NAME_SIZE, "%.9g,%.9g,%.9g", up.x + 0.0, up.y + 0.0, up.z + 0.0);
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        if (v3_distance(AXES[i].up, v3_unit(up)) == 0) {
            snprintf(name, UP_NAME_SIZE, "%s", AXES[i].name);
        }
    }
}

bool parse_up(bytes name, rw_vec3 *up)
{
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        if (word_is(name, AXES[i].name)) {
            *up = AXES[i].up;
            return true;
        }
    }
    double xyz[3] = {0};
    const bool is_parsed = parse_numbers(name, ',', xyz, 3);
    *up = v3(xyz[0], xyz[1], xyz[2]);
    return is_parsed && within(v3_square(*up), 1e-100, 1e100);
}
