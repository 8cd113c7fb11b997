"""Opening models in a browser, saving pages, and that it is the same program."""

import random
import zipfile

from buildings import two_rooms
from harness import HOUSE, ROOT, mean_difference, wait_for
from models import POINTS, Gltf, binary_stl, dae, obj
from page import PageTest

HOUSE_FILES = [HOUSE, *(ROOT / "data" / name for name in ("house.mtl", "house_boards.png", "house_tiles.png"))]


class Files(PageTest):
    def assert_looks_native(self, *arguments):
        seen = self.saved_picture()
        self.assertLess(mean_difference(seen, self.picture(*arguments, size=f"{len(seen[0])}x{len(seen)}")), 2)

    def test_dropped_models_open_and_look_as_they_do_natively(self):
        self.launch()
        self.visit()
        with zipfile.ZipFile(self.folder / "house.zip", "w", zipfile.ZIP_DEFLATED) as packed:
            for path in HOUSE_FILES:
                packed.write(path, f"folder/{path.name}")
        singles = (self.write("a.ifc", two_rooms().text()), self.write("b.glb", Gltf().glb()), self.write("c d.stl", binary_stl()))
        for files in (*([path] for path in singles), HOUSE_FILES, [self.folder / "house.zip"]):
            self.drop(*files)
            self.assert_near(self.view()["eye"], self.info(files[0])["start"], 1e-4)
            self.assert_looks_native(files[0])

    def test_a_folder_is_refused_and_its_files_open(self):
        model = Gltf()
        self.write("set/a.bin", model.data)
        self.write("set/a.gltf", model.text("a.bin"))
        self.launch()
        self.visit()
        self.browser.drop(self.folder / "set")
        self.notice("no folder")
        self.drop(self.folder / "set/a.gltf", self.folder / "set/a.bin")

    def test_a_bad_file_is_refused_in_a_sentence_and_the_walk_goes_on(self):
        self.launch()
        self.visit()
        for name, content, words in (
            ("cut.glb", Gltf().glb()[:100], "cut.glb: "),
            ("a.dae", dae(POINTS, 1, "Y_UP"), "--page"),
            ("a.rvt", "x", "Export > IFC"),
            ("<img src=x onerror=alert(1)>.obj", "", "<img src=x"),
        ):
            self.browser.drop(self.write(name, content))
            self.notice(words)
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)
        self.tap_key("ArrowLeft")
        self.until("a turn", "yaw < 0")

    def test_sizes_that_overflow_32_bits_are_refused(self):
        self.launch()
        self.visit()
        far = Gltf()
        far.json["accessors"][0]["byteOffset"] = 2**32 - 8
        wrapped = Gltf()
        wrapped.json["bufferViews"][0].update(byteOffset=2**31, byteLength=2**31 + 96)
        for name, content, words in (("a.glb", far.glb(), "accessor runs past"), ("b.glb", wrapped.glb(), "view runs past"),
                                     ("c.obj", f"v 0 0 0\nv 1 0 0\nv 0 0 1\nf {2**32 + 1} 2 3\n", "c.obj:4")):  # fmt: skip
            self.browser.drop(self.write(name, content))
            self.notice(words)

    def test_of_two_quick_drops_the_second_opens(self):
        self.launch()
        self.visit()
        self.browser.drop(self.write("large.obj", obj() + "#" * 50_000_000))
        self.drop(self.write("small.obj", obj()))
        self.browser.wait("!choice && !walks.next")
        self.assertEqual(self.browser.evaluate("document.title"), "roomwalk - small.obj")

    def test_too_little_memory_is_said_in_a_sentence(self):
        self.launch("--js-flags=--wasm-max-mem-pages=600")
        self.visit()
        self.browser.drop(self.write("large.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\n" + "f 1 2 3\n" * 3000000))
        self.notice("memory")

    def test_a_page_carries_its_textures_its_view_and_formats_that_need_assimp(self):
        self.launch()
        for arguments in ((HOUSE, "--yaw", 30, "--body", "wheelchair"), (self.write("a.dae", dae(POINTS, 1, "Y_UP")),)):
            self.visit(self.page_of(*arguments))
            self.assert_looks_native(*arguments)

    def test_a_page_saved_in_the_browser_opens_without_what_was_hidden(self):
        model = self.write("it's <b>.ifc", two_rooms().text())
        door = next(row.id for row in self.elements(model) if row.kind == "IfcDoor")
        view = ("--start", "1.5,1.652,3", "--yaw", 0)
        self.launch()
        self.visit(model=model.name, options=" ".join(map(str, view)))
        self.notice("open that file")
        self.browser.wait("!addressTimer")
        self.assertIn("options=", self.browser.evaluate("location.hash"))
        self.drop(model)
        self.click(240, 170)
        self.tap_key("KeyH")
        wait_for(lambda: self.view().get("--hide") == f"id:{door}", "the hiding")
        self.press("More")
        self.press("Save as a page")
        saved = self.downloaded("it's _b_.html").rename(self.folder / "first.html")
        self.visit(saved)
        self.assertEqual(self.browser.evaluate("document.title"), f"roomwalk - {model.name}")
        self.assertNotIn("--hide", self.view())
        self.assert_looks_native(model, *view, "--hide", "IfcDoor")
        self.press("More")
        self.press("Save as a page")
        again = self.downloaded("it's _b_.html")
        self.assertAlmostEqual(again.stat().st_size, saved.stat().st_size, delta=100)
        self.press("More")
        self.press("Save a survey report")
        self.assertRegex(self.downloaded("it's _b_-survey.html").read_text(), "(?s)Спальня.*<svg|<svg.*Спальня")

    def test_a_damaged_page_says_so(self):
        text = self.page_of(HOUSE).read_text()
        at = text.index('">', text.index("data-view=")) + 500
        self.launch()
        self.browser.go(self.write("damaged.html", text[:at] + text[at + 400 :]).as_uri())
        self.notice("damaged")

    def test_a_replay_gives_the_native_trace(self):
        chance = random.Random(1)
        lines = (f"0.05 {chance.choice(['Up', 'Up Shift', 'A', 'Up Space'])} Look={chance.uniform(-5, 9)},0" for _ in range(120))
        replay = self.write("a.replay", "\n".join(lines))
        long_replay = self.write("long.replay", "\n".join([replay.read_text()] * 100))
        self.launch()
        # The first is played on the screen. The others are ten minutes long, so that a wrong bit has time to show.
        building = [self.write("a.ifc", two_rooms().text())]
        for files, played, more in ((HOUSE_FILES, replay, ""), (HOUSE_FILES, long_replay, " --headless"), (building, long_replay, " --headless")):
            self.visit(model=files[0].name, options=f"--replay {played.name} --trace a.tsv{more}")
            self.browser.drop(*files, played)
            trace = self.downloaded("a.tsv")
            native = self.run_program(files[0], "--headless", "--replay", played, "--trace", "-")
            self.assertTrue(trace.read_text() == native, files[0])
            trace.unlink()
