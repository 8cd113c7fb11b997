"""The child process that runs Assimp: its crashes and hangs, and that it never outlives the program."""

import os
import signal
import subprocess
from pathlib import Path

import models
from harness import PROGRAM, ProgramTest, wait_for


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(")")[1].split()[0] != "Z"
    except OSError:
        return False


def importer_of(parent):
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            words = (folder / "cmdline").read_bytes().split(b"\0")
        except OSError:
            continue
        if words[0] == b"roomwalk-importer" and words[2] == str(parent).encode():
            return int(folder.name)
    return None


class Importer(ProgramTest):
    def start_stuck_import(self):
        """Assimp waits for ever on a glTF 1.0 file whose buffer is a pipe."""
        os.mkfifo(self.folder / "pipe.bin")
        model = self.write(
            "old.gltf",
            """{"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
            "nodes": {"n": {"meshes": ["m"]}}, "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}}]}},
            "accessors": {"a": {"bufferView": "v"}}, "bufferViews": {"v": {"buffer": "b"}},
            "buffers": {"b": {"uri": "pipe.bin", "byteLength": 36}}}""",
        )
        program = subprocess.Popen([PROGRAM, model, "--info"], stderr=subprocess.PIPE, text=True)
        self.addCleanup(program.stderr.close)
        self.addCleanup(program.kill)
        self.assertRegex(program.stderr.readline(), "roomwalk: loading old.gltf")
        return program, wait_for(lambda: importer_of(program.pid), "the importer")

    def test_a_crash_is_a_message(self):
        program, child = self.start_stuck_import()
        os.kill(child, signal.SIGSEGV)
        self.assertEqual(program.wait(), 1)
        self.assertRegex(program.stderr.read(), "old.gltf: the Assimp library crashed.*export")

    def test_a_hang_is_a_message(self):
        program, child = self.start_stuck_import()
        self.assertEqual(program.wait(), 1)
        self.assertIn("hung", program.stderr.read())
        self.assertFalse(is_alive(child))

    def test_ctrl_c_stops_the_load_and_the_child(self):
        program, child = self.start_stuck_import()
        program.send_signal(signal.SIGINT)
        self.assertEqual(program.wait(), -signal.SIGINT)
        wait_for(lambda: not is_alive(child), "the importer to end")

    def test_the_child_dies_with_a_killed_program(self):
        program, child = self.start_stuck_import()
        program.kill()
        program.wait()
        wait_for(lambda: not is_alive(child), "the importer to end")

    def test_what_assimp_refuses_comes_with_a_way_out(self):
        self.refused(self.write("a.dae", models.dae(models.POINTS, 1, "Y_UP").replace("<p>0", "<p>99")), "Blender")
