"""The table in data/faults: each file opens the right way up, at the right size, and looks as its author saw it."""

import csv
import functools
import math
import shlex

from harness import ROOT, ProgramTest

FOLDER = ROOT / "tests/data/faults"
EYE = 1.65


class Outcome:
    """What a check may ask about. Positions are those of the feet."""

    def __init__(self, test, row):
        self.test, self.replay = test, row["replay"].replace(";", "\n")
        self.arguments = (FOLDER / row["file"], *shlex.split(row["options"]))

    def __getitem__(self, name):
        if not hasattr(Outcome, name):
            raise KeyError(name)
        return getattr(self, name)

    facts = functools.cached_property(lambda self: self.test.info(*self.arguments))
    rows = functools.cached_property(lambda self: self.test.trace(self.replay, *self.arguments))
    view = functools.cached_property(lambda self: self.test.picture(*self.arguments, replay=self.replay, size="320x200"))
    triangles = property(lambda self: int(self.facts["triangles"]))
    size = property(lambda self: [high - low for low, high in zip(self.facts["min"], self.facts["max"])])
    start = property(lambda self: [value - drop for value, drop in zip(self.facts["start"], (0, EYE, 0))])
    floor = property(lambda self: self.start[1] - self.facts["min"][1])
    end = property(lambda self: (self.rows[-1].x, self.rows[-1].y - EYE, self.rows[-1].z))
    grounded = property(lambda self: all(row.grounded for row in self.rows[-120:]))

    def colour(self, across=0.5, down=0.5):
        return self.view[int(200 * down)][int(320 * across)]

    def hue(self, *where):
        pixel = self.colour(*where)
        return "".join(name for name, value in zip("rgb", pixel) if value > max(0.6 * max(pixel), 30))

    def near(self, point, *wanted):
        return all(math.isclose(a, b, abs_tol=0.02) for a, b in zip(point, wanted))


class Faults(ProgramTest):
    def test_each_row(self):
        for row in csv.DictReader((FOLDER / "faults.tsv").read_text().splitlines(), delimiter="\t"):
            with self.subTest(row["file"], check=row["check"]):
                self.assertTrue(eval(row["check"], {}, Outcome(self, row)), row["why"])
