"""No way to lose a file, or to be given the wrong one."""

import os
import signal
import subprocess
import threading
import time

import models
from harness import HOUSE, PROGRAM, ProgramTest, png
from models import Gltf, obj

OUTPUTS = ("--trace", "--record", "--plan", "--screenshot", "--page")
DOT = png([[(255, 0, 0, 255)]])


class Overwriting(ProgramTest):
    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_spared(self, *words, status, **options):
        before = self.contents()
        self.run_program(*words, "--headless", status=status, **options)
        self.assertEqual(self.contents(), before)

    def test_an_output_named_like_a_model_or_material(self):
        self.write("house.obj", obj())
        (self.folder / "link").symlink_to("house.obj")
        for flag in OUTPUTS:
            for name in ("house.obj", "link", self.write("A.MTL", "x"), self.write("b.ifc", "x"), self.write("c.blend", "x")):
                self.assert_spared(flag, name, status=2)
                self.assert_said("named like a model")

    def test_any_file_of_the_model(self):
        self.write("a.obj", "mtllib paints\nusemtl m\n" + obj())
        self.write("paints", "newmtl m\nmap_Kd Wood.PNG\nmap_bump -bm 2 bumps.png\n")
        model = Gltf()
        model.json["images"] = [{"uri": "bumps.png"}]
        self.write("a.gltf", model.text("data.bin"))
        self.write("old.gltf", models.gltf_1("data.bin"))
        self.write("data.bin", model.data)
        self.write("bumps.png", DOT)
        os.link(self.write("wood.png", DOT), self.folder / "twin.png")
        files = {"a.obj": ("paints", "wood.png", "twin.png", "bumps.png"), "a.gltf": ("data.bin", "bumps.png"), "old.gltf": ("data.bin",)}
        for flag in OUTPUTS:
            for name, own in files.items():
                for file in own:
                    with self.subTest(flag=flag, model=name, file=file):
                        self.assert_spared(name, flag, file, status=1)
                        self.assert_said(file, "overwrite")

    def test_the_replay_on_standard_input(self):
        with self.write("walk", "1 Up\n").open() as replay:
            self.assert_spared("--replay", "-", "--trace", "walk", status=2, stdin=replay)

    def test_a_dangling_link_is_followed(self):
        (self.folder / "out").mkdir()
        (self.folder / "out/link").symlink_to("../next")
        (self.folder / "next").symlink_to(self.folder / "out/real")
        self.run_program("--headless", "--trace", "out/link")
        self.assertTrue((self.folder / "out/link").is_symlink() and (self.folder / "next").is_symlink())
        self.assertEqual((self.folder / "out/real").read_text()[:4], "tick")


class Interruptions(ProgramTest):
    def start_long_replay(self, *words, **options):
        self.write("long", "500000 Up Left")
        command = [PROGRAM, HOUSE, "--headless", "--replay", "long", "--trace", "-", *words]
        program = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.addCleanup(program.communicate)
        self.addCleanup(program.kill)
        program.stdout.readline()
        return program

    def test_a_killed_run_leaves_no_draft(self):
        self.write("old", "precious")
        program = self.start_long_replay("--record", "old", "--plan", "new.svg")
        program.kill()
        program.wait()
        self.assertEqual((sorted(os.listdir(self.folder)), (self.folder / "old").read_text()), (["long", "old"], "precious"))

    def test_nohup_is_heeded(self):
        program = self.start_long_replay(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        program.send_signal(signal.SIGHUP)
        self.assertEqual(len(program.stdout.read(1 << 21)), 1 << 21)
        program.terminate()
        self.assertEqual(program.wait(30), -signal.SIGTERM)

    def test_a_closed_pipe_is_called_that(self):
        for words in (("--headless", "--trace", "-"), ("--headless", "--screenshot", "-"), ("--list",), ("--info",), ("--help",)):
            reader, writer = os.pipe()
            os.close(reader)
            self.run_program(HOUSE, *words, stdout=writer, status=1)
            os.close(writer)
            self.assert_said("Broken pipe")

    def test_a_model_that_is_exported_again_while_it_loads(self):
        content = (obj() * 40000).encode()
        model = self.write("a.obj", content)
        done = threading.Event()

        def export():
            while not done.is_set():
                model.write_bytes(content)
                time.sleep(0.02)

        exporter = threading.Thread(target=export)
        exporter.start()
        self.addCleanup(exporter.join)
        self.addCleanup(done.set)
        for _ in range(8):
            run = subprocess.run([PROGRAM, model, "--list"], capture_output=True, text=True)
            self.assertIn(run.returncode, (0, 1), run.stderr)
            self.assertRegex(run.stderr, r"\A(roomwalk: .*\n)*\Z")


class Projects(ProgramTest):
    def test_nothing_is_taken_from_a_neighbour(self):
        model = self.write("ours/a.obj", "mtllib a.mtl\nusemtl m\n" + obj())
        for folder in ("theirs", "theirs/textures", ".", "ours/guest", "ours/guest/textures"):
            self.write(f"{folder}/a.mtl", "newmtl m\nKd 1 0 0\n")
            self.write(f"{folder}/wood.png", DOT)
        self.write("ours/guest/source/b.fbx", "x")
        self.assertEqual(self.info(model)["materials"], "0")
        self.assert_said("a.mtl", "missing")
        self.write("ours/a.mtl", "newmtl m\nmap_Kd C:/work/wood.png\n")
        self.info(model)
        self.assert_said("wood.png", "missing")

    def test_stand_ins_are_named_a_line_to_a_folder(self):
        model = self.write("meshes/a.obj", "mtllib a.mtl\n" + obj())
        self.write("meshes/a.mtl", "".join(f"newmtl {name}\nmap_Kd {name}.png\n" for name in "xyz"))
        for name in "xyz":
            self.write(f"materials/textures/{name}.png", DOT)
        self.info(model)
        self.assert_said('"x.png"', "materials/textures/x.png", "2 more")

    def test_buffers_come_only_from_the_project(self):
        secret = self.write("theirs/data.bin", Gltf().data)
        self.write("data.bin", Gltf().data)
        self.write("ours/data/inner.bin", Gltf().data)
        self.write("buffers/beside.bin", Gltf().data)
        (self.folder / "ours/link.bin").symlink_to(secret)
        for write in (Gltf().text, models.gltf_1):
            for uri in ("../theirs/data.bin", "../data.bin", "data/../../data.bin", "link.bin"):
                self.refused(self.write("ours/a.gltf", write(uri)), "outside")
            self.refused(self.write("ours/a.gltf", write(str(secret))), "data file")
            for uri in ("data/inner.bin", "../buffers/beside.bin"):
                self.assertEqual(self.info(self.write("ours/a.gltf", write(uri)))["triangles"], "12")


class ShortLines(ProgramTest):
    def test_what_a_line_of_no_ticks_does_once_happens_in_the_next_tick(self):
        for typed, meant in (
            ("0 Goto=1,2,3\n0.5 Up", "0.5 Up Goto=1,2,3"),
            ("0.001 Speed=4\n0 Up\n0.5 Up", "0.5 Up Speed=4"),
            ("0 Goto=1,2,3\n0.5 Up Goto=2,2,2", "0.5 Up Goto=2,2,2"),
            ("0.5 Up\n0 Goto=1,2,3", "0.5 Up\n0.01 Goto=1,2,3"),
            ("0 Goto=1,2,3\n0.5 R", "0.01 Goto=1,2,3\n0.5 R"),
            ("0 Tab\n0\n0 Tab\n1", "0.01 Tab\n0.01\n1 Tab"),
        ):
            with self.subTest(typed):
                self.assertEqual(self.trace(typed), self.trace(meant))
        self.assertEqual(self.trace("0 Goto=1,2,3")[-1][1:4], (1, 2, 3))
