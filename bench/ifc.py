"""ifc.py BUILD [MODEL.ifc...]: times IFC files from disk to a walkable world, beside IFC++ and Assimp;
and how a load and a survey grow with the building."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from buildings import Building  # type: ignore[import]

ROUNDS = 7
FOUND_SOMETHING = 3


class Cost(NamedTuple):
    processor: float
    wall: float
    megabytes: float


def cost(command: list[str], rounds: int) -> Cost | None:
    """The median of each measure, or None if the program fails."""
    runs = []
    for _ in range(rounds):
        start = time.monotonic()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, used = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, FOUND_SOMETHING):
            return None
        runs.append((used.ru_utime + used.ru_stime, time.monotonic() - start, used.ru_maxrss / 1024))
    return Cost(*(float(statistics.median(measure)) for measure in zip(*runs)))


def compare(build: Path, model: str) -> None:
    ours = cost([str(build / "roomwalk"), "--info", model], ROUNDS)
    cells = [Path(model).name, f"{ours.processor * 1000:.0f}" if ours else "fails"]
    for peer in ("ifcplusplus", "assimp"):
        theirs = cost([str(build / "bench" / f"bench_{peer}"), model], ROUNDS)
        cells.append(f"{theirs.processor * 1000:.0f} = {theirs.processor / ours.processor:.1f}x" if theirs and ours else "fails")
    print("| " + " | ".join(cells) + " |", flush=True)


def write_town(path: Path, rooms: int) -> None:
    town = Building()
    side = round(rooms**0.5)
    for number in range(rooms):
        corner = (number % side * 6, number // side * 5, 0)
        town.room(corner)
        town.block("IFCSPACE", number, (0, 2.25, 0), (6, 5, 3), at=corner, rest="'Room',.ELEMENT.,$,$")
    path.write_text(town.text())


def grow(build: Path, rooms: int, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "town.ifc")
        # Written by another process, as a child's peak memory starts at its parent's.
        subprocess.run([sys.executable, "-B", __file__, "--town", str(path), str(rooms)], check=True)
        used = cost([str(build / "roomwalk"), str(path), *options], 3)
        assert used, "the generated file did not open"
        print(f"| {options[0]} | {rooms} | {path.stat().st_size / 1e6:.0f} | {used.processor:.2f} | {used.wall:.2f} | {used.megabytes:.0f} |")


def main(first: str, *rest: str) -> None:
    if first == "--town":
        write_town(Path(rest[0]), int(rest[1]))
        return
    print("\n| Building | Ours, ms of processor time | IFC++ | Assimp |\n|---|---|---|---|")
    for model in rest:
        if model.lower().endswith(".ifc"):
            compare(Path(first), model)
    print("\n| Work | Rooms | File, MB | Processor, s | Clock, s | Peak memory, MB |\n|---|---|---|---|---|---|")
    for rooms in (7000, 70000):
        grow(Path(first), rooms, "--info")
    for rooms in (100, 1000):
        grow(Path(first), rooms, "--survey", "-")


if __name__ == "__main__":
    main(*sys.argv[1:])
