"""pictures.py BUILD_FOLDER [MODEL...]: times the program beside F3D, at 640x480. Needs a display."""

import math
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple, Optional

from scan_files import write_scan

BUILD = Path(sys.argv[1])
FOLDER = BUILD / "pictures"
FIELD_OF_VIEW = 65
TOOLS = ("", "L", "V", "M", "G", "F3")
SIZE = ["--size", "640x480", "--fov", str(FIELD_OF_VIEW)]


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def cost_of(command: list[str], rounds: int = 5) -> Optional[Cost]:
    """The median run, after one that fills the file and shader caches. None if the command fails."""
    costs = []
    for _ in range(rounds + 1):
        started = time.perf_counter()
        # A shell's child starts small; ours would count this interpreter's memory as its own.
        done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, errors="replace")
        if done.returncode != 0:
            return None
        costs.append(Cost((time.perf_counter() - started) * 1000, int(done.stderr.split()[-1]) / 1024))
    return sorted(costs[1:])[rounds // 2]


def facts_of(model: Path) -> dict[str, str]:
    info = subprocess.run([BUILD / "roomwalk", model, "--info"], capture_output=True, text=True, check=True).stdout
    return dict(line.split(": ") for line in info.splitlines())


def exported(model: Path, copies: int) -> Path:
    """As an OBJ file in metres with Y up."""
    path = FOLDER / f"{model.stem}_x{copies}.obj"
    subprocess.run([BUILD / "bench/bench_export", model, str(copies), path, path.with_suffix(".mtl")], check=True)
    return path


def our_frame(model: Path, *options: str, key: str = "") -> float:
    """The median of three runs."""
    command = [str(BUILD / "bench/bench_frames"), f"+{key}", str(model), *SIZE, *options]
    return sorted(float(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(3))[1]


def f3d_camera(facts: dict[str, str]) -> list[str]:
    """Our start view, in the file's own coordinates."""
    x, y, z = (float(value) for value in facts["start"].split(","))
    yaw, scale = math.radians(float(facts["yaw"])), float(facts["scale"])

    if facts["up"] not in ("y", "z"):
        sys.exit("only Y or Z may be up")

    def in_file(x: float, y: float, z: float) -> str:
        return ",".join(str(value / scale) for value in ((x, -z, y) if facts["up"] == "z" else (x, y, z)))

    return [
        f"--camera-position={in_file(x, y, z)}",
        f"--camera-focal-point={in_file(x + math.sin(yaw), y, z - math.cos(yaw))}",
        f"--camera-view-up={in_file(0, 1, 0)}",
        f"--camera-view-angle={FIELD_OF_VIEW}",
    ]


def f3d_frame(command: list[str], frames: int) -> float:
    """F3D has no frame timer, so this plays a drag of a pixel to and fro, which draws a frame for each move."""
    times = []
    for moves in (2, 2 + frames):
        events = ["MiddleButtonPressEvent 300 200", *(f"MouseMoveEvent {301 - i % 2} 200" for i in range(moves))]
        log = FOLDER / "events.log"
        log.write_text("# StreamVersion 1.1\n" + "".join(f"{event} 0 0 0 0\n" for event in events))
        cost = cost_of([*command, f"--interaction-test-play={log}"], rounds=3)
        times.append(cost.milliseconds if cost else math.nan)
    return (times[1] - times[0]) / frames


def compare(model: Path) -> None:
    picture = FOLDER / f"{model.name}.png"
    ours = cost_of([str(BUILD / "roomwalk"), str(model), "--headless", "--screenshot", str(picture), *SIZE])
    if not ours:
        print(f"{model.name:36} does not open")
        return
    frame = our_frame(model)
    f3d_picture = picture.with_suffix(".f3d.png")
    f3d_picture.unlink(missing_ok=True)
    shown, facts = model, facts_of(model)
    if model.suffix == ".ifc":
        shown, facts = exported(model, 1), {**facts, "scale": "1", "up": "y"}
    elif model.suffix == ".dae":
        facts = {**facts, "scale": "1", "up": "y"}  # F3D applies the file's own
    f3d = ["f3d", str(shown), f"--output={f3d_picture}", "--resolution=640,480", *f3d_camera(facts)]
    theirs = cost_of(f3d)
    if not theirs or not f3d_picture.exists():
        print(f"{model.name:36} {ours.milliseconds:6.0f} {'':14} {frame:7.2f} {'':15} {ours.megabytes:5.0f}")
        return
    their_frame = f3d_frame(f3d, 10 if theirs.megabytes > 280 else 60)
    shaded = cost_of([*f3d, "-q"], rounds=3) or Cost(math.nan, math.nan)
    print(
        f"{model.name:36} {ours.milliseconds:6.0f} {theirs.milliseconds:6.0f} "
        f"{theirs.milliseconds / ours.milliseconds:6.1f}x {frame:7.2f} {their_frame:7.2f} {their_frame / frame:6.1f}x "
        f"{ours.megabytes:5.0f} {theirs.megabytes:5.0f} {ours.megabytes / theirs.megabytes:6.2f} "
        f"{shaded.milliseconds:6.0f} {shaded.milliseconds / ours.milliseconds:6.1f}x",
        flush=True,
    )


def compare_with_ten(model: Path) -> None:
    """From the same room of the first building, looking along the row."""
    view = ["--scale", "1", "--up", "y", "--ground", "none", "--start", facts_of(model)["start"], "--yaw", "90"]
    one, ten = (our_frame(exported(model, copies), *view) for copies in (1, 10))
    print(f"{model.name:36} a frame takes {one:.2f} ms alone, and {ten:.2f} among ten: {ten / one:.2f} times as long")


FOLDER.mkdir(exist_ok=True)
print(f"\n{'':36} {'settled picture, ms':>21} {'moving frame, ms':>23} {'peak memory, MB':>18} {'f3d -q, ms':>14}")
print(f"{'':36} {'ours':>6} {'F3D':>6} {'':7} {'ours':>7} {'F3D':>7} {'':7} {'ours':>5} {'F3D':>5} {'share':>6}")
for path in [*map(Path, sys.argv[2:]), *write_scan(FOLDER / "scan_1m", 0.0195)]:
    compare(path)
for path in map(Path, sys.argv[2:]):
    if path.suffix == ".ifc":
        compare_with_ten(path)
print(f"\n{'A frame with each tool open, ms':36}" + "".join(f"{key or 'none':>7}" for key in TOOLS))
for path in map(Path, sys.argv[2:]):
    print(f"{path.name:36}" + "".join(f"{our_frame(path, key=key):7.1f}" for key in TOOLS), flush=True)
