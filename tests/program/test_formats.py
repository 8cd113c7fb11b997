"""Each format gives the same room, however it was saved, or a message that names the cause."""

import cmath
import ctypes
import ctypes.util
import os
import random
import struct
import subprocess

import models
from harness import ProgramTest
from models import INDICES, PLY_FACES, POINTS, SIZE, Gltf, obj, ply, ply_points, z_up

SURVEY = (5400000.125, 300, -712345.5)
SURVEYED = [tuple(a + b for a, b in zip(point, SURVEY)) for point in POINTS]


class FormatTest(ProgramTest):
    def assert_room(self, name, content, low=(0, 0, 0), size=SIZE, triangles=12):
        facts = self.info(self.write(name, content))
        self.assertEqual(facts["triangles"], str(triangles))
        self.assert_near(facts["min"], low)
        self.assert_near(facts["max"], [a + b for a, b in zip(low, size)])
        return facts

    def assert_cuts_refused(self, name, content, keep=8):
        content = content if isinstance(content, bytes) else content.encode()
        for length in random.Random(1).sample(range(1, len(content) - keep), 10):
            with self.subTest(length=length):
                self.refused(self.write(name, content[:length]))


class Obj(FormatTest):
    def test_the_ways_people_save_text(self):
        clean = obj([(x + 0.0, y, z) for x, y, z in POINTS])
        variants = {
            "mark": "\ufeff" + clean,
            "crlf": clean.replace("\n", "\r\n"),
            "cr": clean.replace("\n", "\r"),
            "tabs": clean.replace(" ", "\t"),
            "indented": clean.replace("\n", "  \n \t"),
            "comments": clean.replace("\n", " # ends in a backslash \\\n"),
            "continued": clean.replace(" ", " \\\r\n "),
            "commas": clean.replace(".", ","),
            "exponents": clean.replace("6.0", "+0.6E1"),
            "names that end in a backslash": "o a\\\n" + clean.replace("f 1 2 6 5", "g b\\\nf -8 -7 -3 -4"),
            "no last break": clean.rstrip(),
            "faces first": "\n".join(sorted(clean.splitlines(), key=lambda line: line[0])),
            "other statements": "s off\nl 1 2\ng\n" + clean + "v 1e9 0 0\n",
        }
        for name, content in variants.items():
            with self.subTest(name):
                self.assert_room("room.OBJ", content)
                self.assertEqual(self.said, [])

    def test_every_index_form(self):
        faces = "f 1/1 2/1 6/1 5/1\nf 2//1 3//1 7//1 6//1\nf 3/1/1 4/1/1 8/1/1 7/1/1\nf -5/-1/-1 -8 -4/ -1//\n"
        self.assert_room("a.obj", obj(faces=models.QUADS[4:]) + "vt 0 0\nvn nan nan nan\n" + faces + "v 9 9 9\n")

    def test_a_concave_floor_keeps_its_notch_from_any_first_corner(self):
        outline = [(0, 0, 0), (9, 0, 0), (9, 0, 9), (6, 0, 9), (6, 0, 3), (3, 0, 3), (3, 0, 9), (0, 0, 9), (0, 0, 4)]
        for first in range(len(outline)):
            face = [(first + i * (-1) ** first) % len(outline) for i in range(len(outline))]
            model = self.write("u.obj", obj(outline, [face]))
            for x, z, is_floor in ((4.5, 6, 0), (1, 8, 1), (8, 8, 1), (4.5, 1, 1)):
                self.assertEqual(self.trace("0.2", model, "--start", f"{x},1.65,{z}")[-1].grounded, is_floor)

    def test_a_polygon_with_as_many_corners_as_the_limit(self):
        side = [cmath.rect(1 + i / 200, i / 50) for i in range(10000)]
        spiral = [(p.real, 0, p.imag) for p in side + [p * (1 + 0.5 / abs(p)) for p in reversed(side)]]
        self.assertEqual(self.info(self.write("a.obj", obj(spiral, [range(20000)])))["triangles"], "19998")
        self.refused(self.write("a.obj", obj(spiral, [[*range(20000), 0]])), "20000 corners")

    def test_survey_coordinates_keep_their_millimetres(self):
        self.assert_room("far.obj", "v 0 0 0\n" + obj(SURVEYED, [[i + 1 for i in q] for q in models.QUADS]), SURVEY)
        end = self.trace("3 Up", "far.obj", "--yaw", 90)[-1]
        self.assertAlmostEqual(end.x, SURVEY[0] + 6 - 0.252, delta=1e-4)

    def test_faults_name_their_line_and_cause(self):
        faults = {
            "f 1 2 9": (":15:", "index 9"),
            "f 0 1 2": (":15:", "index 0"),
            "f -9 1 2": (":15:", "index -9"),
            "f 1 2 99999999999999999999": (":15:", "index"),
            "vt 0 0\nf 1/4 2/4 3/4": (":16:", "texture coordinate"),
            "f 1 2": (":15:", "three corners"),
            "v 1 nan 2\nf 1 2 9": (":16:", "vertex 9", "finite"),
            "v 1 1e999 2": (":15:", "finite"),
            "v 1.#QNAN 0 0\nf 9 1 2": (":16:", "finite"),
            "v 1 2": (":15:", "cut short"),
            "v 1,234.5 0 0": (":15:", "1,234.5"),
            "\0\0\0": (":15:", "binary"),
            "v1 2 3": (":15:", '"v1"'),
        }
        for line, words in faults.items():
            with self.subTest(line):
                self.refused(self.write("bad.obj", obj() + line), *words)

    def test_files_that_are_no_model(self):
        self.refused("missing.obj", "No such file")
        self.refused(self.write("empty.obj", ""), "empty")
        self.refused(self.write("cloud.obj", obj(faces=[])), "no faces", "point cloud")
        self.refused(self.write("page.obj", "\n<!DOCTYPE html>"), ":2:", "HTML")
        self.refused(self.write("wide.obj", obj().encode("utf-16")), "UTF-16")
        self.refused(self.write("wide.obj", obj().encode("utf-16-be")), "UTF-16")
        self.refused(self.write("lfs.glb", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull")
        self.refused(self.write("house.skp", "x"), "SketchUp", "Export")
        self.refused(self.folder, "folder")
        self.refused("/dev/zero", "stream")
        os.mkfifo(self.folder / "pipe.obj")
        self.refused("pipe.obj", "stream")

    def test_a_name_cannot_control_the_terminal(self):
        self.run_program("\x1b[2Jé\x9b\n.obj", "--info", status=1)
        self.assert_said("?[2Jé???.obj")


class Ply(FormatTest):
    ENCODINGS = ("ascii", "binary_little_endian", "binary_big_endian")

    def test_any_encoding_types_and_order(self):
        properties = ["uchar flag", "double z", "list ushort char extra", "short y", "uint x"]
        points = ("vertex", properties, [(10, z, (1, -2), y, x) for x, y, z in POINTS])
        faces = ("face", ["float quality", "list int ushort vertex_index"], [(0.5, quad) for quad in models.QUADS])
        edges = ("edge", ["int a", "int b"], [(0, 1)])
        for encoding in self.ENCODINGS:
            for elements in ([points, faces, edges], [edges, faces, points]):
                with self.subTest(encoding, first=elements[0][0]):
                    self.assert_room("a.ply", ply(encoding, elements))  # the first data byte may be a line feed

    def test_survey_coordinates(self):
        for encoding in self.ENCODINGS:
            self.assert_room("a.ply", ply(encoding, [ply_points(SURVEYED, "double"), PLY_FACES]), SURVEY)

    def test_strips(self):
        strips = ("tristrips", ["list int int vertex_indices"], [([0, 1, 3, 2, -1, 4, 5, 7, 6],)])
        self.assert_room("a.ply", ply("ascii", [ply_points(), strips]), triangles=4)

    def test_damage_is_refused(self):
        for encoding in self.ENCODINGS:
            whole = ply(encoding, [ply_points(), PLY_FACES])
            self.assert_cuts_refused("cut.ply", whole, keep=1)
            self.refused(self.write("a.ply", whole.replace(b"face 6", b"face 4000000000")), "promises")
            self.refused(self.write("a.ply", whole.replace(b"face 6", b"face 5")), "more data")
            self.refused(self.write("a.ply", ply(encoding, [ply_points(POINTS[:7]), PLY_FACES])), "index 7")
            self.refused(self.write("a.ply", ply(encoding, [ply_points()])), "point cloud")
            self.refused(self.write("a.ply", ply(encoding, [ply_points([(float("nan"), 0, 0)] * 8), PLY_FACES])))


class Stl(FormatTest):
    def test_binary_and_text(self):
        self.assertEqual(self.assert_room("a.stl", models.binary_stl())["vertices"], "8")
        self.assert_room("a.stl", models.text_stl())
        self.assert_room("a.stl", models.text_stl().upper().replace("\n", "\r\n  ") * 2, triangles=24)

    def test_damage_is_refused(self):
        self.assert_cuts_refused("cut.stl", models.binary_stl(), keep=0)
        self.assert_cuts_refused("cut.stl", models.text_stl())
        self.refused(self.write("a.stl", bytes(80) + struct.pack("<I", 40000000)), "promises 40000000")


class GltfAndGlb(FormatTest):
    def test_each_container(self):
        self.assert_room("a.glb", Gltf().glb())
        self.assert_room("a.gltf", "\ufeff" + Gltf().text())
        self.write("My Data.bin", Gltf().data)
        self.assert_room("a.gltf", Gltf().text("my%20data.bin"))
        self.refused(self.write("a.gltf", Gltf().text("gone.bin")), "gone.bin", "missing")

    def test_nodes_compose_in_double(self):
        model = Gltf(z_up(POINTS, 2))
        half = 0.5**0.5
        model.json["nodes"] = [
            {"matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, *SURVEY, 1], "children": [1]},
            {"rotation": [-half, 0, 0, half], "mesh": 0},
        ]
        self.assert_room("a.glb", model.glb(), SURVEY)

    def test_quantized(self):
        model = Gltf([(x // 6 * 32767, y // 3 * 32767, z // 5 * 32767) for x, y, z in POINTS], code="h")
        model.json["accessors"][0]["normalized"] = True
        model.json["nodes"][0]["scale"] = SIZE
        model.json["extensionsRequired"] = ["KHR_mesh_quantization"]
        self.assert_room("a.glb", model.glb())

    def instanced(self, model, shifts):
        attributes = {"TRANSLATION": model.accessor(shifts)}
        model.json["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
        return model.glb()

    def test_instanced(self):
        self.assert_room("a.glb", self.instanced(Gltf(), [(0, 0, 0), (10, 0, 0)]), size=(16, 3, 5), triangles=24)

    def test_past_the_limit_is_refused_before_it_is_built(self):
        self.refused(self.write("a.glb", self.instanced(Gltf(indices=INDICES * 500), [(0, 0, 0)] * 9000)), "50 million")

    def test_sparse_strips_and_lines(self):
        model = Gltf(POINTS[:6] + [(0, 0, 0)] * 2, [0, 1, 3, 2, 7, 6])
        model.json["accessors"][0]["sparse"] = {
            "count": 2,
            "indices": {"bufferView": model.view(bytes([6, 7])), "componentType": 5121},
            "values": {"bufferView": model.view(struct.pack("<6f", *models.flat(POINTS[6:])))},
        }
        model.json["meshes"][0]["primitives"].append({**model.primitive, "mode": 1})
        model.primitive["mode"] = 5
        self.assert_room("a.glb", model.glb(), triangles=4)

    def test_meshopt(self):
        library = ctypes.CDLL(ctypes.util.find_library("meshoptimizer"))
        model, out, size = Gltf(), ctypes.create_string_buffer(4096), ctypes.c_size_t
        streams = (
            (library.meshopt_encodeVertexBuffer, struct.pack("<24f", *models.flat(POINTS)), "ATTRIBUTES", 8, 12),
            (library.meshopt_encodeIndexBuffer, struct.pack("<36I", *INDICES), "TRIANGLES", 36, 2),
        )
        model.data = b""
        for view, (encode, raw, mode, count, stride) in enumerate(streams):
            length = encode(out, size(4096), raw, size(count), size(stride))
            packed = {**model.json["bufferViews"][model.view(out.raw[:length])], "mode": mode, "count": count}
            extensions = {"EXT_meshopt_compression": {**packed, "byteStride": stride}}
            model.json["bufferViews"][view] = {"buffer": 1, "byteLength": count * stride, "extensions": extensions}
        model.json["extensionsRequired"] = ["EXT_meshopt_compression"]
        self.assert_room("a.glb", model.glb())
        extensions["EXT_meshopt_compression"]["count"] = 3000000000
        self.refused(self.write("a.glb", model.glb()), "promises")

    def test_damage_is_refused(self):
        self.assert_cuts_refused("cut.glb", Gltf().glb(), keep=0)
        self.assert_cuts_refused("cut.gltf", Gltf().text(), keep=0)
        self.refused(self.write("a.glb", Gltf(POINTS[:7]).glb()), "out of range")
        for key, value, word in (
            ("nodes", [{"children": [0]}], "tree"),
            ("bufferViews", [{"buffer": 0, "byteLength": 1e9}] * 2, "past the end"),
        ):
            model = Gltf()
            model.json[key] = value
            self.refused(self.write("a.glb", model.glb()), word)

    def test_an_unknown_extension_is_refused_only_where_it_holds_geometry(self):
        model = Gltf()
        model.json["extensionsRequired"] = ["ACME_wormholes"]
        self.assert_room("a.glb", model.glb())
        model.json["bufferViews"][0]["extensions"] = {"ACME_wormholes": {}}
        self.refused(self.write("a.glb", model.glb()), "ACME_wormholes")


class ThroughAssimp(FormatTest):
    FILES = {
        "a.dae": (models.dae(z_up(POINTS, 0.0254), 0.0254, "Z_UP"), "0.0254", "z"),
        "b.dae": (models.dae([(y, -x, z) for x, y, z in POINTS], 1, "X_UP"), "1", "x"),
        "a.fbx": (models.fbx(z_up(POINTS, 0.01), 1, 2), "0.01", "z"),
        "b.fbx": (models.fbx(POINTS, 100, 1), "1", "y"),
        "c.fbx": (models.binary_fbx([[100 * v for v in point] for point in POINTS], "room", 1), "0.01", "y"),
        "a.3ds": (models.three_ds(z_up(POINTS)), "1", "z"),
    }

    def test_declared_units_and_axis_are_used(self):
        for name, (content, scale, up) in self.FILES.items():
            with self.subTest(name):
                facts = self.assert_room(name, content)
                self.assertEqual((facts["scale"], facts["up"], self.said), (scale, up, []))

    def test_gltf_1(self):
        self.assert_room("a.gltf", models.gltf_1(), (1, 2, 3))
        self.write("data.bin", Gltf().data)
        self.assert_room("a.gltf", models.gltf_1("data.bin"), (1, 2, 3))

    def test_draco(self):
        command = ["draco_encoder", "-i", self.write("a.obj", obj(faces=models.TRIANGLES)), "-o", "a.drc", "-qp", "24"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        whole = models.draco_glb((self.folder / "a.drc").read_bytes())
        self.assert_room("a.glb", whole)
        self.assert_cuts_refused("a.glb", whole, keep=0)

    def test_flags_replace_what_is_declared(self):
        facts = self.info(self.write("a.dae", models.dae(POINTS, 0.0254, "Z_UP")), "--scale", 2, "--up", "y")
        self.assert_near(facts["max"], (12, 6, 10))

    def test_a_declared_unit_that_is_absurd_is_replaced(self):
        self.assert_room("a.fbx", models.fbx(POINTS, 2.54, 1))
        self.assert_said("assuming metres", "--scale")

    def test_cut_files_are_refused(self):
        for name in ("a.dae", "a.fbx", "c.fbx", "a.3ds"):
            self.assert_cuts_refused(name, self.FILES[name][0], keep=2)
