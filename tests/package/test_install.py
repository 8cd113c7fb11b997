"""The packages and each way to use the library, away from the checkout."""

import os
import shutil
import subprocess

from harness import BUILD, NO_DISPLAY, ROOT, ProgramTest

LAST_LINE = "3.0 s: feet at 3.000, 0.202, -3.748, on the ground\n"


class Install(ProgramTest):
    def shell(self, command, **variables):
        environment = {**NO_DISPLAY, **{name: str(value) for name, value in variables.items()}}
        done = subprocess.run(command, shell=True, cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def assert_program_works(self, prefix):
        program, house = prefix / "bin/roomwalk", prefix / "share/roomwalk/house.obj"
        tour = (prefix / "share/roomwalk/house_tour.replay").read_text()
        self.assertGreater(max(row.y for row in self.trace(tour, house, "--yaw", 0, program=program)), 4.6)
        self.assertGreater(len({pixel for row in self.picture(house, program=program) for pixel in row}), 100)
        self.assertEqual(self.said, [])

    def assert_example_builds(self, source, options):
        self.shell(f"cmake -S {source}/docs/examples -B example {options} && cmake --build example -j 2")
        self.assertTrue(self.shell("example/walk").endswith(LAST_LINE))

    def test_the_tarball_works_wherever_it_is_unpacked(self):
        self.shell(f"cpack -G TGZ --config {BUILD}/CPackConfig.cmake && mkdir moved && tar xf *.tar.gz -C moved --strip 1")
        prefix = self.folder / "moved"
        self.assert_program_works(prefix)
        self.run_program(prefix / "share/roomwalk/house.obj", "--page", "a.html", program=prefix / "bin/roomwalk")
        docs = prefix / "share/doc/roomwalk"
        self.assert_example_builds(docs, f"-DCMAKE_PREFIX_PATH={prefix}")

        libraries = next(prefix.rglob("libroomwalk.a")).parent
        paths = {"PKG_CONFIG_PATH": libraries / "pkgconfig", "LD_LIBRARY_PATH": libraries}
        for link in ("", "--static"):
            command = f"cc {link} {docs}/docs/examples/walk.c $(pkg-config {link} --cflags --libs roomwalk) && ./a.out"
            self.assertTrue(self.shell(command, **paths).endswith(LAST_LINE))
        self.write("a.cpp", "#include <roomwalk/roomwalk.h>\nint main() { return !rw_status_text(RW_OK); }\n")
        self.shell("c++ -Wall -Wextra -Wpedantic -Werror a.cpp $(pkg-config --cflags --libs roomwalk) && ./a.out", **paths)

        exported = self.shell(f"nm -D --defined-only -j {libraries}/libroomwalk.so").split()
        headers = "".join(path.read_text() for path in prefix.glob("include/roomwalk/*.h"))
        self.assertEqual([name for name in exported if f"{name}(" not in headers], [])
        self.assertNotRegex(self.shell(f"nm {libraries}/libroomwalk.a"), r" [BbC] ", "the library has a global")

    def test_the_deb_has_its_files_and_dependencies(self):
        self.shell(f"cpack -G DEB --config {BUILD}/CPackConfig.cmake && dpkg -x *.deb root")
        self.assert_program_works(self.folder / "root/usr")
        for name in ("man/man1/roomwalk.1", "applications/roomwalk.desktop", "doc/roomwalk/copyright", "roomwalk/roomwalk.html"):
            self.assertTrue((self.folder / "root/usr/share" / name).exists(), name)
        depends = self.shell("dpkg -f *.deb Depends")
        for name in ("libglfw3", "libassimp", "libegl1", "libstb", "libcjson", "libpng", "libgl1-mesa-dri"):
            self.assertIn(name, depends)

    def test_from_a_git_url(self):
        shutil.copytree(ROOT, self.folder / "origin", ignore=shutil.ignore_patterns(".git", "build", "build-*"))
        commit = "git -c user.name=test -c user.email=test@example.org commit -qm all"
        self.shell(f"cd origin && git init -qb main && git add . && {commit}")
        url = (self.folder / "origin").as_uri()
        self.assert_example_builds("origin", f"-DROOMWALK_GIT={url}")
        cache = (self.folder / "example/CMakeCache.txt").read_text()
        self.assertNotRegex(cache, r"(?im)^\w*(glfw|assimp|glad|cglm|cmocka|pkg_config)")

        self.shell(f"git clone -q {url} clone && cmake -S clone -B made -DBUILD_TESTING=OFF")
        self.shell(f"cmake --build made -j {os.cpu_count()} && cmake --install made --prefix installed && rm -rf clone made")
        self.assert_program_works(self.folder / "installed")
