"""V, B and --to in the real window."""

from desktop import DesktopTest
from harness import HOUSE, wait_for


class Reach(DesktopTest):
    def green_share(self):
        pixels = [pixel for row in self.pixels()[::4] for pixel in row[::4]]
        return sum(green > red + 25 and green > blue + 15 for red, green, blue in pixels) / len(pixels)

    def test_v_colours_the_floor_for_each_body(self):
        self.launch(HOUSE, "--start", "-3,1.652,2", "--yaw", 0, "--pitch", -70)
        self.assertLess(self.green_share(), 0.05)
        self.xdotool("key", "v")
        wait_for(lambda: self.green_share() > 0.2, "the survey's colours")
        self.xdotool("key", "b")
        wait_for(lambda: abs(self.rows[-1].y - 1.202) < 1e-3, "the wheelchair")
        self.xdotool("key", "v")
        wait_for(lambda: self.green_share() < 0.05, "the plain floor")
        self.quit()

    def test_any_key_takes_over_from_a_route_and_the_recording_replays(self):
        scene = (HOUSE, "--start", "-3,1.652,2", "--speed", 0.5)
        self.launch(*scene, "--to", "9,0,9", "--record", "a.replay")
        wait_for(lambda: abs(self.rows[-1].x + 3) + abs(self.rows[-1].z - 2) > 0.2, "the walk")
        self.xdotool("key", "Home")
        wait_for(lambda: self.rows[-1].pitch > 0, "the key")
        self.pass_ticks()
        stopped = self.rows[-1]
        self.pass_ticks()
        self.assertEqual(self.rows[-1][1:4], stopped[1:4])
        self.quit()
        self.assertEqual(self.trace((self.folder / "a.replay").read_text(), *scene), self.rows)
