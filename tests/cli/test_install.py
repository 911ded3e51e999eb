import os
import subprocess
import unittest
from pathlib import Path

import serving
from support import PROGRAM, SMOTHERED

BUILD = Path(PROGRAM).parent


def shell(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True, **options).stdout


@unittest.skipIf(os.environ.get("DEJABOARD_SANITIZED"), "only the release build is installed")
class Installed(serving.ServerTest):
    def assert_works(self, prefix):
        self.program = prefix / "bin/dejaboard"
        self.run_program("import", prefix / "share/doc/dejaboard/examples")
        self.start()
        self.assertEqual(self.total(SMOTHERED), 1)
        self.assertIn(b"/app.js", self.call("GET", "/"))
        self.assertGreater(len(self.call("GET", "/app.js")), 100_000)

    def test_cmake_installs_the_program_its_man_page_and_completions(self):
        prefix = self.folder / "prefix"
        shell("cmake", "--install", BUILD, "--prefix", prefix)
        self.assert_works(prefix)
        self.assertIn(r"\-\-min\-elo", shell("zcat", prefix / "share/man/man1/dejaboard.1.gz"))
        for shell_name, path in (
            ("bash", "bash-completion/completions/dejaboard"),
            ("zsh", "zsh/vendor-completions/_dejaboard"),
            ("fish", "fish/vendor_completions.d/dejaboard.fish"),
        ):
            self.assertEqual((prefix / "share" / path).read_text(), self.output("generate", shell_name))

    @unittest.skipUnless(Path("/etc/debian_version").exists(), "a .deb is made only where dpkg is")
    def test_the_package_works_and_names_the_libraries_that_are_loaded_late(self):
        shell("cpack", "-B", self.folder, cwd=BUILD)
        (package,) = self.folder.glob("*.deb")
        depends = shell("dpkg-deb", "--field", package, "Depends")
        for library in ("libtbb", "libzxing", "libcurl4", "libarchive13", "libcairo2", "libmicrohttpd12"):
            self.assertIn(library, depends)
        shell("dpkg-deb", "--extract", package, self.folder / "root")
        self.assert_works(self.folder / "root/usr")
