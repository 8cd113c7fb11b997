"""Runs the built program for the program, window and package tests."""

import os
import signal
import struct
import subprocess
import tempfile
import time
import unittest
import zlib
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
PROGRAM = BUILD / "roomwalk"
HOUSE = ROOT / "data/house.obj"
SANITIZED = os.environ.get("SANITIZED") == "1"
os.environ["LSAN_OPTIONS"] = f"suppressions={ROOT}/tests/leaks.supp:print_suppressions=0"
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}

# The program leaves a signal ignored if it starts so, as SIGINT is when the tests run in the background.
signal.signal(signal.SIGINT, signal.default_int_handler)

Row = namedtuple("Row", "tick x y z yaw pitch grounded")
Element = namedtuple("Element", "id kind name storey area min max")


def parse_trace(text):
    lines = text.splitlines()
    assert lines[0].split("\t") == list(Row._fields), lines[0]
    return [Row(*map(float, line.split("\t"))) for line in lines[1:]]


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def png_chunk(body):
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def png(rows, claimed_size=None):
    """Rows of RGBA pixels, from the top."""
    header = struct.pack(">IIBBBBB", *(claimed_size or (len(rows[0]), len(rows))), 8, 6, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR" + header) + png_chunk(b"IDAT" + data) + png_chunk(b"IEND")


def read_png(path):
    """Rows of RGB pixels. The program writes them unfiltered."""
    data, at, packed = path.read_bytes(), 8, b""
    width, height = struct.unpack(">II", data[16:24])
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at : at + 8])
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    raw, pitch = zlib.decompress(packed), 3 * width + 1
    assert not any(raw[::pitch])
    rows = [raw[y * pitch + 1 : (y + 1) * pitch] for y in range(height)]
    return [list(zip(row[0::3], row[1::3], row[2::3])) for row in rows]


def mean_difference(a, b):
    """Between two pictures of one size: the mean over all channels."""
    pairs = [pair for rows in zip(a, b, strict=True) for pixels in zip(*rows, strict=True) for pair in zip(*pixels)]
    return sum(abs(x - y) for x, y in pairs) / len(pairs)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run_program(self, *arguments, status=0, program=PROGRAM, **options):
        options = {"stdout": subprocess.PIPE, **({} if "stdin" in options else {"input": ""}), **options}
        command = [program, *map(str, arguments)]
        done = subprocess.run(
            command, stderr=subprocess.PIPE, text=True, env=NO_DISPLAY, cwd=self.folder, timeout=300, **options
        )
        self.assertEqual(done.returncode, status, done.stderr)
        for line in done.stderr.splitlines():
            self.assertTrue(line.startswith("roomwalk: "), done.stderr)
        # A slow machine may show progress.
        self.said = [line for line in done.stderr.splitlines() if not line.startswith(("roomwalk: loading ", "roomwalk: exploring: "))]
        return done.stdout

    def assert_said(self, *words):
        self.assertEqual(len(self.said), 1, self.said)
        for word in words:
            self.assertIn(word, self.said[0])

    def refused(self, model, *words):
        self.run_program(model, "--info", status=1)
        self.assert_said(Path(model).name, *words)

    def info(self, *arguments):
        facts = dict(line.split(": ") for line in self.run_program(*arguments, "--info").splitlines())
        return {name: tuple(map(float, value.split(","))) if "," in value else value for name, value in facts.items()}

    def elements(self, *arguments):
        header, *rows = (line.split("\t") for line in self.run_program(*arguments, "--list").split("\n")[:-1])
        self.assertEqual(header, "id class name storey area min max".split())
        points = (lambda cell: tuple(map(float, cell.split(","))),) * 2
        return [Element(*(read(cell) for read, cell in zip((str, str, str, str, float, *points), row, strict=True))) for row in rows]

    def trace(self, replay, *arguments, **options):
        arguments += ("--headless", "--replay", "-", "--trace", "-")
        return parse_trace(self.run_program(*arguments, input=replay, **options))

    def picture(self, *arguments, replay="", size="64x48", **options):
        arguments += ("--headless", "--size", size, "--replay", "-", "--screenshot", "view.png")
        self.run_program(*arguments, input=replay, **options)
        return read_png(self.folder / "view.png")

    def assert_near(self, found, expected, tolerance=1e-5):
        self.assertEqual(len(found), len(expected))
        self.assertTrue(all(abs(a - b) <= tolerance for a, b in zip(found, expected)), f"{found} is not {expected}")
