// How to take a file's coordinates: what its unit is, and which way is up.
#ifndef MODEL_READING_H
#define MODEL_READING_H

#include "base/bytes.h"
#include "base/transform.h"

// Zero stands for "not known".
typedef struct {
    double scale; // metres per unit of the file
    rw_vec3 up;   // of any length, as it is typed
} reading;

// Quake's player is 56 units tall, and climbs 18.
#define QUAKE_UNIT (1.0 / 32)
#define QUAKE_STEP (18 * QUAKE_UNIT)

static inline bool knows_up(reading how)
{
    return v3_square(how.up) > 0;
}

// From the file's coordinates to metres with Y up.
static inline transform reading_transform(reading how)
{
    const transform turn = transform_upright(v3_unit(how.up));
    return transform_scaled(&turn, how.scale);
}

enum { UP_NAME_SIZE = 80 };

// As --up takes it: an axis such as "-z", or X,Y,Z.
void name_up(rw_vec3 up, char name[UP_NAME_SIZE]);
bool parse_up(bytes name, rw_vec3 *up);

#endif
