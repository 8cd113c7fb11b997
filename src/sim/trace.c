#include "trace.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DECIMALS = 6 };

// printf takes several times as long as the rest of a tick, and writes "-0.000000". Returns the end.
static char *put_decimal(char *at, double value)
{
    if (!(fabs(value) < 1e12)) {
        return at + sprintf(at, "%.6e", value);
    }
    const long long millionths = llrint(value * 1e6);
    char digits[24];
    int count = 0;
    for (long long left = llabs(millionths); left > 0 || count <= DECIMALS; left /= 10) {
        digits[count++] = (char)('0' + left % 10);
    }
    if (millionths < 0) {
        *at++ = '-';
    }
    while (count > 0) {
        if (count == DECIMALS) {
            *at++ = '.';
        }
        *at++ = digits[--count];
    }
    return at;
}

void trace_write_header(FILE *file)
{
    fputs("tick\tx\ty\tz\tyaw\tpitch\tgrounded\n", file);
}

void trace_write_row(FILE *file, uint64_t tick, const player *self)
{
    const rw_vec3 eye = v3_add(self->now.eye, self->start.origin);
    const double values[] = {eye.x, eye.y, eye.z, self->now.yaw, self->now.pitch};
    char row[192];
    char *at = row + sprintf(row, "%" PRIu64 "\t", tick);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        at = put_decimal(at, values[i]);
        *at++ = '\t';
    }
    *at++ = rw_walker_state(self->walker).grounded ? '1' : '0';
    *at++ = '\n';
    fwrite(row, 1, (size_t)(at - row), file);
}
