"""Each tool of a review, with real keys and clicks."""

import random
import shlex
import time

from buildings import two_rooms
from desktop import DesktopTest
from harness import HOUSE, read_png, wait_for
from models import boxes, obj

OUTLINE, MEASURED, READING, CHOSEN, PAPER = (255, 214, 0), (255, 90, 200), (0, 235, 190), (0, 105, 190), (246, 246, 242)
FACING_THE_WALL = ("--start", "4,1.652,-0.3", "--yaw", 0)


class Tools(DesktopTest):
    def shows(self, colour, is_shown=True):
        wait_for(lambda: (colour in self.colours()) == is_shown, f"{colour} to be shown: {is_shown}")

    def click(self, x, y):
        self.xdotool("mousemove", "-w", self.window, x, y, "click", 1, "sleep", 0.2, "mousemove", 1279, 1023)

    def open_rooms(self, *more):
        self.scene = (self.write("a.ifc", two_rooms().text()), *FACING_THE_WALL)
        self.launch(*self.scene, *more)

    def assert_replays(self):
        self.quit()
        self.assertEqual(self.trace((self.folder / "a.replay").read_text(), *self.scene), self.rows)

    def walk_until(self, key, condition):
        self.xdotool("keydown", key)
        wait_for(lambda: condition(self.rows[-1]), "the walk")
        self.xdotool("keyup", key)
        self.pass_ticks()

    def test_a_click_selects_h_hides_and_shift_h_shows(self):
        self.open_rooms("--record", "a.replay")
        self.click(300, 200)
        self.shows(OUTLINE)
        self.xdotool("key", "Escape")
        self.shows(OUTLINE, False)
        self.click(300, 200)
        self.xdotool("key", "h")
        self.walk_until("Up", lambda row: row.z < -2.6)
        self.xdotool("key", "shift+h", "keydown", "Down", "sleep", 1.5, "keyup", "Down")
        self.pass_ticks()
        self.assertLess(self.rows[-1].z, -2.5)
        self.assert_replays()

    def test_g_walks_to_a_room_by_name(self):
        self.scene = (self.write("a.ifc", two_rooms(names=("Hall", "Chambre à coucher")).text()), *FACING_THE_WALL)
        self.launch(*self.scene, "--record", "a.replay")
        # The letters are also keys that would open the plan, restart and walk.
        self.xdotool("type", "--delay", 0, "gCHAMBREw")
        self.shows(CHOSEN, False)
        self.xdotool("key", "BackSpace")
        self.shows(CHOSEN)
        self.xdotool("key", "Return")
        wait_for(lambda: self.rows[-1].z < -3.3, "the walk")
        self.assertNotIn("Goto", (self.folder / "a.replay").read_text())
        self.assert_replays()

    def test_a_click_on_a_row_of_the_list_goes_there(self):
        self.open_rooms()
        self.xdotool("key", "g")
        self.shows(CHOSEN)
        rows = [y for y, row in enumerate(self.pixels()) if CHOSEN in row[:100]]
        self.click(60, rows[0] + 5 * len(rows) // 2)
        wait_for(lambda: self.rows[-1].z < -2.5, "the second room")
        self.quit()

    def test_g_jumps_where_there_is_no_route_and_says_so(self):
        self.scene = (HOUSE, "--start", "-3,1.202,3", "--body", "wheelchair")
        self.launch(*self.scene, "--record", "a.replay")
        self.xdotool("key", "g", "key", "Down", "key", "Return")
        wait_for(lambda: self.rows[-1].y > 4 and "jumped" in self.errors(), "the jump")
        self.assert_replays()

    def test_the_tape_reads_and_measures_and_esc_closes_one_thing_at_a_time(self):
        self.launch(self.write("a.ifc", two_rooms().text()), "--start", "1.5,1.652,-2.12", "--yaw", 0, "--pitch", -85)
        self.xdotool("key", "l")
        self.shows(READING)
        self.click(200, 250)
        self.click(400, 250)
        wait_for(lambda: any(self.pixels()[y][300] == MEASURED for y in range(235, 265)), "the line")
        self.xdotool("key", "m")
        self.shows(PAPER)
        self.xdotool("key", "F1", "key", "Escape", "key", "Escape")
        self.shows(READING)
        self.xdotool("key", "Escape")
        self.shows(READING, False)
        self.quit()

    def test_the_plan_pages_through_storeys_and_a_click_goes_there(self):
        self.launch(HOUSE, "--start", "-3,1.652,3")
        self.xdotool("key", "m")
        self.shows(PAPER)
        ground_floor = self.pixels()[:300]
        self.xdotool("key", "bracketright")
        wait_for(lambda: self.pixels()[:300] != ground_floor, "the storey above")
        wait_for(lambda: self.click(225, 200) or self.rows[-1].y > 4, "the move")

    def test_c_copies_the_view(self):
        self.open_rooms()
        self.walk_until("Left", lambda row: row.yaw < -20)
        self.xdotool("key", "c")
        copied = wait_for(lambda: self.tool("xsel", "--clipboard", "--output"), "the clipboard")
        self.assert_near(self.trace("", self.scene[0], *shlex.split(copied))[0][1:6], self.rows[-1][1:6], 1e-3)

    def test_the_picture_settles_into_its_shadows_after_a_walk(self):
        model = self.write("a.obj", obj(*boxes(((-9, -0.2, -9), (9, 0, 9)), ((-9, 3, -9), (9, 3.1, 0)))))
        self.launch(model, "--start", "0,1.652,1", "--yaw", 0, "--pitch", -20, "--scale", 1, "--up", "y")
        self.walk_until("Up", lambda row: row.z < 0.5)
        self.pass_ticks()
        self.xdotool("key", "F12")
        wait_for((self.folder / "roomwalk-001.png").exists, "the screenshot")
        settled = read_png(self.folder / "roomwalk-001.png")
        wait_for(lambda: self.pixels()[200:300] == settled[200:300], "the settled picture")

    def test_after_a_hundred_saves_the_last_is_shown(self):
        def save(wall):
            return self.write("a.obj", obj(*boxes(((-9, -0.2, -9), (9, 0, 9)), ((-9, 0, -wall - 1), (9, 3, -wall)))) + "# padding\n" * 100000)

        self.launch(save(1), "--start", "0,1.652,0", "--yaw", 0, "--scale", 1, "--up", "y")
        chance = random.Random(1)
        for _ in range(100):
            save(chance.uniform(1, 2))
            time.sleep(chance.choice([0, 0.01, 0.03, 0.03, 0.3]))
        save(5)
        self.walk_until("Up", lambda row: row.z < -4.74)
        self.assertAlmostEqual(self.rows[-1].z, -4.748, 3)
        self.quit()

    def test_a_saved_model_is_reloaded_in_place_and_a_broken_one_is_not(self):
        def save(distance):
            return self.write("a.obj", "mtllib a.mtl\nusemtl m\n" + obj(*boxes(((-9, -0.2, -9), (9, 0, 9)), ((-9, 0, -distance - 1), (9, 3, -distance)))))

        def wall_is(channel):
            pixel = self.pixels()[150][240]
            return pixel[channel] > sum(pixel) / 2

        self.write("a.mtl", "newmtl m\nKd 1 0 0\n")
        self.launch(save(2), "--start", "0,1.652,0", "--yaw", 0)
        self.walk_until("Up", lambda row: row.z < -1.74)
        place = self.rows[-1][1:]
        self.xdotool("key", "F3")
        self.write("a.mtl", "newmtl m\nKd 0 1 0\n")
        wait_for(lambda: wall_is(1), "the new colour")
        self.shows((255, 150, 0))
        self.write("a.obj", "v 1 2")
        wait_for(lambda: "a.obj:1:" in self.errors(), "the message")
        self.assertTrue(wall_is(1) and self.rows[-1][1:] == place)
        save(5)
        self.walk_until("Up", lambda row: row.z < -4.74)
        self.xdotool("key", "r")
        wait_for(lambda: (self.rows[-1].x, self.rows[-1].z) == (0, 0), "the start that was given")
        self.xdotool("key", "Escape")
        wait_for(lambda: (255, 150, 0) not in self.colours(), "the overlay to close")
        self.quit()
