"""What is left when a window ends badly, or cannot begin."""

import os
import signal
import subprocess

import models
from desktop import DesktopTest
from harness import BUILD, HOUSE, PROGRAM, wait_for

MESSAGE_INK = (255, 224, 130)


class Endings(DesktopTest):
    def assert_recording_survives(self, victim):
        self.write("walk.replay", "an older one")
        self.launch("--record", "walk.replay", "--plan", "plan.svg", "--speed", 0.2)
        self.xdotool("keydown", "Up")
        wait_for(lambda: self.rows[-1].z < -0.4, "two seconds of walking")
        victim().kill()
        self.program.wait(30)
        self.follower.join()
        replayed = self.trace((self.folder / "walk.replay").read_text(), "--speed", 0.2)
        self.assertGreater(len(replayed), len(self.rows) - 120)
        self.assertEqual(replayed[: len(self.rows)], self.rows[: len(replayed)])
        self.assertEqual(set(os.listdir(self.folder)) - {"Xvfb_screen0"}, {"walk.replay", "errors", "ready"})

    def test_a_recording_outlives_the_program(self):
        self.assert_recording_survives(lambda: self.program)

    def test_a_recording_outlives_the_x_server(self):
        self.assert_recording_survives(lambda: self.server)

    def open_without_terminal(self, model):
        self.program = self.start_process(PROGRAM, model, "--size", "480x360", stderr=subprocess.DEVNULL)
        wait_for(lambda: model.name in self.title(), "the window")
        self.window = self.xdotool("getactivewindow").strip()
        wait_for(lambda: MESSAGE_INK in self.colours(), "the message")

    def test_a_refusal_shows_in_the_window_when_there_is_no_terminal(self):
        self.open_without_terminal(self.write("bad.obj", "f 1 2 3"))
        self.xdotool("key", "Escape")
        self.assertEqual(self.program.wait(30), 1)

    def test_at_a_terminal_or_in_a_script_a_refusal_ends_the_program(self):
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.assertEqual(self.start_process(PROGRAM, "gone.obj", stderr=theirs).wait(30), 1)
        scripted = self.start_process(PROGRAM, "gone.obj", "--replay", os.devnull, stderr=subprocess.DEVNULL)
        self.assertEqual(scripted.wait(30), 1)

    def stuck_model(self):
        os.mkfifo(self.folder / "pipe.bin")
        return self.write("stuck.gltf", models.gltf_1("pipe.bin"))

    def test_esc_cancels_a_load(self):
        self.open_without_terminal(self.stuck_model())
        self.xdotool("key", "Escape")
        self.assertEqual(self.program.wait(10), 0)

    def test_a_dropped_model_takes_the_place_of_a_load(self):
        self.open_without_terminal(self.stuck_model())
        self.tool(BUILD / "tests/drop_file", self.window, HOUSE)
        wait_for(lambda: "house.obj" in self.title(), "the house", seconds=10)
        self.program.send_signal(signal.SIGTERM)
        self.assertEqual(self.program.wait(30), -signal.SIGTERM)
