"""What --page puts into a page, and what it keeps out."""

import base64
import html
import re
import shutil
import struct
import zlib

from buildings import two_rooms
from harness import HOUSE, PROGRAM, ProgramTest, png
from models import obj

SECRET = """o vault
usemtl gold
v 123.456 0 0
v 123.456 1 0
v 123.456 0 1
vt 0 0
f -1/1 -2/1 -3/1
"""


class Page(ProgramTest):
    def page(self, *arguments, **options):
        """The model's name, the view, and the model's bytes."""
        self.run_program(*arguments, "--page", "a.html", **options)
        found = re.findall(r'<script id="model" type="text/plain" data-name="([^"<]*)" data-view="([^"<]*)">([^<]*)</script>', (self.folder / "a.html").read_text())
        (name, view, packed), = found
        return html.unescape(name), html.unescape(view), packed and zlib.decompress(base64.b64decode(packed))

    def test_what_is_hidden_leaves_no_name_shape_or_picture(self):
        picture = png([[(1, 2, 3, 255)]])
        self.write("gold.png", picture)
        self.write("a.mtl", "newmtl gold\nmap_Kd gold.png\n")
        model = self.write("a.obj", "mtllib a.mtl\no room\n" + obj() + SECRET)
        traces = (b"vault", b"gold", picture, struct.pack("<d", 123.456))
        self.assertEqual([trace in self.page(model)[2] for trace in traces], [True] * 4)
        for way, replay in ((("--hide", "vault"), ""), (("--hide", "gold"), ""), (("--replay", "-"), "0 Hide=vault\n0.1")):
            _, view, parcel = self.page(model, *way, input=replay)
            self.assertEqual([trace for trace in traces if trace in parcel], [], way)
            self.assertNotRegex(view, "vault|gold")
            self.assertIn(b"room", parcel)

    def test_a_file_that_is_no_picture_stays_out_though_the_model_names_it(self):
        self.write("a.mtl", f"newmtl gold\nmap_Kd {self.write('private/notes.txt', 'my password')}\n")
        self.assertNotIn(b"my password", self.page(self.write("a.obj", "mtllib a.mtl\n" + obj() + SECRET))[2])
        self.assertIn("notes.txt", self.said[0])

    def test_the_room_is_carried_only_if_it_is_changed(self):
        self.assertFalse(self.page()[2])
        self.assertTrue(self.page("--scale", 2)[2])

    def test_no_path_of_this_computer_is_in_it(self):
        self.assertNotIn(bytes(HOUSE.parent), self.page(HOUSE)[2])
        self.assertNotIn(bytes(HOUSE.parent), (self.folder / "a.html").read_bytes())

    def test_it_starts_where_a_route_ends_and_its_name_stays_text(self):
        model = self.write('"><b>&amp;.ifc', two_rooms().text())
        name, view, _ = self.page(model, "--start", "1.5,1.652,-0.3", "--to", "Спальня", "--body", "wheelchair")
        self.assertEqual(name, model.name)
        self.assertLess(float(view.split()[1].split(",")[2]), -2)
        self.assertIn("--body wheelchair", view)

    def test_the_same_model_gives_the_same_page(self):
        self.assertEqual(self.page(HOUSE), self.page(HOUSE))

    def test_a_build_without_the_page_says_how_to_get_it(self):
        (self.folder / "bin").mkdir()
        self.run_program(HOUSE, "--page", "a.html", program=shutil.copy(PROGRAM, self.folder / "bin"), status=1)
        self.assert_said("scripts/web")
        self.assertFalse((self.folder / "a.html").exists())
