"""The mode switch, its undoing on every way out, and a long run."""

import signal

from desktop import DesktopTest
from harness import BUILD, HOUSE, wait_for

DESKTOP = "1280x1024"


def is_5_6_5(colours):
    return len(colours) > 8 and all(
        abs(value - round(value * levels / 255) * 255 / levels) < 1
        for colour in colours
        for value, levels in zip(colour, (31, 63, 31))
    )


class Fullscreen(DesktopTest):
    def wait_for_screen(self, mode, area=None):
        wait_for(lambda: self.screen_mode() == mode and (not area or self.area() == area), f"{mode} and {area}")

    def test_enter_switches_the_mode_and_back(self):
        self.offer_640_by_480()
        self.launch()
        self.xdotool("windowmove", "--sync", self.window, 120, 90)
        area = self.area()
        self.assertFalse(is_5_6_5(self.colours()))
        for _ in range(2):
            self.xdotool("keydown", "Return", "sleep", 1, "keyup", "Return")  # held, so that it repeats
            self.wait_for_screen("640x480", (0, 0, 640, 480))
            wait_for(lambda: is_5_6_5(self.colours(margin=24)), "16-bit colour")
            self.xdotool("key", "Return")
            self.wait_for_screen(DESKTOP, area)

    def test_f11_keeps_the_desktops_mode(self):
        self.offer_640_by_480()
        self.launch()
        area = self.area()
        for key, mode, expected in (
            ("F11", DESKTOP, (0, 0, 1280, 1024)),
            ("Return", "640x480", (0, 0, 640, 480)),
            ("F11", DESKTOP, (0, 0, 1280, 1024)),
            ("F11", DESKTOP, area),
        ):
            self.xdotool("key", key)
            self.wait_for_screen(mode, expected)

    def test_without_the_mode_the_picture_is_scaled_with_bars(self):
        self.launch("--fullscreen")
        self.wait_for_screen(DESKTOP, (0, 0, 1280, 1024))

        def has_bars():
            rows = self.pixels()
            return set(rows[31] + rows[992]) == {(0, 0, 0)} and (0, 0, 0) not in rows[32] + rows[991]

        wait_for(lambda: has_bars() and is_5_6_5(self.colours(margin=24)), "the bars")

    def test_every_way_out_restores_the_desktop(self):
        self.offer_640_by_480()
        for way, status, leave in (
            ("Esc", 0, lambda: self.xdotool("key", "Escape")),
            ("close", 0, lambda: self.tool("wmctrl", "-i", "-c", self.window)),
            ("SIGINT", -signal.SIGINT, lambda: self.program.send_signal(signal.SIGINT)),
            ("SIGTERM", -signal.SIGTERM, lambda: self.program.terminate()),
            ("error", 1, lambda: self.xdotool("key", "Up", "Escape")),
        ):
            with self.subTest(way):
                self.launch("--fullscreen", "--record", "/dev/full" if way == "error" else f"{way}.replay")
                self.wait_for_screen("640x480")
                self.pass_ticks()
                leave()
                self.assertEqual(self.program.wait(30), status, self.errors())
                self.assertEqual(self.screen_mode(), DESKTOP)
                self.assertEqual((self.folder / f"{way}.replay").exists(), way != "error")

    def test_two_hundred_of_everything_leave_no_error_and_no_growth(self):
        self.offer_640_by_480()
        self.launch(HOUSE)
        links = [self.folder / f"{name}.obj" for name in "ab"]
        for link in links:
            link.symlink_to(HOUSE)
        for source in HOUSE.parent.glob("house[._][mbt]*"):
            (self.folder / source.name).symlink_to(source)
        sizes = []
        for turn in range(200):
            self.xdotool("key", "Return")
            self.wait_for_screen(DESKTOP if turn % 2 else "640x480")
            self.xdotool("windowsize", self.window, 300 + turn % 7 * 20, 240 + turn % 5 * 20, "key", "Tab", "F3")
            self.tool(BUILD / "tests/drop_file", self.window, links[turn % 2])
            wait_for(lambda: links[turn % 2].name in self.title(), "the reload")
            sizes.append(self.resident_megabytes())
        self.quit()
        self.assertNotIn("error", self.errors())
        self.assertLess(min(sizes[-20:]), max(sizes[20:60]) + 2, sizes)
