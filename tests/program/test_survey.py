"""--body, --to and --survey."""

import base64
import csv
import json
import math
import random
import re
import shlex
from html.parser import HTMLParser

from buildings import Building
from harness import HOUSE, ROOT, ProgramTest

CASES = ROOT / "tests/data/routes"
EYE = {"person": 1.652, "player": 1.652, "wheelchair": 1.202}


def table(name):
    return list(csv.DictReader((CASES / name).read_text().splitlines(), delimiter="\t"))


def turned(text, angle, rise=0):
    x, y, z = map(float, text.split(","))
    return x * math.cos(angle) - z * math.sin(angle), y + rise, x * math.sin(angle) + z * math.cos(angle)


def words(point):
    return ",".join(f"{value:.6f}" for value in point)


class Cases(ProgramTest):
    def open_case(self, case, angle):
        def turn(found):
            return "v " + words(turned(",".join(found[1].split()), angle)).replace(",", " ")

        model = self.write("a.obj", re.sub(r"(?m)^v (.*)", turn, (CASES / f"{case['name']}.obj").read_text()))
        start = words(turned(case["start"], angle, EYE[case["body"]]))
        return model, "--scale", 1, "--up", "y", "--body", case["body"], "--start", start, "--yaw", 0

    def test_each_recording_arrives_and_turns_smoothly(self):
        for case in table("routes.tsv"):
            if case["longest"] == "none":
                continue
            with self.subTest(case["name"]):
                scene = self.open_case(case, 1)
                recording = self.run_program(*scene, "--headless", "--to", words(turned(case["goal"], 1, 0.5)), "--record", "-")
                used = set(re.findall(r" (\w+)", recording))
                self.assertLessEqual(used, {"Look", "Move"} | ({"Space", "Shift", "PageUp", "PageDown"} if case["body"] == "player" else set()))
                rows = self.trace(recording, *scene)
                goal = turned(case["goal"], 1)
                self.assertLess(math.dist((rows[-1].x, rows[-1].z), goal[::2]), 0.1)
                self.assertLess(max(abs(math.remainder(b.yaw - a.yaw, 360)) for a, b in zip(rows, rows[1:])), 1.26)

    def test_the_obstacle_is_named_and_measured(self):
        reasons = {
            "person_door_0.49": "0.490 m wide", "person_diagonal_gap_0.49": "0.490 m wide", "person_dog_leg_0.49": "0.490 m wide",
            "person_step_0.36": "step of 0.360", "person_beam_1.79": '1.790 m of headroom under "beam"',
            "person_ramp_51": "51.0 degrees", "person_chasm_1.0": "nothing to stand on", "person_balcony_1.5": "drop of 1.50",
            "wheelchair_door_0.8": "0.800 m wide, and the wheelchair needs 0.815", "wheelchair_sill_0.016": "step of 0.016",
            "wheelchair_ramp_5.2": "5.2 degrees", "wheelchair_kerbs_0.7": '"kerb"', "wheelchair_upstairs_0.25": '"tread" is a step',
            "wheelchair_balcony_0.15": "drop of 0.15", "player_step_1.5": "step of 1.50", "player_beam_0.9": "0.90 m of headroom",
            "player_chasm_6.0": "nothing to stand on",
        }  # fmt: skip
        seeded = random.Random(1)
        for case in table("routes.tsv") * 3:
            angle = seeded.uniform(0, 7)
            if case["longest"] == "none":
                with self.subTest(case["name"], angle=angle):
                    self.run_program(*self.open_case(case, angle), "--headless", "--to", words(turned(case["goal"], angle, 0.5)), status=3)
                    self.assert_said("no route to", reasons[case["name"]])

    def test_each_survey_has_its_one_finding_however_it_is_turned(self):
        seeded = random.Random(2)
        for case in table("surveys.tsv") * 6:
            angle = seeded.uniform(0, 7)
            with self.subTest(case["name"], angle=angle):
                wanted = [] if case["finding"] == "none" else [case["finding"]]
                survey = json.loads(self.run_program(*self.open_case(case, angle), "--survey", "-", status=3 if wanted else 0))
                self.assertEqual([finding["kind"] for finding in survey["findings"]], wanted)
                for finding in survey["findings"]:
                    self.assertLess(math.dist(finding["at"], turned(case["near"], angle)), 1.5)
                if case["area"] != "-":
                    self.assertAlmostEqual(survey["area"] / float(case["area"]), 1, delta=0.02)


def flat(name="Toilet"):
    """A hall, with a door of 0.76 m to a toilet and one of 0.9 m to a store that is 1.4 m wide."""
    building = Building()
    building.block("IFCSLAB", "Floor", (-0.2, -0.2, -0.2), (6.2, 6.2, 0))
    for low, high in (((-0.2, 0), (0, 6)), ((6, 0), (6.2, 6)), ((0, -0.2), (6, 0)), ((0, 6), (6, 6.2)), ((4.4, 3.2), (4.6, 6))):
        building.block("IFCWALL", "Wall", (*low, 0), (*high, 3))
    building.block("IFCFURNITURE", "Table", (0.1, 0.1, 0.7), (2, 1.2, 0.75))
    wall = building.block("IFCWALL", "Partition", (0, 3, 0), (6, 3.2, 3))
    for door, left, right in (("Narrow", 1, 1.76), ("Wide", 4.85, 5.75)):
        building.relate("VOIDSELEMENT", wall, building.block("IFCOPENINGELEMENT", "", (left, 3, 0), (right, 3.2, 2.1)))
        building.block("IFCDOOR", door, (left, 3.1, 0), (right, 3.15, 2.1), rest="$,$,$,$,$,$")
    for number, use, low, high in ((1, "Hall", (0, 0), (6, 3)), (2, name, (0, 3.2), (4.4, 6)), (3, "Store", (4.6, 3.2), (6, 6))):
        building.block("IFCSPACE", f"A{number}", (*low, 0), (*high, 3), rest=f"'{use}',.ELEMENT.,$,$")
    return building.text()


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


class Rooms(ProgramTest):
    CHAIR = ("--body", "wheelchair", "--start", "4,1.202,-1.5")

    def test_going_to_a_room_by_name(self):
        model = self.write("a.ifc", flat())
        for name in ("toilet", "A2", "a2 TOIL"):
            end = self.trace("0.3 Left", model, "--start", "4,1.652,-1.5", "--to", name)[-1]
            self.assert_near((end.x, end.z), (2.2, -4.6), 0.3)
        self.run_program(model, *self.CHAIR, "--headless", "--to", "Toilet", status=3)
        self.assert_said('no route to A2 Toilet: the door "Narrow" is 0.76 m wide, and the wheelchair needs 0.815')
        for name, cause in (("a", "could be any of A1 Hall, A2 Toilet"), ("attic", "--list")):
            self.run_program(model, "--headless", "--to", name, status=1)
            self.assert_said(cause)

    def test_a_threshold_is_blamed_and_not_the_jamb_that_the_way_turns_round(self):
        for seed in range(24):
            chance = random.Random(seed)
            x = chance.uniform(0.5, 1.5)
            house = Building()
            house.block("IFCSLAB", "Slab", (0, 0, -0.2), (12, 5, 0))
            house.block("IFCSLAB", "Finish", (0, 0, 0), (6, 2, 0.019))
            house.block("IFCWALL", "Wall", (0, 2, 0), (x, 2.4, 3))
            house.block("IFCWALL", "Wall", (x + 1.25, 2, 0), (12, 2.4, 3))
            for low, high in (((-0.1, 0, 0), (0, 5, 3)), ((6, 0, 0), (6.1, 2, 3)), ((0, -0.1, 0), (6, 0, 3))):
                house.block("IFCWALL", "Wall", low, high)
            house.block("IFCSPACE", "Yard", (9, 2.4, 0), (12, 5, 3), rest="$,.ELEMENT.,$,$")
            start = ("--start", f"{chance.uniform(3, 5)},1.221,-1", "--ground", "none")
            report = self.run_program(self.write("a.ifc", house.text()), "--body", "wheelchair", *start, "--survey", "-", status=3)
            self.assertIn("a drop of 0.019 m", json.loads(report)["findings"][0]["text"], seed)

    def test_the_survey_of_a_flat(self):
        model = self.write("a.ifc", flat())
        self.assertEqual(json.loads(self.run_program(model, "--start", "4,1.652,-1.5", "--survey", "-"))["findings"], [])
        survey = json.loads(self.run_program(model, *self.CHAIR, "--survey", "-", status=3))
        self.assertEqual([(room["reached"], room.get("can_turn")) for room in survey["rooms"]], [(True, True), (False, None), (True, False)])
        self.assertAlmostEqual(survey["rooms"][2]["narrowest"], 0.9, delta=0.001)
        no_turn, blocked = survey["findings"]
        self.assertEqual((no_turn["kind"], no_turn["element"]["name"]), ("no_turn", "A3 Store"))
        self.assertAlmostEqual(no_turn["measured"], 1.4, delta=0.01)
        self.assertEqual([blocked[key] for key in ("measure", "measured", "needed")], ["width", 0.76, 0.815])
        self.assertEqual(blocked["element"]["class"], "IfcDoor")

    def test_the_report_is_one_file_and_names_stay_text(self):
        name = '<script>"&x'
        model = self.write("it's <b>.ifc", flat(name))
        self.run_program(model, *self.CHAIR, "--hide", "Table", "--survey", "a.html", status=3)
        page = Page((self.folder / "a.html").read_text())
        self.assertNotIn("script", [tag for tag, _ in page.tags])
        self.assertIn(f"A2 {name}", page.texts)
        self.assertIn("no certificate of compliance", "".join(page.texts))
        pictures = [attributes["src"].split(",") for tag, attributes in page.tags if tag == "img"]
        self.assertEqual([base64.b64decode(data, validate=True)[:4] for _, data in pictures], [b"\x89PNG"] * 2)
        there = shlex.split(next(text for text in page.texts if text.startswith("roomwalk ")))
        self.assertEqual(there[1:6], [model.name, "--body", "wheelchair", "--hide", "Table"])
        self.assertTrue(self.trace("0.1", *there[1:])[-1].grounded)

    def test_a_survey_needs_a_known_kind_of_name(self):
        self.run_program(HOUSE, "--survey", "a.txt", status=2)
        self.assert_said(".json or .html")


class ByHand(ProgramTest):
    def test_the_wheelchair_neither_jumps_nor_crouches_nor_takes_the_stairs(self):
        rows = self.trace("0.5 Space\n0.5 PageDown", HOUSE, "--body", "wheelchair", "--start", "-3,1.202,2")
        self.assertEqual({row.y for row in rows}, {1.202})
        for yaw in range(0, 360, 20):
            rows = self.trace("6 Up Shift", HOUSE, "--body", "wheelchair", "--start", "-3,1.202,2", "--yaw", yaw)
            self.assertTrue(all(row.grounded and abs(row.y - 1.202) < 0.03 for row in rows))

    def test_b_changes_the_body_where_it_stands(self):
        rows = self.trace("0.1 B\n0.1\n0.1 B\n0.1", HOUSE, "--start", "-3,1.652,2")
        self.assert_near([row.y for row in rows[1::24]], (1.202, 1.652), 1e-4)
