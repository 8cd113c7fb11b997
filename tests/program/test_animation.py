"""glTF node animations as moving parts, and --jump and --gravity."""

import math

from harness import HOUSE, ProgramTest
from models import POINTS, Gltf

ON_THE_DECK = ("--start", "2,1.652,0", "--yaw", 0, "--scale", 1)


def deck(path, times, values, blend="LINEAR"):
    """A red deck of 6 x 5 m whose top is at zero, over a floor. Its parent is the node that moves."""
    model = Gltf([(x - 3, y / 30 - 0.1, z - 2.5) for x, y, z in POINTS])
    model.json["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}]
    model.json["meshes"].append({"primitives": [{**model.primitive, "material": 0}]})
    model.json["nodes"] = [{"mesh": 0, "translation": [0, -1, 0], "scale": [9, 1, 9]}, {"children": [2]}, {"name": "deck", "mesh": 1}]
    model.json["scenes"] = [{"nodes": [0, 1]}]
    sampler = {"input": model.accessor([(time,) for time in times]), "output": model.accessor(values), "interpolation": blend}
    model.json["animations"] = [{"channels": [{"sampler": 0, "target": {"node": 1, "path": path}}], "samplers": [sampler]}]
    return model


LIFT = deck("translation", (0, 2, 4), [(0, 0, 0), (0, 2, 0), (0, 0, 0)])


class Animation(ProgramTest):
    def end(self, model, replay, *arguments):
        row = self.trace(replay, self.write("a.glb", model.glb()), *ON_THE_DECK, *arguments)[-1]
        return row.x, row.y - 1.652, row.z, row.yaw

    def test_a_lift_loops_and_p_pauses_it(self):
        self.assert_near(self.end(LIFT, "1.5"), (2, 0, 0, 0))
        self.assert_near(self.end(LIFT, "5.5", "--animate"), (2, 1.5, 0, 0))
        self.assert_near(self.end(LIFT, "1\n0.5 P\n0.25\n3 P"), (2, 0.75, 0, 0))

    def test_a_recording_holds_the_presses(self):
        model = self.write("a.glb", LIFT.glb())
        first = self.trace("0.3\n1 P Left\n0.2 Space\n1 P", model, *ON_THE_DECK, "--record", "a.replay")
        self.assertEqual(self.trace((self.folder / "a.replay").read_text(), model, *ON_THE_DECK), first)

    def test_a_turntable_turns_the_view_too(self):
        turn = deck("rotation", (0, 4), [(0, 0, 0, 1), (0, math.sin(math.pi / 3), 0, 0.5)])
        self.assert_near(self.end(turn, "3", "--animate"), (0, 0, -2, -90), 1e-4)

    def test_splines_scales_and_other_units(self):
        spline = deck("translation", (0, 2), [(0, 0, 0), (0, 0, 0), (4, 0, 0), (0, 0, 0), (0, 2, 0), (0, 0, 0)], "CUBICSPLINE")
        self.assert_near(self.end(spline, "1", "--animate"), (3, 1, 0, 0))
        self.assert_near(self.end(deck("scale", (0, 2), [(1, 1, 1), (3, 1, 1)]), "1", "--animate"), (4, 0, 0, 0))
        self.assert_near(self.end(LIFT, "1", "--animate", "--scale", 2), (2, 2, 0, 0))

    def test_a_leap_drags_nobody_along(self):
        open_loop = deck("translation", (0, 1), [(0, 0, 0), (20, 0, 0)])
        self.assertGreater(self.end(open_loop, "1.05", "--animate")[0], 21)
        steps = deck("translation", (0, 0.5, 9), [(0, 0, 0), (10, 0, 0), (10, 0, 0)], "STEP")
        self.assert_near(self.end(steps, "2", "--animate"), (2, -1, 0, 0))

    def test_it_is_drawn_where_it_is(self):
        model = self.write("a.glb", deck("translation", (0, 1, 9), [(0, 0, 0), (15, 0, 0), (15, 0, 0)]).glb())
        for x, replay, is_red in ((0, "0", True), (0, "2", False), (15, "0", False), (15, "2", True)):
            looking_down = ("--mode", "fly", "--start", f"{x},3,0", "--pitch", -89)
            red, green, _ = self.picture(model, "--animate", *looking_down, replay=replay)[24][32]
            self.assertEqual(red > green + 100, is_red)

    def test_a_damaged_or_absent_animation_is_said_and_the_model_opens(self):
        self.end(deck("translation", (2, 1), [(0, 0, 0), (0, 2, 0)]), "1")
        self.assert_said("damaged", "nothing will move")
        self.trace("1", HOUSE, "--animate")
        self.assert_said("no animation")

    def test_jump_and_gravity(self):
        for options, height, seconds in (((), 0.8155, 0.8155), (("--jump", 2, "--gravity", 4), 2, 2), (("--gravity", 1.62), 0.8155, 2.007)):
            rows = self.trace("0.01 Space\n3", self.write("a.glb", LIFT.glb()), *ON_THE_DECK, *options)
            self.assertAlmostEqual(max(row.y for row in rows) - 1.652, height, delta=0.001)
            self.assertAlmostEqual(sum(not row.grounded for row in rows) / 120, seconds, delta=0.02)
