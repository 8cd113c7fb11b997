"""Keys, the mouse and touch in a browser, and what the page does as its surroundings change."""

import time

from buildings import two_rooms
from harness import mean_difference, wait_for
from page import BLANK, PageTest

LAST_ROW = 60
BEFORE_THE_DOOR = ("--start", "1.5,1.652,-0.3", "--yaw", 0)


class Controls(PageTest):
    def test_the_tutorial_keys_and_the_mouse(self):
        self.launch()
        self.visit()
        self.assertIn("arrow keys", self.browser.evaluate("element('hint').innerText"))
        for code, condition in (("ArrowUp", "z < -0.3"), ("KeyD", "x > 0.3"), ("PageUp", "y > 1.8"), ("ArrowLeft", "yaw < -5"), ("Home", "pitch > 5")):
            self.browser.key("keyDown", code)
            self.until(code, condition)
            self.browser.key("keyUp", code)
        self.assertTrue(self.browser.evaluate("element('hint').hidden"))
        self.tap_key("Escape")
        self.tap_key("KeyR")
        self.until("the start", "x == 0 && z == 0 && yaw == 0")
        self.browser.mouse("mousePressed", 100, 100)
        self.browser.mouse("mouseMoved", 200, 100)
        self.browser.mouse("mouseReleased", 200, 100)
        self.until("the drag", "yaw == 15")
        self.browser.mouse("mouseWheel", 200, 100, "none", deltaX=0, deltaY=-100)
        self.tap_key("Tab")
        wait_for(lambda: (self.view().get("--speed"), self.view()["--mode"]) == ("3.125", "fly"), "the speed and mode")
        self.assertEqual(len(self.browser.workers), 1, "Esc has ended the run")
        self.click(200, 100, "right")
        self.browser.wait("Boolean(document.pointerLockElement)")
        self.browser.evaluate("dispatchEvent(new MouseEvent('mousemove', {movementY: 5000}))")
        self.until("the captured mouse", "pitch < -80")

    def test_losing_focus_releases_the_keys(self):
        self.launch()
        self.visit()
        self.browser.key("keyDown", "ArrowLeft")
        self.until("the turn", "yaw < 0")
        self.browser.evaluate("dispatchEvent(new Event('blur'))")
        self.until_still()

    def test_two_thumbs_a_tap_and_the_buttons_on_a_phone(self):
        self.launch(size=(320, 560), phone=True)
        self.visit(self.page_of(self.write("a.ifc", two_rooms().text()), *BEFORE_THE_DOOR))
        self.assertEqual(self.browser.evaluate("element('hint').innerText"), "Left thumb walks, right thumb looks.")
        self.assertTrue(self.browser.evaluate("element('buttons').scrollWidth <= 320"))
        self.browser.touch("touchStart", (60, 400), (250, 400))
        self.browser.touch("touchMove", (60, 380), (280, 400))
        self.until("both thumbs", "z < -0.4 && yaw == 9")
        self.browser.touch("touchEnd")
        self.until_still()

        self.browser.touch("touchStart", (160, 440))
        self.browser.touch("touchEnd")
        self.press("More")
        self.press("Hide the selection")
        wait_for(lambda: self.view().get("--hide", "").startswith("id:"), "the hiding")
        self.press("More")
        self.press("Show all")
        self.press("More")
        self.press("Back to the start")
        self.until("the start", "z == -0.3")
        self.press("Body")
        wait_for(lambda: self.view()["--body"] == "wheelchair", "the next body")
        self.press("Go to")
        self.press("▼")
        self.press("Go there")
        self.press("Go to")
        self.browser.wait("walks.shown.facts.list && walks.shown.facts.idle")
        self.browser.touch("touchStart", (100, LAST_ROW))
        self.browser.touch("touchEnd")
        self.until("the second room", "z < -2.5")

    def test_a_room_is_found_by_typing(self):
        self.launch()
        self.visit(self.page_of(self.write("a.ifc", two_rooms().text()), *BEFORE_THE_DOOR))
        self.tap_key("KeyG")
        self.tap_key("KeyC", key="с")
        self.tap_key("KeyG", key="п")
        self.tap_key("Enter")
        self.until("the bedroom", "z < -2.5")

    def test_it_follows_the_size_and_the_pixel_ratio_and_idles(self):
        self.launch()
        self.visit()
        for width, ratio in ((500, 1), (400, 2)):
            self.browser.resize(width, 300, ratio)
            self.browser.wait(f"document.querySelector('canvas').width == {width * ratio}")
        self.until_still()
        worker = self.browser.workers[0]
        self.browser.evaluate("draws = 0; context.blitFramebuffer = () => draws++", worker)
        time.sleep(0.5)
        self.browser.evaluate("draws = 0", worker)
        time.sleep(0.5)
        self.assertEqual(self.browser.evaluate("draws", worker), 0)
        self.tap_key("ArrowLeft")
        wait_for(lambda: self.browser.evaluate("draws", worker), "a frame")

    def test_a_link_and_a_lost_context_both_come_back_to_the_view(self):
        self.launch()
        self.visit(view="--start 1,2,1 --yaw 40 --mode fly")
        self.tap_key("ArrowLeft")
        self.until("the turn", "yaw < 40")
        self.until_still()
        view, picture = self.view(), self.saved_picture()
        self.assertEqual(view["eye"], (1, 2, 1))
        first = self.browser.workers[0]
        self.browser.evaluate("context.getExtension('WEBGL_lose_context').loseContext()", first)
        wait_for(lambda: self.browser.evaluate("Boolean(walks.shown)") and first not in self.browser.workers, "a new run")
        wait_for(lambda: self.on_screen() > 20, "the picture")
        self.assertLess(mean_difference(self.saved_picture(), picture), 0.1)
        self.browser.go(self.browser.evaluate("location.href"))
        self.browser.wait("Boolean(walks.shown)")
        self.assertEqual(self.view(), view)

    def test_a_reload_keeps_the_start_and_what_is_hidden_can_be_shown(self):
        self.launch()
        self.visit(self.page_of(self.write("a.ifc", two_rooms().text()), *BEFORE_THE_DOOR))
        self.click(20, 160)
        self.tap_key("KeyH")
        self.tap_key("KeyB")
        self.tap_key("ArrowLeft")
        wait_for(lambda: "--hide" in self.view() and self.view()["yaw"] < 0, "the hiding")
        self.until_still()
        view = self.view()
        self.browser.go(self.browser.evaluate("location.href"))
        self.browser.wait("Boolean(walks.shown)")
        self.assertEqual(self.view(), view)
        self.tap_key("KeyH", modifiers=8)
        self.tap_key("KeyR")
        wait_for(lambda: "--hide" not in self.view() and self.view()["yaw"] == 0, "all to be shown, from the start")

    def test_a_broken_link_says_why_and_starts_afresh(self):
        self.launch()
        self.visit(view="--yaw north")
        self.notice("--yaw takes a number")

    def test_without_webgl_it_says_so(self):
        self.launch("--disable-3d-apis", "--disable-gpu", "--disable-software-rasterizer", "--use-gl=disabled")
        self.browser.go(BLANK.as_uri())
        self.notice("no WebGL 2")
