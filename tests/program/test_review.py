"""Doors, hiding, several files, plans and a screenshot's options, through --headless."""

import json
import re
import shlex
from xml.etree import ElementTree

from buildings import two_rooms
from harness import HOUSE, ProgramTest
from models import Gltf, boxes, flat, obj, z_up

BEFORE_THE_DOOR = ("--start", "1.5,1.652,-0.3", "--yaw", 0)


def objects(**parts):
    text, first = "", 0
    for name, corners in parts.items():
        points, faces = boxes(*corners)
        text += f"o {name}\n" + obj(points, [[first + i for i in face] for face in faces])
        first += len(points)
    return text


FLOOR = [((-9, -0.2, -9), (9, 0, 9))]
AS_IT_IS = ("--scale", 1, "--up", "y", "--start", "0,1.652,0", "--yaw", 0)


class Doors(ProgramTest):
    def test_the_leaf_lets_through_and_the_frame_gives_the_width(self):
        model = self.write("a.ifc", two_rooms().text())
        self.assertLess(self.trace("1.5 Up", model, *BEFORE_THE_DOOR)[-1].z, -4)
        self.assertEqual(self.info(model)["passable"], "24")
        for radius, passes in ((0.44, True), (0.46, False)):
            end = self.trace("1.5 Up", model, *BEFORE_THE_DOOR, "--radius", radius)[-1]
            self.assertEqual(end.z < -4, passes)
        rooms = json.loads(self.run_program(model, *BEFORE_THE_DOOR, "--survey", "-", "--ground", "none", status=3))["rooms"]
        self.assertEqual([room.get("narrowest") for room in rooms if room["name"] == "Спальня"], [0.9])

    def test_a_pane_or_a_handle_that_is_named_after_its_door_opens_with_it(self):
        walls = [((-9, 0, -2.05), (-0.45, 2.6, -1.95)), ((0.45, 0, -2.05), (9, 2.6, -1.95))]
        model = self.write("a.obj", objects(
            floor=FLOOR, walls=walls, Door_Handle=[((0.25, 1, -2.08), (0.4, 1.03, -1.92))],
            Door=[((-0.45, 0, -2.02), (0.45, 2.05, -1.98))], Door_Glass=[((-0.3, 1.1, -2.025), (0.3, 1.8, -1.975))],
        ))  # fmt: skip
        self.assertLess(self.trace("2 Up", model, *AS_IT_IS, "--radius", 0.44)[-1].z, -4)

    def test_doors_open_however_often_their_mesh_is_used(self):
        points, faces = boxes(*[((0, 0.01 * i, 0), (0.9, 0.01 * i + 0.01, 0.04)) for i in range(200)])
        model = Gltf(points, [corner for a, b, c, d in faces for corner in (a, b, c, a, c, d)])
        model.json["nodes"] = [{"name": "Door", "mesh": 0, "translation": [2 * i, 0, 0]} for i in range(120)]
        model.json["scenes"] = [{"nodes": list(range(120))}]
        self.assertGreater(int(self.info(self.write("a.glb", model.glb()), *AS_IT_IS[:4])["passable"]), 250000)

    def test_a_building_that_declares_no_unit_has_its_doors(self):
        text = re.sub(r"IFCUNITASSIGNMENT\(\(.*?\)\)", "IFCUNITASSIGNMENT(())", two_rooms().text())
        self.assertEqual(self.info(self.write("a.ifc", text), "--scale", 1, "--up", "z")["passable"], "24")
        self.run_program(self.folder / "a.ifc", "--scale", 1, "--up", "z", *BEFORE_THE_DOOR, "--headless", "--plan", "a.svg")
        self.assertGreater(len(ElementTree.parse(self.folder / "a.svg").find("*[@id='doors']")), 0)

    def test_a_low_step_height_does_not_hide_a_step(self):
        model = self.write("a.obj", objects(floor=FLOOR, dais=[((-9, 0, -9), (9, 0.15, -3))]))
        findings = json.loads(self.run_program(model, *AS_IT_IS, "--step-height", 0.02, "--survey", "-", status=3))["findings"]
        self.assertIn("blocked", [finding["kind"] for finding in findings])

    def test_it_is_shut_from_afar_and_open_from_near(self):
        model = self.write("a.ifc", two_rooms().text())
        far, near = (self.picture(model, "--start", "1.5,1.652,3", "--yaw", 0, replay=replay)[22][32] for replay in ("", "1.6 Up\n1"))
        sky = self.picture(model, "--start", "1.5,1.652,3", "--yaw", 0, "--hide", "IfcDoor")[22][32]
        self.assertNotEqual(far, sky)
        self.assertEqual(near, sky)

    def leaf_on_plan(self, operation):
        self.run_program(self.write("a.ifc", two_rooms(operation).text()), *BEFORE_THE_DOOR, "--headless", "--plan", "a.svg")
        path = ElementTree.parse(self.folder / "a.svg").find("*[@id='doors']")[0].get("d")
        return [float(number) for number in re.findall(r"-?[\d.]+", path)]

    def test_it_opens_as_the_file_says(self):
        self.assert_near(self.leaf_on_plan(".SINGLE_SWING_LEFT."), (1.052, -2.125, 1.052, -3.021), 0.002)
        self.assert_near(self.leaf_on_plan(".SINGLE_SWING_RIGHT."), (1.948, -2.125, 1.948, -3.021), 0.002)
        self.assert_near(self.leaf_on_plan(".SLIDING_TO_LEFT."), (1.052, -2.125, 1.948, -2.125), 0.002)

    def test_in_other_formats_it_needs_the_name_and_the_size(self):
        for name, height, passes in (("FrontDoor.001", 2, True), ("Panel", 2, False), ("Door", 1.2, False), ("Outdoor_screen", 2, False)):
            model = self.write("a.obj", objects(floor=FLOOR, **{name: [((-0.45, 0, -2), (0.45, height, -1.96))]}))
            self.assertEqual(self.trace("2 Up", model, *AS_IT_IS)[-1].z < -4, passes, name)


class Hiding(ProgramTest):
    def setUp(self):
        super().setUp()
        self.model = self.write("a.obj", objects(floor=FLOOR, **{"Block #1 100%": [((-3, 0, -6), (3, 4, -2))]}))
        self.hide = "0 Hide=Block%20%231%20100%25\n"

    def test_what_is_hidden_lets_through_and_a_recording_keeps_that(self):
        rows = self.trace(self.hide + "3 Up\n0 Show=all\n3 Down", self.model, *AS_IT_IS, "--record", "a.replay")
        self.assertAlmostEqual(min(row.z for row in rows), -7.5)
        self.assertAlmostEqual(rows[-1].z, -6.252)
        self.assertEqual(self.trace((self.folder / "a.replay").read_text(), self.model, *AS_IT_IS), rows)

    def test_showing_never_leaves_the_body_inside(self):
        for tenths in range(6, 27):
            end = self.trace(self.hide + f"{tenths / 10} Up\n0.5 Show=all", self.model, *AS_IT_IS)[-1]
            self.assertTrue(end.grounded and not -6.25 < end.z < -1.75, end)

    def test_the_picture_follows_and_carries_its_options(self):
        whole = self.picture(self.model, *AS_IT_IS)
        self.assertEqual(self.picture(self.model, *AS_IT_IS, replay=self.hide + "0 Show=all"), whole)
        hidden = self.picture(self.model, *AS_IT_IS, replay=self.hide + "0.5 Up Left\n0 B\n1")
        self.assertNotEqual(hidden, whole)
        size, rest = re.search(rb"(....)iTXt(Comment.*)", (self.folder / "view.png").read_bytes(), re.S).groups()
        comment = rest[: int.from_bytes(size, "big")].split(b"\0")[-1].decode()
        again = self.picture(self.model, *shlex.split(comment))
        self.assertLess(sum(abs(a - b) for a, b in zip(flat(flat(again)), flat(flat(hidden)))), 2000, comment)

    def test_an_exact_id_picks_nothing_else(self):
        model = self.write("b.obj", objects(floor=FLOOR, wall=[((0, 0, -3), (1, 3, -2))], WALL=[((2, 0, -3), (3, 3, -2))]))
        self.assertEqual([self.info(model, *AS_IT_IS, "--hide", glob)["triangles"] for glob in ("id:wall", "wall")], ["24", "12"])

    def test_a_goal_is_walked_to_after_hiding(self):
        end = self.trace(self.hide + "0.1", self.model, *AS_IT_IS, "--to", "0,0,-4")[-1]
        self.assert_near((end.x, end.z), (0, -4), 0.3)

    def test_a_body_with_no_room_left_gives_way_to_the_first(self):
        sides = [((-3, 0, -4), (-0.28, 2.2, 4)), ((0.28, 0, -4), (3, 2.2, 4))]
        model = self.write("b.obj", objects(floor=FLOOR, roof=[((-5, 2.2, -5), (5, 2.4, 5))], sides=sides))
        rows = self.trace("0.2 Hide=sides\n0.2 B\n0.2 Show=all", model, *AS_IT_IS)
        self.assert_near((rows[45].y, rows[-1].y), (1.202, 1.652), 1e-3)

    def test_an_unknown_id_is_said(self):
        self.trace("0 Hide=nothing", self.model, *AS_IT_IS)
        self.assert_said('"nothing"', "--list")


class SeveralFiles(ProgramTest):
    def test_each_keeps_its_units_and_its_names(self):
        points, faces = boxes(((7, 0, -4), (13, 2.7, 0)))
        annex = self.write("annex.obj", "o Wall\n" + obj(z_up(points, 0.001), faces))
        house = self.write("a.ifc", two_rooms().text())
        rows = self.elements(house, annex)
        self.assert_said("annex.obj", "millimetres")
        self.assertEqual([(row.min, row.max) for row in rows if row.name == "Wall"], [((0, 0, -2.25), (6, 3, -2)), ((7, 0, -4), (13, 2.7, 0))])
        self.assertEqual(self.elements(HOUSE, house)[-6:], self.elements(house)[-6:])

    def test_storeys_and_rooms_that_both_have_are_one(self):
        first, second = (self.write(name, two_rooms().text()) for name in ("a.ifc", "b.ifc"))
        ids = [row.id for row in self.elements(first, second)]
        self.assertEqual(len(set(ids)), 2 * len(self.elements(first)))
        self.assertLess(self.trace("", first, second, *BEFORE_THE_DOOR, "--to", "спальня")[-1].z, -2.25)

    def test_a_bad_one_is_named(self):
        self.run_program(HOUSE, self.write("bad.obj", "f 1 2 3"), "--info", status=1)
        self.assert_said("bad.obj:1:")


class Plans(ProgramTest):
    def plan(self, *arguments):
        self.run_program(*arguments, "--headless", "--plan", "a.svg")
        return ElementTree.parse(self.folder / "a.svg").getroot()

    def labels(self, svg):
        return [text.text for text in svg.find("*[@id='labels']")]

    def test_rooms_have_their_names_and_areas(self):
        self.assertEqual(self.labels(self.plan(self.write("a.ifc", two_rooms().text()))), ["Hall", "12.0 m²", "Спальня", "16.5 m²"])

    def test_storeys_are_found_and_share_a_scale_and_a_stair_points_away(self):
        below, above = (self.plan(HOUSE, "--to", name) for name in ("Level 1", "Level 2"))
        self.assertEqual(below.get("viewBox"), above.get("viewBox"))
        self.assertIn("up", self.labels(below))
        self.assertEqual(self.labels(above), ["down"])
        self.assertTrue(below.findall(".//*[@class='window']"))

    def test_furniture_is_its_outline_from_above_and_a_void_is_marked(self):
        table = [((1, 0.7, 1), (3, 0.75, 2)), ((1.9, 0, 1.4), (2.1, 0.7, 1.6))]
        gallery = [((0, -0.2, 0), (6, 0, 4)), ((0, -3, 4), (6, -2.8, 8))]
        svg = self.plan(self.write("a.obj", objects(floor=gallery, table=table)), "--scale", 1, "--up", "y", "--start", "4,1.652,2")
        points = lambda name: {tuple(map(float, pair)) for path in svg.find(f"*[@id='{name}']") for pair in re.findall(r"[ML](\S+) ([-\d.]+)", path.get("d"))}
        self.assertEqual(points("below") - {(0, 0), (6, 0), (0, 4), (6, 4)}, {(1, 1), (3, 1), (3, 2), (1, 2)})
        self.assertLessEqual({(0, 4), (6, 4)}, points("voids"))
