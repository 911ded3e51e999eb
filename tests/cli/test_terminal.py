"""What reaches a terminal, and what the shells offer at one."""

import os
import pty
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import CLASSICS, PROGRAM, CommandTest

NAME = "A\x1b]0;x\x07\x9b2J\x7f\u202eB"


class AtATerminal(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment.update(
            PATH=f"{Path(PROGRAM).parent}:{os.environ['PATH']}", NO_COLOR="1", HOME=str(self.folder)
        )

    def screen(self, *words, typed=b""):
        ours, theirs = pty.openpty()
        shown = b""
        with subprocess.Popen(
            ["timeout", "--foreground", "--signal=KILL", "120", *words],
            start_new_session=True,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=self.environment,
            cwd=self.folder,
        ):
            os.close(theirs)
            try:
                while piece := os.read(ours, 65536):
                    shown += piece
                    if b"ready>" in shown:
                        os.write(ours, typed)
                        typed = b""
            except OSError:
                pass  # the other end has closed
        os.close(ours)
        return shown.decode()


class ControlCharacters(AtATerminal):
    def test_no_command_passes_them_to_a_terminal_and_an_export_keeps_them(self):
        games = self.write(
            NAME + ".pgn", f'[White "{NAME}"]\n[Event "{NAME}"]\n\n1. e4 {{{NAME}}} e5 2. Ke3 *'
        )
        self.run_program("import", games)
        (game,) = self.games()
        self.assertEqual(game["white"], NAME)
        self.assertIn(NAME, self.output("export"))
        for words in [
            ["import", games],
            ["list"],
            ["export"],
            ["export", "--salvage"],
            ["export", "--format=json"],
            ["find", NAME],
            ["remove", NAME],
            *(["find", "Pe4", "--format", form] for form in ("text", "json", "pgn", "csv")),
            *(["show", game["id"], "--format", form] for form in ("text", "json", "pgn")),
        ]:
            shown = self.screen(PROGRAM, *words).replace("\r\x1b[K", "")
            self.assertIn("]0;x", shown, words)
            self.assertEqual(re.findall("[\x07\x1b\x7f\x9b\u202e]", shown), [], words)


class Completions(AtATerminal):
    CASES = {
        "mos": "mosaic",
        "find --min": "--min-elo",
        "find --no-b": "--no-boards",
        "find Ke1 --motif greek": "greek-gift",
        "--threads 1 export --format j": "json",
        "import ga": "games.pgn",
        "remove my": "my $(club)",
        "find --in my": "my $(club)",
    }

    def setUp(self):
        super().setUp()
        self.write("games.pgn", "")
        self.run_program("import", CLASSICS, "--as", "my $(club)")

    def assert_tab_completes(self, *shell):
        """The completed line goes to printf, which shows what the program would have been given."""
        keys = "".join(f"dejaboard {line}\t\x01printf '<%s>' \n" for line in self.CASES) + "exit\n"
        given = re.findall(r"<dejaboard>(?:<[^<>]*>)*<([^<>]*)>", self.screen(*shell, typed=keys.encode()))
        self.assertEqual(given, list(self.CASES.values()))

    def test_bash(self):
        start = self.write("start", self.output("generate", "bash") + "PS1='ready>'\n")
        self.assert_tab_completes("bash", "--noprofile", "--rcfile", start, "-i")

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        self.write("functions/_dejaboard", self.output("generate", "zsh"))
        self.write(
            ".zshrc", "fpath=(~/functions $fpath); autoload compinit; compinit -u; bindkey -e; PS1='ready>'"
        )
        self.environment["ZDOTDIR"] = str(self.folder)
        self.assert_tab_completes("zsh", "--no-globalrcs", "-i")

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish(self):
        script = self.write("script.fish", self.output("generate", "fish"))
        for line, expected in self.CASES.items():
            shown = self.screen(
                "fish", "--no-config", "-c", f"source {script}; complete -C 'dejaboard {line}'"
            )
            self.assertEqual([each.split("\t")[0] for each in shown.splitlines()], [expected], line)
