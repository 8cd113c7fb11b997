"""A page in headless Chromium, from file://. No test may make a request or put an error on the console."""

import json
import shlex
from urllib.parse import parse_qs, urlencode

from chromium import Chromium
from harness import ROOT, ProgramTest, read_png, wait_for

BLANK = ROOT / "build-web/roomwalk.html"


class PageTest(ProgramTest):
    def launch(self, *flags, size=(480, 360), **screen):
        self.browser = Chromium(self.folder, *flags)
        self.addCleanup(self.close_browser)
        self.browser.watch_workers()
        self.browser.resize(*size, **screen)

    def close_browser(self):
        self.browser.evaluate("0")
        self.browser.close()
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([url for url in self.browser.requests if not url.startswith(("file:", "blob:", "data:"))], [])

    def visit(self, page=BLANK, **address):
        self.browser.go(page.as_uri() + ("#" + urlencode(address) if address else ""))
        self.browser.wait("Boolean(walks.shown)")

    def page_of(self, *arguments):
        self.run_program(*arguments, "--page", "made.html")
        return self.folder / "made.html"

    def drop(self, *paths):
        self.browser.drop(*paths)
        self.browser.wait(f"document.title == {json.dumps('roomwalk - ' + paths[0].name)} && !walks.next")

    def view(self):
        """The options in the address, once it has caught up."""
        self.browser.wait("location.hash && !addressTimer")
        words = shlex.split(parse_qs(self.browser.evaluate("location.hash")[1:])["view"][0])
        options = dict(zip(words[::2], words[1::2]))
        return {**options, "eye": tuple(map(float, options["--start"].split(","))), "yaw": float(options["--yaw"])}

    def until(self, what, condition):
        """Of the view as the program last told it."""
        numbers = "(([, x, y, z, yaw, pitch]) => %s)(walks.shown.facts.view.match(/start (.*?),(.*?),(\\S*) --yaw (\\S*) --pitch (\\S*)/).map(Number))"
        wait_for(lambda: self.browser.evaluate(numbers % condition), what, 60)

    def until_still(self):
        self.browser.wait("walks.shown?.facts.idle == 1")

    def tap_key(self, code, **more):
        self.browser.key("keyDown", code, **more)
        self.browser.key("keyUp", code, **more)

    def click(self, x, y, button="left"):
        self.browser.mouse("mousePressed", x, y, button)
        self.browser.mouse("mouseReleased", x, y, button)

    def press(self, label):
        find = f"[...document.querySelectorAll('button, summary')].find(b => b.textContent == {json.dumps(label)} && b.checkVisibility())"
        box = self.browser.wait(f"{find}?.getBoundingClientRect().toJSON()")
        self.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def notice(self, words):
        return self.browser.wait(f"!element('notice').hidden && element('notice').textContent.includes({json.dumps(words)})")

    def downloaded(self, name):
        path = self.folder / "downloads" / name
        wait_for(lambda: self.browser.evaluate("true") and path.exists() and path.stat().st_size, name, 90)
        return path

    def saved_picture(self):
        self.tap_key("F12")
        path = self.downloaded("roomwalk-001.png")
        rows = read_png(path)
        path.unlink()
        return rows

    def on_screen(self):
        """How many colours the browser shows in the canvas."""
        return self.browser.evaluate("""(() => {
            const copy = new OffscreenCanvas(32, 32).getContext('2d');
            copy.drawImage(document.querySelector('canvas'), 0, 0, 32, 32);
            return new Set(new Uint32Array(copy.getImageData(0, 0, 32, 32).data.buffer)).size;
        })()""")
