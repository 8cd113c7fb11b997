"""Seeded scenes of many kinds: none that is right may be changed, and buildings are recognised however they are saved."""

import math
import random

from harness import ProgramTest
from models import boxes, obj


def flat(rng):
    """A row of furnished rooms, with a doorway between each two."""
    height, depth, x = rng.uniform(2.4, 3.1), rng.uniform(3.5, 6), 0
    parts = []
    for room in range(rng.randint(2, 4)):
        if room > 0:
            door = rng.uniform(0.3, depth - 1.3)
            parts += [((x, 0, 0), (x + 0.12, height, door)), ((x, 0, door + 0.9), (x + 0.12, height, depth))]
            parts += [((x, 2.05, door), (x + 0.12, height, door + 0.9))]
        a, b = x + rng.uniform(1, 1.5), rng.uniform(0.2, depth - 1.2)
        parts += [((a, 0, b), (a + 1.4, rng.choice((0.45, 0.75)), b + 0.8))]
        x += rng.uniform(3.2, 5)
    walls = [((-0.2, 0, 0), (0, height, depth)), ((x, 0, 0), (x + 0.2, height, depth))]
    walls += [((0, 0, -0.2), (x, height, 0)), ((0, 0, depth), (x, height, depth + 0.2))]
    return parts + walls + [((-0.2, y, -0.2), (x + 0.2, y + 0.2, depth + 0.2)) for y in (-0.2, height)]


def yard(rng):
    half = rng.choice((8, 15, 40, 200))
    parts = [((-half, -rng.choice((0.1, 1, 3)), -half), (half, 0, half))]
    for _ in range(rng.randint(1, 12)):
        x, z = (rng.uniform(-7, 3) for _ in "xz")
        parts += [((x, 0, z), (x + rng.choice((0.2, 1, 4)), rng.choice((0.5, 1, 3, 6)), z + rng.choice((0.2, 1, 4))))]
    return parts


def town(rng):
    blocks = [((40 * i, 0, 40 * k), (40 * i + 25, rng.uniform(6, 90), 40 * k + 25)) for i in range(3) for k in range(3)]
    return [((-20, -1, -20), (130, 0, 130)), *blocks]


def hall(rng):
    size = (rng.uniform(10, 80), rng.uniform(3, 15), rng.uniform(10, 80))
    return [((0, 0, 0), size), *(((x, 0, 4), (x + 0.5, size[1], 4.5)) for x in range(3, int(size[0]) - 1, 6))]


def turned(point, up):
    """Takes +Y to `up`."""
    x, y, z = up
    k = (1 - y) / (x * x + z * z) if x or z else 0
    axes = [(1 - k * x * x, -x, -k * x * z), up, (-k * x * z, -z, 1 - k * z * z if k else y)]
    return [sum(axis[i] * value for axis, value in zip(axes, point)) for i in range(3)]


class Readings(ProgramTest):
    def test_what_is_right_is_left_alone(self):
        for kind in (flat, yard, town, hall):
            for seed in range(25):
                with self.subTest(kind=kind.__name__, seed=seed):
                    facts = self.info(self.write("a.obj", obj(*boxes(*kind(random.Random(seed))))))
                    self.assertEqual((facts["scale"], facts["up"], self.said), ("1", "y", []))
                    self.assertAlmostEqual(facts["start"][1], 1.652)

    def test_a_flat_in_any_unit_any_way_up(self):
        for seed in range(40):
            rng = random.Random(seed)
            points, faces = boxes(*flat(rng))
            unit = rng.choice((1, 0.01, 0.001, 0.0254, 0.3048))
            up = rng.choice([(0, 0, 1), (0, -1, 0), (1, 0, 0), (0, 0, -1), [rng.gauss(0, 1) for _ in "xyz"]])
            up = [value / math.hypot(*up) for value in up]
            with self.subTest(seed=seed, unit=unit, up=up):
                model = self.write("a.obj", obj([turned([v / unit for v in point], up) for point in points], faces))
                facts = self.info(model)
                self.assertEqual(float(facts["scale"]), unit)
                self.assert_near((facts["min"][1], facts["start"][1]), (-0.2, 1.652), 0.01)
                # The message says how to repeat it.
                given = self.said[0].split("from its geometry")[0].replace("(", " ").replace(")", " ").split()
                flags = [word for i, word in enumerate(given) if word.startswith("--") or given[i - 1].startswith("--")]
                self.assertEqual(self.info(model, "--scale", unit, *flags), facts)
