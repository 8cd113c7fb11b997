"""A private X desktop for the window tests: Xvfb, openbox, and xdotool at the keyboard."""

import os
import struct
import subprocess
import threading
from pathlib import Path

from harness import NO_DISPLAY, PROGRAM, ProgramTest, Row, wait_for


class DesktopTest(ProgramTest):
    def start_process(self, *command, **options):
        process = subprocess.Popen(list(map(str, command)), env=self.environment, cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def tool(self, *command):
        return subprocess.run(list(map(str, command)), env=self.environment, capture_output=True, text=True, timeout=60).stdout

    def xdotool(self, *words):
        return self.tool("xdotool", *words)

    def setUp(self):
        super().setUp()
        self.environment = NO_DISPLAY
        reader, writer = os.pipe()
        server = f"Xvfb -displayfd {writer} -screen 0 1280x1024x24 -nolisten tcp -noreset -fbdir ."
        self.server = self.start_process(*server.split(), pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as number:
            self.environment = {**NO_DISPLAY, "DISPLAY": ":" + number.readline().strip()}
        ready = self.folder / "ready"
        self.start_process("openbox", "--startup", f"touch {ready}", stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        wait_for(ready.exists, "the window manager")
        self.xdotool("mousemove", 1279, 1023)  # the server draws the pointer into the pixels that the tests read

    def offer_640_by_480(self):
        self.tool(*"xrandr --newmode 640x480 25.175 640 656 752 800 480 490 492 525".split())
        self.tool(*"xrandr --addmode screen 640x480".split())

    def screen_mode(self):
        return next(line.split()[0] for line in self.tool("xrandr", "--current").splitlines() if "*" in line)

    def launch(self, *arguments):
        """Starts the program, and follows its trace in `rows`."""
        errors = self.folder / "errors"
        with errors.open("w") as file:
            words = ("--size", "480x360", *arguments, "--trace", "-")
            self.program = self.start_process(PROGRAM, *words, stdout=subprocess.PIPE, stderr=file, text=True)
        self.errors = errors.read_text
        self.rows = rows = []

        def follow(stream):
            with stream:
                rows.extend(Row(*map(float, line.split())) for line in stream if line[0] != "t")

        self.follower = threading.Thread(target=follow, args=(self.program.stdout,))
        self.follower.start()
        wait_for(lambda: self.title().startswith("roomwalk") and rows, "the window")
        self.window = self.xdotool("getactivewindow").strip()

    def title(self):
        return self.xdotool("getactivewindow", "getwindowname")

    def quit(self):
        self.xdotool("key", "Escape")
        self.assertEqual(self.program.wait(30), 0, self.errors())
        self.follower.join()

    def area(self):
        facts = dict(line.strip().split(":", 1) for line in self.tool("xwininfo", "-id", self.window).splitlines() if ":" in line)
        return tuple(int(facts[name]) for name in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))

    def pixels(self):
        """The window's rows of RGB, read from the server's framebuffer."""
        x, y, width, height = self.area()
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">20I", dump[:80])
        start, pitch = header[0] + 12 * header[19], header[12]
        rows = [dump[at : at + 4 * width] for at in range(start + y * pitch + 4 * x, start + (y + height) * pitch, pitch)]
        return [list(zip(row[2::4], row[1::4], row[0::4])) for row in rows]

    def colours(self, margin=0):
        """A margin leaves out the pointer, which a change of mode may push into the window's edge."""
        return {pixel for row in self.pixels()[margin : -margin or None] for pixel in row}

    def pass_ticks(self, count=40):
        tick = self.rows[-1].tick
        wait_for(lambda: self.rows[-1].tick > tick + count, "time to pass")

    def resident_megabytes(self):
        return int(Path(f"/proc/{self.program.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
