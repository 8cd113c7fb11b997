"""What screenshots show: materials, textures and depth."""

import itertools

import models
from harness import HOUSE, ProgramTest, png
from models import Gltf, obj, ply, ply_points

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 0, 0, 0)
RED_OVER_BLUE = png([[RED] * 8] * 4 + [[BLUE] * 8] * 4)
WALL = [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)]
UVS = [(0, 0), (1, 0), (1, 1), (0, 1)]
FACING = ("--mode", "classic", "--start", "0,0,0", "--scale", 1, "--up", "y")
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}


def hue(pixel):
    return "".join(name for name, value in zip("rgb", pixel) if value > 0.6 * max(pixel))


class Picture(ProgramTest):
    def halves(self, model, *arguments):
        view = self.picture(model, *(arguments or FACING))
        return view[8][32], view[40][32]

    def hues(self, model):
        return tuple(map(hue, self.halves(model)))

    def textured_obj(self, library):
        self.write("model/a.mtl", "newmtl Material #1\n" + library)
        uvs = "".join(f"vt {u} {v}\n" for u, v in UVS)
        return self.write("model/a.obj", f"mtllib a.mtl\n{obj(WALL, [])}{uvs}usemtl Material #1\nf 1/1 2/2 3/3 4/4\n")

    def wall(self, material):
        model = Gltf(WALL, [0, 1, 2, 0, 2, 3])
        model.primitive["attributes"]["TEXCOORD_0"] = model.accessor([(u, 1 - v) for u, v in UVS])
        model.primitive["material"] = 0
        model.json["materials"] = [material(model)]
        return self.write("a.glb", model.glb())

    def test_the_six_faces_of_the_room_differ(self):
        looks = [(yaw, 0) for yaw in (0, 90, 180, 270)] + [(0, 89), (0, -89)]
        colours = [self.picture("--yaw", yaw, "--pitch", pitch)[20][28] for yaw, pitch in looks]
        for a, b in itertools.combinations(colours, 2):
            self.assertGreater(sum(abs(p - q) for p, q in zip(a, b)), 25, (a, b))

    def test_fullscreen_is_640_by_480_in_5_6_5(self):
        view = self.picture(HOUSE, "--fullscreen")
        self.assertEqual((len(view[0]), len(view)), (640, 480))
        for channel, levels in zip(zip(*models.flat(view)), (31, 63, 31)):
            self.assertTrue(all(abs(v - round(v * levels / 255) * 255 / levels) < 1 for v in set(channel)))

    def test_textures_are_found_however_they_are_named(self):
        self.write("model/Maps/my wall.PNG", RED_OVER_BLUE)
        self.write("materials/textures/other.png", RED_OVER_BLUE)
        for name, stand_in in (
            ("Maps/my wall.PNG", None),
            ("maps\\MY WALL.png  ", None),
            ('"C:\\Users\\me\\Maps\\my wall.png"', "model/Maps/my wall.PNG"),
            ("-bm 1 -s 1 1 1 -clamp on my%20wall.png", "model/Maps/my wall.PNG"),
            ("other.png", "materials/textures/other.png"),
        ):
            with self.subTest(name):
                self.assertEqual(self.hues(self.textured_obj(f"Kd 0 0 0\nTr 1.0\nmap_Kd {name}\n")), ("r", "b"))
                if stand_in:
                    self.assert_said("is not where the model says", stand_in)
                else:
                    self.assertEqual(self.said, [])

    def test_a_bad_texture_gives_one_warning_and_a_plain_colour(self):
        self.write("model/junk.png", "junk")
        self.write("model/cut.png", RED_OVER_BLUE[:45])
        self.write("model/vast.png", png([[RED]], claimed_size=(16385, 1)))
        for name, word in (("gone", "missing"), ("junk", "decoded"), ("cut", "decoded"), ("vast", "16384")):
            model = self.textured_obj(f"Kd 0 1 0\nmap_Kd {name}.png\nnewmtl b\nmap_Kd {name}.png\n")
            self.assertEqual(self.hues(model), ("g", "g"))
            self.assert_said(f"{name}.png", word)
        (self.folder / "model/a.mtl").unlink()
        self.halves(model)
        self.assert_said("a.mtl", "missing")

    def test_ply_colours_and_textures(self):
        corners = "list uchar int vertex_indices"
        rgb = ["uchar red", "uchar green", "uchar blue"]
        coloured = ("vertex", ply_points()[1] + rgb, [(*p, *(RED if p[1] > 0 else BLUE)[:3]) for p in WALL])
        mapped = ("vertex", ply_points()[1] + ["float s", "float t"], [(*p, *uv) for p, uv in zip(WALL, UVS)])
        floats = ("vertex", ply_points()[1] + ["float red", "float green", "float blue"], [(*p, 128 + 127 * p[1], 1, 1) for p in WALL])
        quad = ("face", [corners], [((0, 1, 2, 3),)])
        self.write("t.png", RED_OVER_BLUE)
        for elements, expected in (
            ([coloured, quad], ("r", "b")),
            ([floats, quad], ("r", "r")),
            ([mapped, quad], ("r", "b")),
            ([ply_points(WALL), ("face", [corners, *rgb], [((0, 1, 2, 3), 0, 255, 0)])], ("g", "g")),
            ([ply_points(WALL), ("face", [corners, "list uchar float texcoord"], [((0, 1, 2, 3), models.flat(UVS))])], ("r", "b")),
        ):
            comment = "comment TextureFile t.png\n" if "red" not in str(elements) else ""
            self.assertEqual(self.hues(self.write("a.ply", ply("binary_big_endian", elements, comment))), expected)

    def test_unlit_colours_reach_the_screen_in_srgb(self):
        factor = {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.2, 0, 1]}, **UNLIT}
        self.assert_near(self.halves(self.wall(lambda _: factor))[0], (188, 124, 0), 1)

        def baked(model):
            texture = model.texture(png([[(10, 128, 200, 255)]]))
            return {"pbrMetallicRoughness": {"baseColorTexture": texture}, "emissiveFactor": [1, 1, 1], **UNLIT}

        self.assert_near(self.halves(self.wall(baked))[0], (10, 128, 200), 1)

    def test_emissive_textures_glow(self):
        black = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 1, 1]}
        model = self.wall(lambda m: {**black, "emissiveTexture": m.texture(RED_OVER_BLUE)})
        self.assertEqual(self.halves(model), (RED[:3], BLUE[:3]))

    def test_mipmaps_average_light(self):
        stripes = png([[(255, 255, 255, 255), (0, 0, 0, 255)] * 512])
        model = self.wall(lambda m: {"pbrMetallicRoughness": {"baseColorTexture": m.texture(stripes)}, **UNLIT})
        self.assert_near(self.halves(model)[0], (188, 188, 188), 9)

    def test_cut_outs_and_glass_show_what_is_behind(self):
        sky = self.halves(self.wall(lambda _: {}), *FACING, "--yaw", 180)[0]
        holed = png([[CLEAR] * 8] * 4 + [[GREEN] * 8] * 4)
        model = self.wall(lambda m: {"pbrMetallicRoughness": {"baseColorTexture": m.texture(holed)}, "alphaMode": "MASK"})
        top, bottom = self.halves(model)
        self.assertEqual((top, hue(bottom)), (sky, "g"))
        glass = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0.5]}, "alphaMode": "BLEND"}
        self.assert_near(self.halves(self.wall(lambda _: glass))[0], [value / 2 for value in sky], 2)

    def test_a_colour_from_blender_is_as_bright_in_each_format(self):
        glb = self.halves(self.wall(lambda _: {"pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.05, 0.6, 1]}}))
        model = self.textured_obj("Kd 0.2 0.05 0.6\n")
        self.write("model/a.mtl", "# Blender 4.1 MTL File: 'a.blend'\nnewmtl Material #1\nKd 0.2 0.05 0.6\n")
        self.assertEqual(self.halves(model), glb)
        effect = '<effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><color>0.2 0.05 0.6 1</color></diffuse></lambert></technique></profile_COMMON></effect>'
        libraries = f'<library_effects>{effect}</library_effects><library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>'
        bound = '<bind_material><technique_common><instance_material symbol="m" target="#m"/></technique_common></bind_material>'
        dae = models.dae(WALL + [(x, y, -2) for x, y, _ in WALL], 1, "Y_UP").replace("</asset>", "</asset>" + libraries)
        dae = dae.replace("<asset>", "<asset><contributor><authoring_tool>Blender 4.1</authoring_tool></contributor>")
        dae = dae.replace("<triangles ", '<triangles material="m" ').replace('url="#g"/>', f'url="#g">{bound}</instance_geometry>')
        self.assert_near(self.halves(self.write("a.dae", dae))[0], glb[0], 12)

    def layers(self, *layers):
        self.write("a.mtl", "newmtl r\nKd 1 0 0\nnewmtl g\nKd 0 1 0\n")
        text = "mtllib a.mtl\n"
        for colour, distance, size in layers:
            points = [(x * size, y * size, -distance + 0.3 * x * size) for x, y, _ in WALL]
            text += f"usemtl {colour}\n{obj(points, [])}f -1 -2 -3 -4\n"
        return {hue(pixel) for pixel in models.flat(self.picture(self.write("a.obj", text), *FACING))}

    def test_no_z_fighting_at_a_kilometre_or_in_one_plane(self):
        self.assertEqual(self.layers(("r", 1000.2, 2000), ("g", 1000, 2000)), {"g"})
        self.assertEqual(len(self.layers(("r", 2, 5), ("g", 2, 6))), 1)

    def test_the_near_plane_never_cuts_into_a_wall(self):
        self.write("a.mtl", "newmtl g\nKd 0 1 0\n")
        model = self.write("a.obj", "mtllib a.mtl\nusemtl g\n" + obj())
        for fov, size in ((65, "64x48"), (170, "200x10"), (179, "10x200")):
            view = self.picture(model, "--mode", "fly", "--fov", fov, "--yaw", 40, replay="4 Up PageUp", size=size)
            self.assertEqual({hue(pixel) for pixel in models.flat(view)}, {"g"})

    def test_the_overlay_shows_the_face_that_blocks(self):
        free, blocked = (models.flat(self.picture(replay=f"{s} F3 Up", size="480x300")) for s in (0.1, 3))
        self.assertEqual((RED[:3] in free, RED[:3] in blocked), (False, True))
        self.assertNotEqual(free, models.flat(self.picture(replay="0.1 Up", size="480x300")))
