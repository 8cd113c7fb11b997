"""The real window, with real key presses and a real pointer."""

import signal

from desktop import DesktopTest
from harness import BUILD, HOUSE, read_png, wait_for

BLUE, ORANGE, RED = (0, 150, 255), (255, 150, 0), (255, 0, 0)


class Keys(DesktopTest):
    def hold_until(self, key, field, change):
        start = getattr(self.rows[-1], field)
        self.xdotool("keydown", key)
        wait_for(lambda: (getattr(self.rows[-1], field) - start) / change >= 1, f"{key} to change {field}")
        self.xdotool("keyup", key)
        self.pass_ticks()

    def test_each_tutorial_key_and_that_its_recording_replays(self):
        self.launch("--record", "a.replay", "--speed", 1)
        for key, field, change in (
            ("Up", "z", -0.2), ("Down", "z", 0.2), ("d", "x", 0.2), ("Prior", "y", 0.2), ("Next", "y", -0.2),
            ("Left", "yaw", -10), ("Right", "yaw", 10), ("Home", "pitch", 10), ("End", "pitch", -10),
        ):  # fmt: skip
            self.hold_until(key, field, change)
        before = self.rows[-1]
        self.xdotool(*f"mousemove -w {self.window} 100 200 mousedown 1 mousemove -w {self.window} 200 200 mouseup 1".split())
        wait_for(lambda: abs(self.rows[-1].yaw - before.yaw - 15) < 1e-4, "the drag to turn the view")
        self.xdotool("click", 4, "key", "Tab")
        self.hold_until("w", "z", -0.1)
        self.quit()
        recording = (self.folder / "a.replay").read_text()
        self.assertIn("Speed=1.25", recording)
        self.assertEqual(self.trace(recording, "--speed", 1), self.rows)

    def test_a_quick_tap_is_never_lost(self):
        self.launch("--record", "a.replay")
        # A release and a press under 20 ms apart are how X repeats a key, so the taps come further apart than that.
        self.xdotool(*(word for key in ["Tab"] * 10 + ["Left"] * 20 for word in ("key", "--delay", 0, key, "sleep", 0.04)))
        wait_for(lambda: self.rows[-1].yaw <= -20 * 0.75, "every tap")
        self.pass_ticks()
        self.quit()
        self.assertEqual((self.folder / "a.replay").read_text().count("Tab"), 10)

    def test_losing_focus_releases_the_keys(self):
        self.launch()
        self.xdotool("keydown", "Left")
        wait_for(lambda: self.rows[-1].yaw < 0, "the turn")
        self.xdotool("windowminimize", "--sync", self.window)
        self.pass_ticks()
        yaw = self.rows[-1].yaw
        self.pass_ticks()
        self.assertEqual(self.rows[-1].yaw, yaw)

    def test_a_stall_is_not_made_up(self):
        self.launch()
        self.xdotool("keydown", "Left")
        self.pass_ticks()
        self.program.send_signal(signal.SIGSTOP)
        self.xdotool("sleep", 0.3)
        tick = self.rows[-1].tick
        self.xdotool("sleep", 3, "key", "Escape")
        self.program.send_signal(signal.SIGCONT)
        self.program.wait()
        self.follower.join()
        self.assertLess(self.rows[-1].tick - tick, 121)

    def test_letters_go_by_place_for_moving_and_by_print_for_the_rest(self):
        self.tool("setxkbmap", "fr")
        self.launch()
        self.hold_until("25", "z", -0.1)  # where a US keyboard has W
        self.xdotool("key", "47")  # and where it has a semicolon
        wait_for(lambda: (246, 246, 242) in self.colours(), "the plan")

    def test_help_resizing_and_f12(self):
        self.launch()
        self.xdotool("windowsize", "--sync", self.window, 700, 300)
        wait_for(lambda: self.area()[2:] == (700, 300) and sum(self.pixels()[150][350]) > 400, "the resize")
        self.xdotool("key", "F1")
        wait_for(lambda: sum(self.pixels()[150][350]) < 300, "the help")
        self.write("roomwalk-001.png", "precious")
        self.xdotool("key", "F12")
        wait_for((self.folder / "roomwalk-002.png").exists, "the screenshot")
        self.assertEqual(len(read_png(self.folder / "roomwalk-002.png")[0]), 700)

    def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(self):
        self.launch()
        self.tool(BUILD / "tests/drop_file", self.window, HOUSE)
        wait_for(lambda: "house.obj" in self.title() and self.rows[-1].grounded, "the house")
        place = self.rows[-1][1:]
        self.tool(BUILD / "tests/drop_file", self.window, self.write("bad.obj", "f 1 2 3"))
        wait_for(lambda: "bad.obj:1:" in self.errors(), "the message")
        self.pass_ticks()
        self.assertEqual((self.rows[-1][1:], self.title()), (place, "roomwalk - house.obj\n"))
        self.quit()


class Plan(DesktopTest):
    def point_at(self, x, z):
        # The plan covers the lawn, and fills 84% of the window's height.
        low, high = (-13, -12), (13, 14)
        scale = 0.84 * 800 / (high[1] - low[1])
        pixel = [round(400 + (v - (a + b) / 2) * scale) for v, a, b in zip((x, z), low, high)]
        self.xdotool("mousemove", "-w", self.window, *pixel)
        wait_for(lambda: self.pixels()[pixel[1] + 3][pixel[0] + 3] != self.bare[pixel[1] + 3][pixel[0] + 3], "the circle")

    def marks(self):
        return self.colours() & {BLUE, ORANGE, RED}

    def test_the_circle_and_the_pillar(self):
        self.launch(HOUSE, "--start", "-3,1.65,3", "--size", "800x800", "--record", "a.replay")
        self.xdotool("mousemove", "-w", self.window, 20, 20, "key", "m")
        wait_for(lambda: (246, 246, 242) in self.colours() and self.marks() == {BLUE}, "the plan")
        self.bare = self.pixels()
        self.point_at(-1.5, 1.5)
        self.assertEqual(self.marks(), {BLUE})
        self.point_at(-1.5, 0.27)
        self.assertEqual(self.marks(), {BLUE, ORANGE, RED})
        self.point_at(-1.5, -0.55)
        self.assertEqual(self.marks(), {BLUE, ORANGE})
        self.xdotool("key", "i")
        wait_for(lambda: self.marks() == {BLUE}, "the inside check to go off")

        for x, z in ((-1.5, -0.55), (3.75, 1.7)):  # in the pillar, and under the table
            self.point_at(x, z)
            self.xdotool("click", 1)
            wait_for(lambda: (255, 224, 130) in self.colours(), "the reason")
            self.pass_ticks()
            self.assertEqual(self.rows[-1][1:4], (-3, 1.652, 3))
        self.point_at(4, -2)
        self.xdotool("click", 1)
        wait_for(lambda: abs(self.rows[-1].x - 4) + abs(self.rows[-1].z + 2) < 0.05, "the move")

        def blue_pixels():
            return [(x, y) for y, row in enumerate(self.pixels()) for x, pixel in enumerate(row) if pixel == BLUE]

        self.point_at(-8, 8)
        first = blue_pixels()[0]
        self.xdotool("mousedown", 1, "mousemove_relative", 30, 20, "mouseup", 1)
        wait_for(lambda: blue_pixels()[0] == (first[0] + 30, first[1] + 20), "the pan")
        count = len(blue_pixels())
        self.xdotool("click", "--repeat", 4, 5)
        wait_for(lambda: len(blue_pixels()) < 0.6 * count, "the zoom")
        self.xdotool("key", "Escape")
        wait_for(lambda: (246, 246, 242) not in self.colours(), "the plan to close")
        self.quit()
        self.assertEqual(self.trace((self.folder / "a.replay").read_text(), HOUSE, "--start", "-3,1.65,3"), self.rows)
