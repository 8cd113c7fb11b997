"""Engines' conventions, the ground, archives, and inputs that could grow out of proportion."""

import io
import resource
import struct
import subprocess
import zipfile
import zlib

import models
from buildings import Building
from harness import PROGRAM, SANITIZED, ProgramTest, png, png_chunk
from models import Gltf, boxes, obj

RED = png([[(255, 0, 0, 255)]])
# One red pixel, lossless.
RED_WEBP = bytes.fromhex("524946461c000000574542505650384c0f0000002f000000000710fd8ffe0722a2ff0100")
FLOOR = ((-9, -0.2, -9), (9, 0, 9))
WALL = ((-2, 0, -2.2), (2, 3, -2))
AHEAD = ("--start", "0,1.65,0", "--yaw", 0, "--scale", 1, "--up", "y")


def named(*parts):
    """Each part is its header lines and a box."""
    text, first = "", 0
    for header, box in parts:
        points, faces = boxes(box)
        text += header + "\n" + obj(points, [[first + i for i in face] for face in faces])
        first += len(points)
    return text


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Conventions(ProgramTest):
    def blocks_and_shows(self, *parts):
        self.write("a.mtl", "".join(f"newmtl {name}\nKd 1 0 0\n" for name in ("red", "clip", "common/trigger", "*water1", "sky4", "Sky blue")))
        model = self.write("a.obj", "mtllib a.mtl\n" + named(("o floor", FLOOR), *parts))
        red, green, _ = self.picture(model, *AHEAD)[24][32]
        return self.trace("2 Up", model, *AHEAD)[-1].z > -2, red > 2 * green

    def test_names_and_materials_give_roles(self):
        for name, material, expected in (
            ("Wall-col", "red", (True, True)),
            ("Wall-colonly.001", "red", (True, False)),
            ("Wall_NOIMP", "red", (False, False)),
            ("Protocolonly", "red", (True, True)),
            ("UBX_Wall_01", "red", (True, False)),
            ("entity0_brush1", "clip", (True, False)),
            ("entity1_brush0", "common/trigger", (False, False)),
            ("entity0_brush1", "*water1", (False, True)),
            ("entity0_brush1", "sky4", (True, False)),
            ("Wall", "Sky blue", (True, True)),
            ("Water heater", "red", (True, True)),
        ):
            with self.subTest(name=name, material=material):
                self.assertEqual(self.blocks_and_shows((f"o {name}\nusemtl {material}", WALL)), expected)
                self.assertEqual(len(self.said), int(expected != (True, True)))

    def test_a_collision_mesh_is_solid_in_place_of_its_namesake(self):
        aside = ((5, 0, 5), (6, 1, 6))
        self.assertEqual(self.blocks_and_shows(("o Crate\nusemtl red", WALL), ("o UCX_Crate_00", aside)), (False, True))

    def test_a_marker_is_the_start_and_a_room_of_that_name_stays(self):
        model = self.write("a.obj", named(("o Spawn", FLOOR), ("o wall", WALL), ("o PlayerStart", ((3, 0, 4), (4, 2, 5)))))
        self.assertEqual([row.name for row in self.elements(model, *AHEAD[4:])], ["Spawn", "wall"])
        self.assert_near(self.info(model, *AHEAD[4:])["start"], (3.5, 1.652, 4.5), 1e-3)

    def test_water_and_grass_cards_do_not_block(self):
        sheet = "o LakeWater\nv -9 0.9 -1\nv 9 0.9 -1\nv 0 0.9 -9\nf -3 -2 -1\n"
        cards = "o tuft\nusemtl Grass_01\nv -3 0 -1\nv 3 0 -1\nv 0 0.9 -1\nf -3 -2 -1\n"
        self.write("g.png", RED)
        self.write("a.mtl", "newmtl Grass_01\nmap_Kd g.png\n")
        model = self.write("a.obj", "mtllib a.mtl\n" + named(("o lawn\nusemtl Grass_01", FLOOR)) + sheet + cards)
        end = self.trace("2 Up", model, *AHEAD)[-1]
        self.assert_near((end.y, end.z, end.grounded), (1.652, -5, 1), 0.05)
        self.assert_said("2 meshes seen but not solid")

    def test_a_stray_object_and_a_sea_change_nothing(self):
        room = [((-0.2, y, -0.2), (6.2, y + 0.2, 5.2)) for y in (-0.2, 2.7)] + [((x, 0, 0), (x + 0.2, 2.7, 5)) for x in (-0.2, 6)]
        for extra in (((9000, 50, 0), (9001, 51, 1)), ((-4000, -2, -4000), (4000, -1.9, 4000))):
            facts = self.info(self.write("a.obj", obj(*boxes(*room, extra))))
            self.assertEqual((facts["scale"], facts["up"]), ("1", "y"))
            self.assert_near(facts["start"], (3, 1.652, 2.5), 2.5)
            self.assertAlmostEqual(facts["start"][1], 1.652)


class Ground(ProgramTest):
    def test_it_is_solid_and_no_element(self):
        model = self.write("a.obj", named(("o floor", FLOOR)))
        walk = ("10 Up", model, *AHEAD)
        self.assertFalse(all(row.grounded for row in self.trace(*walk)[5:]))
        end = self.trace(*walk, "--ground", -0.1)[-1]
        self.assert_near((end.y, end.z, end.grounded), (1.55, -25, 1), 0.01)
        self.assertEqual(self.info(model, "--ground", -0.1)["triangles"], "12")
        self.assertEqual([row.name for row in self.elements(model, "--ground", -0.1)], ["floor"])

    def test_a_building_has_it_at_its_door_and_keeps_its_basement_open(self):
        house = Building().room()
        house.block("IFCSLAB", "Cellar floor", (8, 0, -2.7), (12, 4, -2.5))
        for low, high in (((8, 0), (12, 0.3)), ((8, 3.7), (12, 4)), ((8, 0), (8.3, 4)), ((11.7, 0), (12, 4))):
            house.block("IFCWALL", "Cellar wall", (*low, -2.5), (*high, 0))
        model = self.write("a.ifc", house.text())
        for x, more, height in ((7, (), 0), (30, (), 0), (10, (), -2.5), (30, ("--ground", 0.5), 0.5)):
            self.assertAlmostEqual(self.trace("2", model, "--start", f"{x},2.5,-2", *more)[-1].y, height + 1.65, delta=0.01)
        self.assertFalse(self.trace("1", model, "--start", "7,2,-2", "--ground", "none")[-1].grounded)


class Archives(ProgramTest):
    def wall(self, texture):
        return {"a.obj": "mtllib A.mtl\nvt 0 0\nusemtl m\nv -2 0 -1\nv 2 0 -1\nv 0 4 -1\nf 1/1 2/1 3/1\n", "a.mtl": f"newmtl m\nmap_Kd {texture}\n"}

    def assert_red(self, model):
        red, green, _ = self.picture(model, *AHEAD, "--mode", "fly")[24][32]
        self.assertTrue(red > 100 > green and self.said == [], (red, green, self.said))

    def test_as_download_sites_pack_them(self):
        inner = {f"model/{name}": content for name, content in self.wall("C:\\art\\Wood.png").items()}
        self.assert_red(self.write("a.zip", zipped({**inner, "textures/wood.PNG": RED, "__MACOSX/._a.obj": "junk", "a.stl": "worse"})))
        self.assert_red(self.write("b.zip", zipped({"source/a.zip": zipped(inner), "textures/wood.png": RED})))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.zip", "b.zip", "view.png"])

    def test_webp(self):
        self.assert_red(self.write("a.zip", zipped({**self.wall("t.webp"), "t.webp": RED_WEBP})))

    def test_kmz_and_a_gltf_with_its_buffer(self):
        kmz = zipped({"doc.kml": "<kml/>", "models/untitled.dae": models.dae(models.POINTS, 1, "Y_UP")})
        for model in (self.write("a.kmz", kmz), self.write("a.zip", zipped({"x/scene.gltf": Gltf().text("scene.bin"), "x/scene.bin": Gltf().data}))):
            self.assertEqual(self.info(model)["max"], models.SIZE)

    def test_a_broken_zip_beside_the_model_does_no_harm(self):
        self.assertEqual(self.info(self.write("a.zip", zipped({"a.obj": obj(), "extras/old.zip": "junk"})))["max"], models.SIZE)
        self.refused(self.write("a.zip", zipped({"source.zip": "junk"})), "cut short")

    def test_what_cannot_be_opened_says_why(self):
        self.refused(self.write("a.zip", zipped({"a.obj": obj(), "b.obj": obj()})), "a.obj, b.obj")
        self.refused(self.write("a.zip", zipped({"notes.txt": ""})), "no model")
        self.refused(self.write("a.zip", zipped({"house.rvt": "x"})), "Revit", "IFC")
        self.refused(self.write("a.zip", zipped({"a.obj": obj()})[:-9]), "cut short")
        self.refused(self.write("a.zip", zipped({"a.obj": bytes(200_000_000)})), "200 times")
        for extension in ("usdz", "skp", "rvt", "dwg", "sh3d"):
            self.refused(self.write(f"a.{extension}", "x"), "xport")


class Growth(ProgramTest):
    def test_instances_stay_instances_and_can_be_walked_on_and_seen(self):
        side = 40
        points = [(i % side * 3 / (side - 1), 0, i // side * 3 / (side - 1)) for i in range(side * side)]
        corners = [row * side + column for row in range(side - 1) for column in range(side - 1)]
        model = Gltf(points, models.flat((a, a + side, a + 1, a + 1, a + side, a + side + 1) for a in corners))
        places = model.accessor([(i % 100 * 3, i % 100 * 0.05, i // 100 * 3) for i in range(10000)])
        model.json["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}}
        path = self.write("a.glb", model.glb())
        self.assertEqual(self.info(path)["vertices"], str(side * side))
        self.assertAlmostEqual(self.trace("4 Up", path, "--start", "1,1.7,50", "--yaw", 90)[-1].y, 1.802, delta=0.001)
        view = self.picture(path, "--start", "1,1.7,50", "--pitch", -80)
        self.assertGreater(view[24][32][0], view[24][32][2])
        if not SANITIZED:
            limit = lambda: resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
            subprocess.run([PROGRAM, path, "--info"], preexec_fn=limit, check=True, capture_output=True)

    def test_a_chain_of_nodes_may_be_long(self):
        model = Gltf()
        model.json["nodes"] = [{"children": [i + 1], "translation": [0.001, 0, 0]} for i in range(20000)] + [{"mesh": 0}]
        self.assert_near(self.info(self.write("a.glb", model.glb()))["min"], (20, 0, 0))

    def test_two_spellings_of_a_texture_are_one(self):
        self.write("t.png", RED)
        self.write("a.mtl", "newmtl a\nmap_Kd t.png\nnewmtl b\nmap_Kd ./T.png\n")
        self.assertEqual(self.info(self.write("a.obj", "mtllib a.mtl\n" + obj()))["textures"], "1")

    def test_textures_over_the_budget_are_halved(self):
        header = png_chunk(b"IHDR" + struct.pack(">IIBBBBB", 16384, 16384, 1, 0, 0, 0, 0))
        rows = zlib.compress((b"\0" + b"\xff" * 2048) * 16384, 1)
        self.write("t.png", b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT" + rows) + png_chunk(b"IEND"))
        for name, content in Archives.wall(self, "t.png").items():
            self.write(name, content)
        self.assertGreater(min(self.picture("a.obj", *AHEAD, "--mode", "fly")[24][32]), 150)
        self.assert_said("up to 8192 a side")

    def test_assimp_has_a_cap_on_memory(self):
        nest = "".join(f'<node id="n{i}">' + f'<node><instance_node url="#n{i - 1}"/></node>' * 10 + "</node>" for i in range(1, 9))
        library = f'<library_nodes><node id="n0"><instance_geometry url="#g"/></node>{nest}</library_nodes>'
        text = models.dae(models.POINTS, 1, "Y_UP").replace('<node name="room"><instance_geometry url="#g"/>', '<node><instance_node url="#n8"/>')
        self.refused(self.write("a.dae", text.replace("<library_visual_scenes>", library + "<library_visual_scenes>")), "MB", "limit")
