"""Runs the `console` blocks of the manual. With UPDATE_DOCS=1 it writes their output anew."""

import os
import re
import subprocess
from pathlib import Path

from support import PROGRAM, ROOT, CommandTest


class Docs(CommandTest):
    def transcript(self, block):
        text = ""
        for command in re.findall(r"^\$ (.*)$", block, re.M):
            done = subprocess.run(
                ["bash", "-c", command.replace("scripts/run ", "dejaboard ")],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=self.environment,
                encoding="utf-8",
            )
            text += f"$ {command}\n" + "".join(line + "\n" for line in done.stdout.rstrip().splitlines())
        return text

    def test_every_example_prints_what_the_manual_shows(self):
        for name in ("examples", "docs"):
            (self.folder / name).symlink_to(ROOT / name)
        self.environment["PATH"] = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        blocks = 0
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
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
