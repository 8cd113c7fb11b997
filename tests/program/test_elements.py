"""--list, and the globs of --hide and --pass."""

import unicodedata

import models
from harness import HOUSE, ProgramTest
from models import POINTS, Gltf, obj

AS_IT_IS = ("--scale", 1, "--up", "y")


def square(x):
    """One square metre of wall at this x."""
    return obj([(x, 0, 0), (x, 1, 0), (x, 1, 1), (x, 0, 1)], []) + "f -4 -3 -2 -1\n"


class Listing(ProgramTest):
    def test_the_room(self):
        rows = self.elements()
        self.assertEqual([row.id for row in rows], "north east south west ceiling floor".split())
        self.assertEqual(rows[0], ("north", "", "north", "", 40, (-5, 0, -5), (5, 4, -5)))

    def test_bounds_are_in_the_coordinates_of_start(self):
        far = [(x + 5400000.125, y, z) for x, y, z in POINTS]
        (row,) = self.elements(self.write("a.obj", obj(models.z_up(far, 0.001))))
        self.assert_near((row.area, *row.min, *row.max), (126, 5400000.125, 0, 0, 5400006.125, 3, 5))

    def test_a_group_may_be_taken_up_again_and_an_object_holds_its_groups(self):
        text = f"o desk\ng leg\n{square(0)}g top\n{square(1)}g leg\n{square(2)}o unused\no lamp\n{square(9)}"
        rows = self.elements(self.write("a.obj", text), *AS_IT_IS)
        found = [(row.name, row.area, row.min[0], row.max[0]) for row in rows]
        self.assertEqual(found, [("desk", 0, 0, 2), ("leg", 2, 0, 2), ("top", 1, 1, 1), ("lamp", 1, 9, 9)])

    def test_ids_are_unique(self):
        names = ("chair", "chair#1", "chair", "", "table")
        model = self.write("a.obj", "".join(f"o {name}\n{square(i)}" for i, name in enumerate(names)))
        self.assertEqual([row.id for row in self.elements(model)], ["chair#2", "chair#1", "chair#3", "#1", "table"])

    def test_each_node_that_shares_a_mesh_is_an_element(self):
        model = Gltf()
        model.json["meshes"][0]["name"] = "box"
        model.json["nodes"] = [
            {"name": "street", "children": [1, 2]},
            {"name": "left", "mesh": 0, "scale": [-1, 1, 2]},
            {"mesh": 0, "translation": [10, 0, 0]},
        ]
        found = [(row.name, row.area, row.min, row.max) for row in self.elements(self.write("a.glb", model.glb()))]
        expected = [("street", 0, (-6, 0, 0), (16, 3, 10)), ("left", 216, (-6, 0, 0), (0, 3, 10)), ("box", 126, (10, 0, 0), (16, 3, 5))]
        self.assertEqual(found, expected)
        self.assertEqual([row.name for row in self.elements("a.glb", "--hide", "left")], ["street", "box"])
        self.assertEqual(self.info("a.glb", "--pass", "box")["passable"], "24")

    def test_a_name_stays_in_its_cell(self):
        model = Gltf()
        model.json["nodes"][0]["name"] = "a\tb\nc\x1b[2J é"
        self.assertEqual(self.elements(self.write("a.glb", model.glb()))[0].name, "a?b?c?[2J é")

    def test_names_keep_their_blanks_in_every_format(self):
        name = "Große  Küche 2"
        for file, content in {
            "a.obj": f"o {name}\n{obj()}",
            "a.stl": models.text_stl().replace("room", name),
            "a.dae": models.dae(POINTS, 1, "Y_UP").replace('"room"', f'"{name}"'),
            "a.fbx": models.fbx(POINTS, 100, 1).replace("::room", "::" + name),
            "b.fbx": models.binary_fbx(POINTS, name),
        }.items():
            with self.subTest(file):
                self.assertEqual([row.name for row in self.elements(self.write(file, content))], [name])
                self.assertEqual(self.info(file, "--pass", name.upper())["passable"], "12")


class Globs(ProgramTest):
    NAMES = ("KÜCHE", "Спальня", "ΟΔΟΣ 1", unicodedata.normalize("NFD", "Café"), "Cube[1]", "floor")

    def hidden_by(self, *globs):
        self.write("a.mtl", "newmtl Milk Glass\nKd 1 1 1\n")
        text = "mtllib a.mtl\n" + "".join(f"o {name}\n{square(i)}" for i, name in enumerate(self.NAMES))
        model = self.write("a.obj", f"{text}usemtl Milk Glass\n{square(9)}")
        self.rows = self.elements(model, *AS_IT_IS, *(word for glob in globs for word in ("--hide", glob)))
        return [i for i, name in enumerate(self.NAMES) if name not in [row.name for row in self.rows]]

    def test_any_letter_case_of_any_script(self):
        for glob, number in (("küche", 0), ("k?che", 0), ("СПАЛ*", 1), ("οδος [0-9]", 2), ("CAFÉ", 3), ("cube[1]", 4)):
            self.assertEqual(self.hidden_by(glob), [number], glob)
        self.assertEqual(self.hidden_by("küche", "c*"), [0, 3, 4])

    def test_a_material_takes_only_its_own_faces(self):
        self.assertEqual((self.hidden_by("milk glass"), self.rows[-1].area), ([], 1))

    def test_a_glob_that_matches_nothing_is_said(self):
        self.assertEqual(self.hidden_by("kitchen"), [])
        self.assert_said('--hide "kitchen"', "--list")

    def test_hiding_everything_is_refused(self):
        self.run_program("--hide", "*", "--info", status=1)
        self.assert_said("leaves nothing")

    def test_what_is_hidden_is_neither_drawn_nor_solid(self):
        self.assertAlmostEqual(self.trace("3 Up", "--hide", "north")[-1].z, -7.5)
        self.assertEqual(self.info("--hide", "north", "--pass", "*th")["triangles"], "10")
        sky = self.picture("--start", "0,2,-9")[20][32]
        self.assertEqual(self.picture("--hide", "north")[20][32], sky)
        self.assertNotEqual(self.picture()[20][32], sky)

    def test_the_areas_add_up_whatever_is_hidden(self):
        whole = {row.id: row.area for row in self.elements(HOUSE)}
        rest = {row.id: row.area for row in self.elements(HOUSE, "--hide", "*wall*")}
        self.assertEqual(rest, {name: area for name, area in whole.items() if name in rest})
        self.assertTrue(rest and not any("wall" in name for name in rest))
