"""Runs the examples of the manual. With UPDATE_DOCS=1 it writes the output in `console` blocks anew."""

import os
import re
import subprocess
from pathlib import Path

import serving
from support import CLASSICS, PROGRAM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(serving.ServerTest):
    def setUp(self):
        super().setUp()
        self.environment["PATH"] = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"

    def shell(self, command):
        return subprocess.run(
            ["bash", "-c", command.replace("scripts/run ", "dejaboard ")],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
        )

    def transcript(self, block):
        text = ""
        for command in re.findall(r"^\$ (.*)$", block, re.M):
            done = self.shell(command)
            text += f"$ {command}\n" + "".join(line + "\n" for line in done.stdout.rstrip().splitlines())
        return text

    def test_every_example_prints_what_the_manual_shows(self):
        for name in ("examples", "docs"):
            (self.folder / name).symlink_to(ROOT / name)
        blocks = 0
        for page in PAGES:
            self.environment["DEJABOARD_LIBRARY"] = str(self.folder / page.stem)
            written = page.read_text(encoding="utf-8")
            run, count = re.subn(
                r"(?s)(?<=```console\n).*?(?=```)", lambda block: self.transcript(block[0]), written
            )
            blocks += count
            if os.environ.get("UPDATE_DOCS"):
                page.write_text(run, encoding="utf-8")
            else:
                self.assertEqual(run, written, page.name)
        self.assertGreater(blocks, 10)

    def test_the_examples_that_show_no_output_succeed(self):
        for name in ("games.pgn", "club.pgn", "downloads/more.pgn"):
            self.write(name, CLASSICS.read_bytes())
        self.write("submissions.tsv", (ROOT / "docs/tiles.tsv").read_bytes())
        self.run_program("import", CLASSICS, "--as", "club")
        self.start()
        blocks = re.findall(
            r"(?s)```sh\n(.*?)```", "".join(page.read_text(encoding="utf-8") for page in PAGES)
        )
        # Bare `scripts/run` serves until it is stopped, and of the two sites only chess.com is faked here.
        commands = re.findall(r"(?m)^(?:dejaboard|scripts/run|curl) (?!.*lichess\.org)\w.*", "".join(blocks))
        self.assertGreater(len(commands), 12)
        for command in commands:
            command = command.replace("YOUR_NAME", "ann").replace(
                "localhost:8464", f"--fail 127.0.0.1:{self.port}"
            )
            done = self.shell(command)
            self.assertIn(
                done.returncode, (0, 1) if " find " in command else (0,), command + "\n" + done.stdout
            )
