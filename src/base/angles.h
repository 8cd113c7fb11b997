// Trigonometry from the four basic operations alone. C libraries round sin and its kin differently from one system and
// processor to the next, and one bit is enough to send a long replay another way. Up to a million radians, these are
// within four units of the last place.
#ifndef BASE_ANGLES_H
#define BASE_ANGLES_H

#include <math.h>

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180.0)

typedef struct {
    double cosine, sine;
} unit_point;

// Of an angle within an eighth of a turn, given as a sum whose second part is tiny. The series are Taylor's.
static inline unit_point unit_point_near_zero(double angle, double rest)
{
    static const double ODD[] = {1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
                                 1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
    static const double EVEN[] = {-1 / 6402373705728000.0, 1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0,
                                  -1 / 3628800.0,          1 / 40320.0,          -1 / 720.0,         1 / 24.0};
    const double square = angle * angle;
    double odd = 0;
    double even = 0;
    for (int i = 0; i < 8; i++) {
        odd = odd * square + ODD[i];
        even = even * square + EVEN[i];
    }
    const double rough = 1 - square / 2;
    const double rounding = (1 - rough) - square / 2;
    return (unit_point){rough + (rounding + (square * square * even - angle * rest)),
                        angle + (angle * square * odd + rest * rough)};
}

static inline unit_point unit_point_at(double radians)
{
    // A quarter turn in three parts, of which the first two can be multiplied by up to a million exactly.
    static const double QUARTER[3] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
    const double angle = fabs(radians) < 1e6 ? radians : fmod(radians, 2 * PI);
    const double quarters = floor(angle * (2 / PI) + 0.5);
    const double rough = angle - quarters * QUARTER[0];
    const double left = rough - quarters * QUARTER[1];
    const unit_point p = unit_point_near_zero(left, ((rough - left) - quarters * QUARTER[1]) - quarters * QUARTER[2]);
    const unit_point turned[4] = {p, {-p.sine, p.cosine}, {-p.cosine, -p.sine}, {p.sine, -p.cosine}};
    return turned[isnan(quarters) ? 0 : (int)quarters & 3];
}

static inline double sine_of(double radians)
{
    return unit_point_at(radians).sine;
}

static inline double cosine_of(double radians)
{
    return unit_point_at(radians).cosine;
}

static inline double tangent_of(double radians)
{
    const unit_point p = unit_point_at(radians);
    return p.sine / p.cosine;
}

// As atan2: a guess that is within a quarter of a degree, and then the series for what is left.
static inline double angle_of(double y, double x)
{
    const double across = fabs(x);
    const double up = fabs(y);
    if (up == 0) {
        return copysign(x < 0 ? PI : 0, y);
    }
    const double ratio = up < across ? up / across : across / up;
    const double octant = ratio * (PI / 4 + 0.273 * (1 - ratio));
    const double quadrant = up < across ? octant : PI / 2 - octant;
    const double guess = x < 0 ? PI - quadrant : quadrant;
    const unit_point p = unit_point_at(guess);
    const double left = (up * p.cosine - x * p.sine) / (x * p.cosine + up * p.sine);
    const double square = left * left;
    return copysign(guess + left * (1 - square * (1 / 3.0 - square * (1 / 5.0 - square / 7))), y);
}

static inline double angle_of_cosine(double cosine)
{
    return angle_of(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

#endif
