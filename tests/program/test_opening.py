"""With no flags: the units, the up axis and the start."""

from harness import HOUSE, ProgramTest
from models import boxes, obj, z_up


class Opening(ProgramTest):
    def test_the_house_in_any_unit_and_either_axis(self):
        lines = [line.split() for line in HOUSE.read_text().splitlines()]
        points = [tuple(map(float, line[1:])) for line in lines if line[0] == "v"]
        faces = [[int(word.split("/")[0]) - 1 for word in line[1:]] for line in lines if line[0] == "f"]
        for unit in (1, 0.001, 0.01, 0.0254):
            for up in "yz":
                with self.subTest(unit=unit, up=up):
                    saved = z_up(points, unit) if up == "z" else [[v / unit for v in point] for point in points]
                    facts = self.info(self.write("house.obj", obj(saved, faces)))
                    self.assertEqual((float(facts["scale"]), facts["up"]), (unit, up))
                    x, y, z = facts["start"]
                    self.assertTrue(abs(x) < 5.8 and abs(z) < 4.8 and abs(y - 1.65) < 0.02, facts["start"])
                    self.assertEqual(len(self.said), int((unit, up) != (1, "y")))

    def test_ordinary_models_are_left_alone(self):
        for name, corners in {
            "corridor": [((0, 0, -1), (30, 3, 1))],
            "hall": [((-40, 0, -25), (40, 20, 25))],
            "tower": [((-5, 3 * i, -5), (5, 3 * i + 2.8, 5)) for i in range(30)],
            "warehouse": [((0, 0, 0), (100, 45, 160))],
            "under a sky box": [((-250, -250, -250), (250, 250, 250)), ((0, 0, 0), (8, 3, 6))],
            "landscape": [((-1500, -1, -1500), (1500, 0, 1500)), ((0, 0, 0), (8, 3, 6))],
        }.items():
            with self.subTest(name):
                facts = self.info(self.write("a.obj", obj(*boxes(*corners))))
                self.assertEqual((facts["scale"], facts["up"], facts["mode"], self.said), ("1", "y", "walk", []))

    def test_a_small_roofless_scan_round_its_origin(self):
        points, faces = boxes(((-1.5, -1.25, -2), (1.5, 1.25, 2)), ((-1.5, -1.25, -2), (0, -0.7, 0)))
        for unit in (1, 0.001, 0.01, 0.0254):
            for kept in (faces, faces[:4] + faces[5:]):
                facts = self.info(self.write("a.obj", obj(z_up(points, unit), kept)))
                self.assertEqual((float(facts["scale"]), facts["up"]), (unit, "z"))

    def test_the_start_is_not_inside_thick_ground(self):
        model = self.write("a.obj", obj(*boxes(((-9, 7, -9), (9, 10, 9)), ((0, 10, 0), (0.3, 12, 6)))))
        self.assertAlmostEqual(self.info(model)["start"][1], 11.652)

    def test_each_up_axis_turns_without_mirroring(self):
        model = self.write("a.obj", obj())
        for up, low, high in (
            ("x", (-3, 0, 0), (0, 6, 5)),
            ("-x", (0, -6, 0), (3, 0, 5)),
            ("-y", (0, -3, -5), (6, 0, 0)),
            ("z", (0, 0, -3), (6, 5, 0)),
            ("-z", (0, -5, 0), (6, 0, 3)),
        ):
            facts = self.info(model, "--up", up)
            self.assertEqual((facts["min"], facts["max"]), (low, high))

    def test_the_start_is_in_the_room_not_on_the_roof_in_the_cupboard_or_outside(self):
        ground, room, cupboard = ((-50, -1, -50), (50, 0, 50)), ((0, 0, 0), (7, 3, 6)), ((0, 0, 0), (1, 2.2, 1))
        model = self.write("a.obj", obj(*boxes(ground, room, cupboard)))
        rows = self.trace("0.6 Up", model)
        self.assertTrue(1 < rows[0].x < 6.5 and 1 < rows[0].z < 5.5 and abs(rows[0].y - 1.65) < 0.01, rows[0])
        self.assertAlmostEqual(abs(complex(rows[-1].x - rows[0].x, rows[-1].z - rows[0].z)), 1.5, delta=0.001)

    def test_where_no_person_fits_the_start_is_in_flight_and_facing_the_model(self):
        model = self.write("a.obj", obj(*boxes(((0, 0, 0), (0.5, 0.4, 0.5)))))
        self.assertEqual(self.info(model)["mode"], "fly")
        self.assert_said("no person fits", "--scale")
        view = self.picture(model)
        self.assertGreater(sum(abs(a - b) for a, b in zip(view[24][30], view[24][1])), 60)

    def test_a_start_with_no_room_is_refused(self):
        model = self.write("a.obj", obj(*boxes(((-9, 0, -9), (9, 1.4, 9)))))
        self.run_program(model, "--headless", "--start", "0,1.2,0", status=1)
        self.assert_said("no room", "--start")

    def test_pass_opens_named_objects(self):
        arguments = (HOUSE, "--start", "-1.5,1.65,1.5")
        self.assertGreater(self.trace("1.2 Up", *arguments)[-1].z, 0.3)
        self.assertAlmostEqual(self.trace("1.2 Up", *arguments, "--pass", "PIL*", "--pass", "x")[-1].z, -1.5)
        self.assert_said('--pass "x"')

    def test_past_200_km_is_refused(self):
        self.run_program(HOUSE, "--info", "--scale", 1e5, status=1)
        self.assert_said("200 km")
