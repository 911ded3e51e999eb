"""Runs the built program as a user would, on a library of the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DEJABOARD", str(ROOT / "build/release/dejaboard"))
CLASSICS = ROOT / "examples/classics.pgn"
SHARED = ROOT.parent / "shared/data"
SMOTHERED = "?kr?????/?p?N????/????????/????????/????????/????????/????????/????????"

THREADS = (
    ["--threads", os.environ["DEJABOARD_TEST_THREADS"]] if "DEJABOARD_TEST_THREADS" in os.environ else []
)
HAS_APP = not os.environ.get("DEJABOARD_WITHOUT_APP")

needs_shared_data = (
    unittest.skip("the checks on ../shared/data are left to the release build")
    if os.environ.get("DEJABOARD_SANITIZED")
    else unittest.skipUnless(SHARED.is_dir(), "there is no ../shared/data")
)


class CommandTest(unittest.TestCase):
    maxDiff = 2000
    program = PROGRAM
    wrapper = ()

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.library = self.folder / "library"
        self.environment = {
            **{name: value for name, value in os.environ.items() if "proxy" not in name.lower()},
            "DEJABOARD_LIBRARY": str(self.library),
            # No test may reach the real sites, even by mistake.
            "DEJABOARD_CHESSCOM_URL": "unset://",
            "DEJABOARD_LICHESS_URL": "unset://",
            "LICHESS_TOKEN": "",
        }

    def run_program(self, *words, status=0, stdin=b""):
        done = subprocess.run(
            [*self.wrapper, self.program, *THREADS, *map(str, words)],
            input=stdin,
            capture_output=True,
            env=self.environment,
            cwd=ROOT,
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        self.assertIn(
            done.returncode,
            (0, 1) if status is None else status if isinstance(status, tuple) else (status,),
            done.stderr,
        )
        return done

    def output(self, *words, **options):
        return self.run_program(*words, **options).stdout

    def objects(self, *words, **options):
        return [json.loads(line) for line in self.output(*words, **options).split("\n") if line]

    def error(self, *words, **options):
        return self.run_program(*words, status=2, **options).stderr

    def games(self, *words):
        return self.objects("export", "--format", "json", *words)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
