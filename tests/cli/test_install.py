import bz2
import os
import subprocess
import unittest
from pathlib import Path

import serving
from support import CLASSICS, PROGRAM, SMOTHERED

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
        self.assertEqual(self.call("GET", "board.png?board=Nf7")[1:4], b"PNG")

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

    def test_the_example_program_builds_against_the_installed_copy_and_ignores_the_environment(self):
        prefix, build = self.folder / "prefix", self.folder / "build"
        shell("cmake", "--install", BUILD, "--prefix", prefix)
        example = prefix / "share/doc/dejaboard/docs/example"
        shell("cmake", "-S", example, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        shell("cmake", "--build", build)
        # bzip2 needs the module, which must be found beside the installed engine.
        games = self.write("games.pgn.bz2", bz2.compress(CLASSICS.read_bytes()))
        hostile = {"DEJABOARD_KERNEL": "none", "DEJABOARD_LIBRARY": "/nowhere", "TMPDIR": "/nowhere"}
        self.assertEqual(
            shell(build / "find_games", self.library, games, "nd2 Kb1 Rc1 Pb2", env=hostile),
            "Added 16 games.\nMorphy, Paul - Schrüfer, after 24.Nd7#\n",
        )
        (engine,) = prefix.glob("lib*/**/libdejaboard.so")
        self.assertNotRegex(
            shell("nm", "--dynamic", "--undefined-only", engine), "getenv|temp_directory_path"
        )
        self.assertNotRegex(
            shell("nm", "--dynamic", "--demangle", "--defined-only", engine), r"(?m) T dejaboard::engine::"
        )

    @unittest.skipUnless(Path("/etc/debian_version").exists(), "a .deb is made only where dpkg is")
    def test_the_package_works_and_names_the_libraries_that_its_module_needs(self):
        shell("cpack", "-B", self.folder, cwd=BUILD)
        (package,) = self.folder.glob("*.deb")
        depends = shell("dpkg-deb", "--field", package, "Depends")
        for library in (
            "libtbb",
            "libzxing",
            "libcurl4",
            "libarchive13",
            "libcairo2",
            "libpangocairo-1.0-0",
            "libicu",
            "libuchardet0",
            "libmicrohttpd12",
        ):
            self.assertIn(library, depends)
        shell("dpkg-deb", "--extract", package, self.folder / "root")
        self.assert_works(self.folder / "root/usr")
