// Our trigonometry beside the C library's.
#include "check.h"

#include <float.h>

static void assert_last_places(double found, double right, double places)
{
    assert_near(found, right, places * DBL_EPSILON * fabs(right));
}

// Windows' own loses digits near its zeros, so the angle is first brought near zero here.
static long double true_sine(double angle, int more_quarters)
{
    const double quarters = round(angle / (PI / 2));
    const long double left =
        ((long double)angle - quarters * (long double)(PI / 2)) - quarters * 6.123233995736765886e-17L;
    const long double turned[4] = {sinl(left), cosl(left), -sinl(left), -cosl(left)};
    return turned[((int)quarters + more_quarters) & 3];
}

TEST(each_function_is_right_to_its_last_places)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        const double angle = random_between(&seed, -7, 7);
        const double x = random_between(&seed, -1, 1);
        const double y = random_between(&seed, -1, 1) * (i % 3 ? 1 : 1e-7);
        assert_last_places(sine_of(angle), (double)true_sine(angle, 0), 1);
        assert_last_places(cosine_of(angle), (double)true_sine(angle, 1), 1);
        assert_last_places(tangent_of(angle), (double)(true_sine(angle, 0) / true_sine(angle, 1)), 3);
        assert_last_places(angle_of(y, x), atan2(y, x), 3);
        assert_last_places(angle_of_cosine(x), acos(x), 3);
    }
}

// Some C libraries are wrong here themselves, so these are given.
TEST(large_angles_lose_nothing)
{
    assert_last_places(sine_of(1e5), 0.035748797972016509316, 1);
    assert_last_places(cosine_of(1e5), -0.99936080743821245189, 1);
    assert_last_places(sine_of(355), -3.0144353359488449214e-5, 1);
}

TEST(the_axes_are_exact_and_bad_angles_give_no_number)
{
    assert_true(sine_of(0) == 0 && cosine_of(0) == 1 && sine_of(PI / 2) == 1 && cosine_of(PI) == -1);
    assert_true(angle_of(0, 0) == 0 && angle_of(0, -2) == PI && angle_of(3, 0) == PI / 2 && angle_of(-3, 0) == -PI / 2);
    assert_true(angle_of_cosine(1) == 0 && angle_of_cosine(-1) == PI);
    assert_true(isnan(sine_of(HUGE_VAL)) && isnan(cosine_of((double)NAN)));
    assert_between(sine_of(1e300), -1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_function_is_right_to_its_last_places),
                                       cmocka_unit_test(large_angles_lose_nothing),
                                       cmocka_unit_test(the_axes_are_exact_and_bad_angles_give_no_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
