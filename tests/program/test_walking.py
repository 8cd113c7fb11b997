"""Keys, replays, traces and plans, through --headless."""

import math
import random
import xml.etree.ElementTree as ElementTree

import models
from harness import HOUSE, ROOT, ProgramTest

HALL = (HOUSE, "--start", "-3,1.65,3", "--yaw", 0)
SVG = "{http://www.w3.org/2000/svg}"


class Keys(ProgramTest):
    def end(self, replay, *arguments):
        return self.trace(replay, *arguments)[-1][1:6]

    def test_the_trace_starts_before_any_move(self):
        text = self.run_program("--headless", "--trace", "-")
        self.assertEqual(text.splitlines()[1], "0\t0.000000\t1.650000\t0.000000\t0.000000\t0.000000\t0")

    def test_each_key_in_the_room(self):
        for replay, expected in {
            "1 Up": (0, 1.65, -2.5, 0, 0),
            "1 S": (0, 1.65, 2.5, 0, 0),
            "0.5 shift D": (2.5, 1.65, 0, 0, 0),
            "1 RIGHT\n1 Down": (-2.5, 1.65, 0, 90, 0),
            "0.5 Left End": (0, 1.65, 0, -45, -45),
            "9 Home\n1 Up": (0, 1.65, -2.5, 0, 89),
            "0.4 PageUp": (0, 2.65, 0, 0, 0),
            "0.4 PageDown": (0, 0.65, 0, 0, 0),
            "60 Up": (0, 1.65, -4.5 + 2.5 / 120, 0, 0),
            "1 W A": (-2.5 / math.sqrt(2), 1.65, -2.5 / math.sqrt(2), 0, 0),
            "1 Up Left\n0.1 R": (0, 1.65, 0, 0, 0),
            "1 Up Speed=1\n0.1 Esc\n1 Up": (0, 1.65, -1, 0, 0),
            "0.1 Look=1,-0.5 Goto=1,2,3": (1, 2, 3, 12, -6),
        }.items():
            with self.subTest(replay):
                self.assert_near(self.end(replay), expected)

    def test_tab_goes_from_classic_to_fly_to_walk(self):
        self.assert_near(self.end("0.1 Tab\n1 Right\n0.5 Home\n9 Up")[:2], (4.748, 3.848), 1e-3)
        self.assertEqual(self.trace("0.5 PageUp\n0.1 Tab\n0.1\n0.1 Tab\n1")[-1][2::4], (1.652, 1))

    def test_page_down_crouches_and_page_up_stands_then_lifts_off(self):
        self.assertAlmostEqual(self.end("2 PageDown\n1", *HALL)[1], 0.99 - 0.15 + 0.002)
        self.assertAlmostEqual(self.end("2 PageDown\n1 PageUp\n1", *HALL)[1], 1.652)
        self.assertAlmostEqual(self.end("2 PageDown\n2 PageUp\n1", *HALL)[1], 2.8 - 0.15 - 0.002, delta=1e-4)

    def test_a_fall_after_flying_off_returns_to_the_floor_or_else_to_flight(self):
        floor = self.write("a.obj", models.obj(faces=models.QUADS[5:]))
        self.assert_near(self.end("0.2 PageUp\n4 Up\n0.1 Tab\n3", floor, "--start", "3,1.65,2")[:3], (3, 1.652, 2))
        self.assertEqual(self.said, [])
        self.assert_near(self.end("5", floor, "--start", "30,1.65,2")[:3], (30, 1.65, 2))
        self.assert_said("nothing to stand on")

    def test_r_restores_the_mode_from_where_its_body_would_not_fit(self):
        corridor = self.write("a.obj", models.obj([(x / 7.5, y, z) for x, y, z in models.POINTS]))
        replay = "0.1 Tab\n0.1 Goto=0.4,1.7,2\n0.1 R\n1 Home\n1 Up"
        self.assert_near(self.end(replay, corridor, "--mode", "classic", "--start", "9,2,0")[:3], (9, 2, -2.5))

    def test_space_jumps(self):
        rows = self.trace("0.01 Space\n1", *HALL)
        self.assertAlmostEqual(max(row.y for row in rows), 1.652 + 16 / 2 / 9.81, delta=0.001)

    def test_the_tour_goes_upstairs_under_the_beam_and_back(self):
        rows = self.trace((ROOT / "data/house_tour.replay").read_text(), HOUSE, "--yaw", 0)
        self.assertEqual(self.said, [])
        self.assertTrue(all(row.grounded for row in rows[1:]))
        self.assertTrue(any(row.y > 4.6 and row.x > 2 and row.z < -2 for row in rows), "the bedroom")
        self.assertTrue(any(3.5 < row.y < 4.3 and row.x > 3.6 and abs(row.z) < 0.1 for row in rows), "the beam")
        self.assertTrue(abs(rows[-1].y - 1.652) < 0.001 and rows[-1].x > 2, "the kitchen")

    def test_a_recording_replays_to_the_identical_trace(self):
        draw = random.Random(1)
        words = "Up Down Left Right PageUp PageDown Home End W A S D Shift Space Tab R M Goto=-3,1.7,3".split()
        replay = "".join(
            f"{draw.random() / 2} {' '.join(draw.sample(words, 3))} Look={draw.gauss(0, 1)},0 Speed={draw.uniform(1, 9)}\n"
            for _ in range(200)
        )
        first = self.trace(replay, HOUSE, "--record", "a.replay")
        self.assertEqual(self.trace((self.folder / "a.replay").read_text(), HOUSE), first)

    def test_replays_as_people_type_them(self):
        self.assert_near(self.end("\ufeff# out\r\n\r\n  0,5\tup # and\r\n.5 UP"), (0, 1.65, -2.5, 0, 0))

    def test_a_bad_replay_line_is_named(self):
        for line in ("1 Upp", "Up 1", "-1 Up", "nan", "1 Look=1", "1 Speed=0", "1e9 Up"):
            self.run_program("--headless", "--replay", self.write("a.replay", f"1 Up\n{line}\n"), status=1)
            self.assert_said("a.replay:2:")


class Plan(ProgramTest):
    def plan(self, replay, *arguments):
        self.run_program(*arguments, "--headless", "--replay", "-", "--plan", "plan.svg", input=replay)
        return ElementTree.parse(self.folder / "plan.svg").getroot()

    def test_it_is_to_scale_with_a_bar_and_the_path(self):
        svg = self.plan("1 Up")
        metres, millimetres = float(svg.get("viewBox").split()[2]), float(svg.get("width")[:-2])
        self.assertAlmostEqual(metres * 1000 / millimetres, 50)
        self.assertIn("1:50", "".join(svg.find("*[@id='scale-bar']").itertext()))
        self.assertRegex(svg.find("*[@id='path']").get("d"), r"^M0.000 0.000L.*L0.000 -2.500$")
        self.assertEqual([path.get("fill") for path in svg.find("*[@id='walls']")], ["none"])

    def test_it_is_of_the_storey_where_the_run_ends(self):
        for replay, here, elsewhere in (("1", "pillar", "bedroom_wall"), ("1 Goto=-2,4.65,0", "bedroom_wall", "pillar")):
            names = [title.text for title in self.plan(replay, *HALL).iter(SVG + "title")]
            self.assertTrue(here in names and elsewhere not in names)

    def test_names_stay_text(self):
        model = self.write("<b>&.obj", b"o <script>'&\"\x01\xff\xc3\xa9\n" + models.obj().encode())
        self.assertEqual([title.text for title in self.plan("", model).iter(SVG + "title")], ["<b>&.obj", "<script>'&\"??é"])
