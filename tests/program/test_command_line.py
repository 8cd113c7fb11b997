"""Wrong usage, failed writes, limits, and that the docs agree with the program."""

import os
import re
import resource
import subprocess
import unittest

from harness import HOUSE, PROGRAM, ROOT, SANITIZED, ProgramTest

OUTPUTS = ("--trace", "--record", "--plan", "--screenshot", "--page")


def limit(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


class Usage(ProgramTest):
    def test_a_bad_flag_is_named(self):
        for words in (
            "--frobnicate", "--mode run", "--start 1,2", "--start 1,2,nan", "--yaw", "--fov 180", "--speed -1", "--up w",
            "--size 0x10", "--size 1.5x9", "--scale 0", "--trace --headless", "--info=1", "--radius 1 --mode walk",
        ):  # fmt: skip
            with self.subTest(words):
                self.run_program(*words.split(), status=2)
                self.assert_said(words.split()[0])

    def test_values_may_follow_an_equals_sign(self):
        self.assertEqual(self.info("--start=-1, 2,3", "--yaw=1,5")["start"], (-1, 2, 3))

    def test_with_no_display_it_points_to_headless(self):
        self.run_program(status=1)
        self.assert_said("display", "--headless")

    def test_an_output_may_not_overwrite_an_input_or_another(self):
        model = self.write("a.obj", "precious")
        for words in (("a.obj", "--trace", "./a.obj"), ("--replay", model, "--record", model), ("--trace", "-", "--record", "-"), ("--trace", "new", "--record", "./new")):
            self.run_program(*words, "--headless", status=2)
        self.assertEqual(model.read_text(), "precious")

    def test_a_forgotten_glob_and_a_ground_out_of_range_are_wrong_usage(self):
        for words in (("--hide", "--info"), ("--ground", "1e30")):
            self.run_program(*words, "--list", status=2)
            self.assert_said(words[0])

    def test_help_the_man_page_and_the_docs_agree(self):
        flags, keys = self.run_program("--help").split("Options:\n")[1].split("\nKeys:\n")
        pages = {
            "man": (ROOT / "docs/roomwalk.1").read_text().replace("\\-", "-"),
            "using": (ROOT / "docs/using.md").read_text().replace("\\|", "|"),
            "readme": (ROOT / "README.md").read_text(),
        }
        for name, page in pages.items():
            for line in keys.splitlines() + (flags.splitlines() if name != "readme" else []):
                if name != "using" or line.startswith("  --"):
                    self.assertIn(line[:33].strip(), page, name)
                    self.assertIn(line[34:], page, name)
            own = set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", page)) - {"--build", "--install"}
            self.assertLessEqual(own, set(re.findall(r"--[a-z-]+", flags)), name)
        self.assertIn(f"## {self.run_program('--version').split()[1]}\n", (ROOT / "CHANGELOG.md").read_text())


class Failures(ProgramTest):
    def test_a_full_disk_is_reported_and_damages_nothing(self):
        replay = "".join(f"0.1 {key}\n" for key in ("Up", "Left") * 200)
        for flag in OUTPUTS:
            with self.subTest(flag):
                old = self.write("old", "precious")
                full = limit(resource.RLIMIT_FSIZE, 500)
                self.run_program("--headless", "--replay", "-", flag, old, input=replay, status=1, preexec_fn=full)
                self.assert_said("cannot write", "old")
                self.assertEqual((old.read_text(), os.listdir(self.folder)), ("precious", ["old"]))
                self.run_program("--headless", "--replay", "-", flag, "/dev/full", input=replay, status=1)
                self.assert_said("No space left")

    def test_a_full_disk_under_a_report_damages_nothing(self):
        for name in ("old.html", "old.json"):
            old = self.write(name, "precious")
            self.run_program(HOUSE, "--survey", old, status=1, preexec_fn=limit(resource.RLIMIT_FSIZE, 100))
            self.assert_said("cannot write", name)
            self.assertEqual(old.read_text(), "precious")

    def test_a_folder_that_cannot_be_written_is_reported(self):
        for flag in OUTPUTS:
            for path in ("/proc/out", "no/such/folder", "."):
                self.run_program("--headless", flag, path, status=1)
                self.assert_said("cannot write " + path)

    def test_a_bad_model_leaves_the_outputs_alone(self):
        old = self.write("old", "precious")
        self.run_program("gone.obj", "--headless", "--trace", old, status=1)
        self.assertEqual((old.read_text(), os.listdir(self.folder)), ("precious", ["old"]))

    def test_a_link_and_its_permissions_survive_a_write(self):
        real = self.write("real", "")
        real.chmod(0o600)
        (self.folder / "link").symlink_to(real)
        self.run_program("--headless", "--trace", "link")
        self.assertEqual((real.read_text()[:4], real.stat().st_mode & 0o777), ("tick", 0o600))

    def test_a_closed_pipe_is_reported(self):
        for words in (("--headless", "--trace", "-"), ("--info",), ("--help",)):
            reader, writer = os.pipe()
            os.close(reader)
            self.run_program(*words, stdout=writer, status=1)
            os.close(writer)
            self.assert_said("standard output")

    def test_an_endless_replay_is_refused(self):
        self.run_program("--headless", "--replay", "/dev/zero", status=1)
        self.assert_said("256 MB")


@unittest.skipIf(SANITIZED, "AddressSanitizer cannot run under a cap on memory")
class UnderAMemoryCap(ProgramTest):
    def test_a_day_long_replay(self):
        with subprocess.Popen(["tail", "-n", "1"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tail:
            arguments = (HOUSE, "--headless", "--replay", "-", "--trace", "-")
            cap = limit(resource.RLIMIT_DATA, 64 << 20)
            self.run_program(*arguments, input="86400 Up Look=0.01,0", stdout=tail.stdin, preexec_fn=cap)
            self.assertRegex(tail.communicate()[0], r"^10368000\t.*\t1\n$")

    def test_running_out_is_a_message_at_every_stage(self):
        grid = "".join(f"v {i % 500} 0 {i // 500}\n" for i in range(250000))
        model = self.write("a.obj", grid + "".join(f"f {i} {i + 1} {i + 501} {i + 500}\n" for i in range(1, 249000)))
        outcomes = set()
        for megabytes in range(12, 70, 3):
            cap = limit(resource.RLIMIT_DATA, megabytes << 20)
            done = subprocess.run([PROGRAM, model, "--info"], capture_output=True, text=True, preexec_fn=cap)
            self.assertIn("triangles: 497998" if done.returncode == 0 else "out of memory", done.stdout + done.stderr)
            outcomes.add(done.returncode)
        self.assertEqual(outcomes, {0, 1})
