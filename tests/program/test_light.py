"""The sun, the soft shade and the lines; and that culling leaves the picture alone."""

import math
import random

from harness import HOUSE, ProgramTest, png
from models import boxes, flat, obj, ply, ply_points

FLOOR = ((-9, -0.2, -9), (9, 0, 9))
AS_IT_IS = ("--scale", 1, "--up", "y", "--mode", "classic", "--radius", 0.1, "--ground", "none")


class Light(ProgramTest):
    def painted(self, points, faces, extra=""):
        self.write("a.mtl", "newmtl m\nKd 0.6 0.55 0.5\nnewmtl glass\nKd 0.5 0.6 0.7\nd 0.2\n")
        return self.write("a.obj", "mtllib a.mtl\nusemtl m\n" + obj(points, faces) + extra)

    def below(self, model, x, z, *more, height=1.6, replay=""):
        return sum(self.picture(model, *AS_IT_IS, "--start", f"{x},{height},{z}", "--pitch", -89, *more, replay=replay)[24][32])

    def test_the_sun_makes_a_patch_through_a_glazed_skylight(self):
        roof = boxes(FLOOR, ((-9, 3, -9), (0, 3.1, 9)), ((2, 3, -9), (9, 3.1, 9)), ((0, 3, -9), (2, 3.1, 0)), ((0, 3, 2), (2, 3.1, 9)))
        model = self.painted(*roof, "o pane\nusemtl glass\n" + obj([(0, 3, 0), (2, 3, 0), (2, 3, 2), (0, 3, 2)], []) + "f -1 -2 -3 -4\n")
        patch, beside, under = (self.below(model, x, z) for x, z in ((-1, -2.2), (-4, -2.2), (1, 1)))
        self.assertGreater(patch, 1.25 * beside)
        self.assertAlmostEqual(under, beside, delta=3)

    def test_what_is_hidden_casts_no_shadow(self):
        roof = obj([(-9, 3, -9), (9, 3, -9), (9, 3, 9), (-9, 3, 9)], [])
        model = self.painted(*boxes(FLOOR), f"o roof\n{roof}f -1 -2 -3 -4\n")
        self.assertGreater(self.below(model, 0, 0, replay="0 Hide=roof\n0.1"), 1.25 * self.below(model, 0, 0))

    def test_no_sun_leaks_into_a_closed_room_with_walls_of_no_thickness(self):
        for seed in range(6):
            chance = random.Random(seed)
            half, turn = chance.uniform(2, 14), chance.uniform(0, 7)
            points, faces = boxes(((-half, 0, -half), (half, 3, half)))
            points = [(x * math.cos(turn) + z * math.sin(turn), y, z * math.cos(turn) - x * math.sin(turn)) for x, y, z in points]
            outer, outer_faces = boxes(((-25, -1, -25), (25, 9, 25)))
            covered = (points + outer, list(faces) + [[len(points) + i for i in face] for face in outer_faces])
            x, _, z = (0.8 * v for v in max(points, key=lambda p: p[0] + p[2]))
            view = (*AS_IT_IS, "--start", f"{x},1.5,{z}", "--yaw", chance.uniform(90, 180), "--pitch", -25, "--fov", 90)
            bare, dark = (flat(self.picture(self.painted(*shape), *view, size="240x180")) for shape in ((points, faces), covered))
            self.assertLess(max(sum(a) - sum(b) for a, b in zip(bare, dark)), 12, seed)

    def test_a_sunlit_slope_has_no_speckle(self):
        for seed in range(6):
            chance = random.Random(seed)
            across, along, half = chance.uniform(-0.5, 0.5), chance.uniform(-0.5, 0.5), chance.uniform(4, 60)
            points = [(x * half, (across * x + along * z) * half, z * half) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            view = self.picture(self.painted(points, [(0, 1, 2, 3)]), *AS_IT_IS, "--start", "0,1.5,0", "--pitch", -89, size="160x120")
            self.assertLess(max(abs(a[0] - b[0]) for row in view for a, b in zip(row, row[1:])), 3, seed)

    def test_the_floor_is_darker_under_a_table_indoors(self):
        model = self.painted(*boxes(FLOOR, ((-30, 3, -30), (30, 3.1, 30)), ((-1, 0.7, -1), (1, 0.75, 1))))
        self.assertLess(self.below(model, 0, 0, height=0.65), 0.85 * self.below(model, 4, 0, height=0.65))

    def test_each_tread_of_a_stair_going_down_has_a_line(self):
        steps = [((-2, -3, -0.3 * (i + 1)), (2, -0.17 * i, -0.3 * i)) for i in range(5)]
        view = self.picture(self.painted(*boxes(*steps)), *AS_IT_IS, "--start", "0,1.6,0", "--yaw", 0, "--pitch", -65, size="320x240")
        column = [sum(row[160]) for row in view]
        self.assertGreaterEqual(sum(b < 0.85 * a for a, b in zip(column, column[1:])), 5)

    def test_a_scan_keeps_its_own_light(self):
        side = 30
        points = [(0.1 * x, 0.02 * (x * z % 3), 0.1 * z, 200, 100, 50) for z in range(side) for x in range(side)]
        quads = [((i, i + 1, i + side + 1, i + side),) for i in range(side * (side - 1)) if (i + 1) % side]
        vertices = ("vertex", ply_points()[1] + ["uchar red", "uchar green", "uchar blue"], points)
        model = self.write("a.ply", ply("ascii", [vertices, ("face", ["list uchar int vertex_indices"], quads)]))
        self.assertEqual(set(flat(self.picture(model, *AS_IT_IS, "--start", "1.5,1,1.5", "--pitch", -89))), {(200, 100, 50)})

    def test_white_faces_leave_a_scan_its_texture(self):
        self.write("t.png", png([[(255, 0, 0, 255), (0, 0, 255, 255)]]))
        corners = ("vertex", ply_points()[1] + ["float u", "float v"], [(x, 0, z, x / 3, z / 3) for x, z in ((0, 0), (3, 0), (3, 3), (0, 3))])
        plain = ("face", ["list uchar int vertex_indices"], [((0, 1, 2, 3),)])
        white = ("face", [*plain[1], "uchar red", "uchar green", "uchar blue"], [((0, 1, 2, 3), 255, 255, 255)])
        models = (self.write("a.ply", ply("ascii", [corners, faces], "comment TextureFile t.png\n")) for faces in (plain, white))
        self.assertEqual(*(self.picture(model, *AS_IT_IS, "--start", "1.5,1,1.5", "--pitch", -89) for model in models))

    def test_a_screenshot_is_the_same_on_every_run(self):
        self.assertEqual(self.picture(HOUSE, size="200x150"), self.picture(HOUSE, size="200x150"))

    def test_culling_never_changes_a_picture(self):
        # A few boxes are drawn without culling. Each drawn many times over, they look the same and are culled.
        for seed in range(6):
            chance = random.Random(seed)
            slit = chance.uniform(0.02, 0.5)
            walls = [((-9, 0, -2.1), (-slit, 2, -2)), ((slit, 0, -2.1), (9, 2, -2)), ((-40, 9, -40), (40, 9.1, 40))]
            corners = [(chance.uniform(-4, 4), chance.uniform(0, 3), chance.uniform(-9, -1.5)) for _ in range(40)]
            things = [(corner, [v + 0.25 for v in corner]) for corner in corners]
            view = (*AS_IT_IS, "--start", "0,1.6,0", "--yaw", chance.uniform(-15, 15))
            few, many = (self.picture(self.painted(*boxes(FLOOR, *walls, *things * n)), *view, size="203x151") for n in (1, 40))
            self.assertLessEqual(max(abs(a - b) for a, b in zip(flat(flat(few)), flat(flat(many)))), 1, seed)
