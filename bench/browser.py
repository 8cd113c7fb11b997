"""browser.py BUILD [MODEL...]: times each feature in headless Chromium beside the native program, and opening an IFC file
beside web-ifc, if that is in BUILD/web-ifc."""

import base64
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))
from chromium import Chromium  # type: ignore[import]

BUILD = Path(sys.argv[1]).resolve()
TICKS = 3600 * 120
ROUNDS = 5

# Each is timed less the first.
FEATURES = {
    "open": "--headless",
    "walk": "--headless --replay walk.replay",
    "hide": "--headless --replay hide.replay",
    "plan": "--headless --plan a.svg",
    "survey": "--survey a.json",
    "wheelchair": "--survey a.json --body wheelchair",
    "report": "--survey a.html",
    "page": "--page a.html",
}

RUN = """new Promise((done) => {
    const started = performance.now();
    const hear = (run, news) => news.%s !== undefined && (done(performance.now() - started), run.stop());
    new Run({ model: chosen, line: %s, view: "" }, hear, %s).fit(stage);
})"""

WEB_IFC = """(async () => {
    const started = performance.now();
    const api = new WebIFC.IfcAPI();
    await api.Init(() => wasm, true);
    const model = api.OpenModel(new Uint8Array(await chosen.files[0].arrayBuffer()));
    api.StreamAllMeshes(model, (mesh) => {
        for (let i = 0; i < mesh.geometries.size(); i++) {
            const shape = api.GetGeometry(model, mesh.geometries.get(i).geometryExpressID);
            api.GetVertexArray(shape.GetVertexData(), shape.GetVertexDataSize());
            api.GetIndexArray(shape.GetIndexData(), shape.GetIndexDataSize());
        }
    });
    return performance.now() - started;
})()"""


def write_replays(folder: Path, model: Path) -> list[Path]:
    chance = random.Random(1)
    (folder / "walk.replay").write_text("".join(f"0.5 Up Look={chance.uniform(-2, 2):.3f},0\n" for _ in range(TICKS // 60)))
    rows = subprocess.run([BUILD / "roomwalk", model, "--list"], capture_output=True, text=True).stdout.splitlines()
    (folder / "hide.replay").write_text(f'0 Hide={rows[-1].split(chr(9))[0].replace(" ", "%20")}\n0.01\n')
    return [folder / "walk.replay", folder / "hide.replay"]


def natively(folder: Path, model: Path, line: str) -> float:
    started = time.perf_counter()
    subprocess.run([BUILD / "roomwalk", model, *line.split()], cwd=folder, capture_output=True)
    return (time.perf_counter() - started) * 1000


def choose(browser: Chromium, files: list[Path]) -> None:
    browser.evaluate("addEventListener('drop', (event) => { event.stopImmediatePropagation(); event.preventDefault();"
                     " chosen = { name: '', files: [...event.dataTransfer.files] }; }, true)")
    browser.evaluate("addEventListener('dragover', (event) => event.preventDefault())")
    browser.drop(*files)
    browser.wait("Boolean(window.chosen)")


def open_page(browser: Chromium, files: list[Path]) -> None:
    browser.go((ROOT / "build-web/roomwalk.html").as_uri())
    browser.wait("walks.shown?.facts.idle")
    choose(browser, files)


def web_ifc(browser: Chromium, model: Path) -> float:
    """With its script parsed and its code in memory, as ours are."""
    package = BUILD / "web-ifc"
    (package / "index.html").write_text('<script src="web-ifc-api-iife.js"></script>')
    browser.go((package / "index.html").as_uri())
    code = base64.b64encode((package / "web-ifc.wasm").read_bytes()).decode()
    browser.evaluate(f"wasm = URL.createObjectURL(new Blob([Uint8Array.fromBase64('{code}')], {{type: 'application/wasm'}}))")
    choose(browser, [model])
    return float(browser.evaluate(WEB_IFC))


def until_ready(browser: Chromium, model: Path) -> float:
    open_page(browser, [model])
    return float(browser.evaluate(RUN % ("ready", "''", "false")))


def turning_frame(browser: Chromium, model: Path) -> float:
    """Each frame of a turn has another view. The display's rate is the limit."""
    browser.go((ROOT / "build-web/roomwalk.html").as_uri())
    browser.wait("Boolean(walks.shown)")
    browser.drop(model)
    browser.wait("walks.shown.asked.model.files.length && walks.shown.facts.idle")
    browser.key("keyDown", "ArrowLeft")
    count = "new Promise((done) => { let n = 0; walks.shown.worker.addEventListener('message', (e) => n += 'view' in e.data); setTimeout(() => done(n), 4000); })"
    return 4000 / float(browser.evaluate(count))


def compare(browser: Chromium, folder: Path, model: Path) -> None:
    open_page(browser, [model, *write_replays(folder, model)])
    cells, opening = [], [0.0, 0.0]
    for name, line in FEATURES.items():
        script = RUN % ("ended", json.dumps(line), json.dumps(name == "page"))
        times = [min(natively(folder, model, line) for _ in range(3)), min(browser.evaluate(script) for _ in range(3))]
        own, there = (whole - start for whole, start in zip(times, opening))
        opening = times if name == "open" else opening
        cells.append(f"{own * 1000 / TICKS:.2f} / {there * 1000 / TICKS:.2f}" if name == "walk" else f"{own:.0f} / {there:.0f}")
    ready = statistics.median(until_ready(browser, model) for _ in range(ROUNDS))
    cells += [f"{turning_frame(browser, model):.0f}", f"{ready:.0f}"]
    if model.suffix == ".ifc" and (BUILD / "web-ifc/web-ifc.wasm").exists():
        theirs = statistics.median(web_ifc(browser, model) for _ in range(ROUNDS))
        cells.append(f"{theirs:.0f} = {theirs / ready:.1f}x")
    print(f"| {model.name} | " + " | ".join(cells) + " |", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    chromium = Chromium(scratch)
    chromium.resize(640, 518)
    print("\nMilliseconds, as native / browser; a walk is in microseconds for a tick.\n")
    print("| Model | " + " | ".join(FEATURES) + " | frame | ready to walk | web-ifc |")
    try:
        for word in sys.argv[2:]:
            compare(chromium, Path(scratch), Path(word).resolve())
    finally:
        chromium.close()
