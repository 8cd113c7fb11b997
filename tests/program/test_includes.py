"""The check that includes point one way can tell when they do not."""

import subprocess

from harness import ROOT, ProgramTest


class Includes(ProgramTest):
    def test_each_kind_of_wrong_include_is_found(self):
        self.write("app/options.h", "")
        for file, header, is_allowed in (
            ("ui/a.c", '"sim/keys.h"', True),
            ("sim/a.c", '"ui/hud.h"', False),
            ("sim/a.c", '"../app/options.h"', False),
            ("sim/a.c", '"collision/mesh/tree.h"', False),
            ("collision/a.c", '"base/vec.h"', True),
            ("collision/a.c", '"base/list.h"', False),
            ("analysis/a.c", "<glad/gl.h>", False),
            ("app/a.c", "<unistd.h>", False),
            ("platform/a.c", "<unistd.h>", True),
        ):
            path = self.write(file, f"#include {header}\n")
            done = subprocess.run([ROOT / "scripts/check-includes", self.folder], capture_output=True)
            self.assertEqual(done.returncode == 0, is_allowed, (file, header, done.stderr))
            path.unlink()
