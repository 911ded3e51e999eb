"""Past each stated limit the answer is a clear one, within 1 GB of address space."""

import gzip
import os
import subprocess
import unittest

from support import CommandTest

GAME = b'[White "Ann"]\n\n1. e4 e5 *\n\n'


def bomb(piece, megabytes):
    return gzip.compress(piece * (1_000_000 // len(piece))) * megabytes


@unittest.skipIf(os.environ.get("DEJABOARD_SANITIZED"), "the sanitizers reserve terabytes of address space")
class Limits(CommandTest):
    def setUp(self):
        super().setUp()
        self.wrapper = ["prlimit", f"--as={1 << 30}"]

    def imported(self, content):
        done = self.run_program("import", self.write("games", content), "--threads", 2, status=(0, 2))
        return done.stdout + done.stderr

    def test_a_game_that_is_too_large_costs_only_itself(self):
        said = self.imported(gzip.compress(b"1. e4 {") + bomb(b"x", 40) + gzip.compress(b"} *\n\n" + GAME))
        self.assertEqual(said.count("more than 8 MB"), 1)
        self.assertIn("Added 1 game to games; 1 skipped", said)
        said = self.imported(b'[White "Bo"]\n\n' + b"1... e5 2. Nf3\n" * 700_000 + b"*\n\n1. e5 *")
        self.assertIn("games:700005: 1.e5 is illegal", said)
        self.assertIn("1 of them only up to an unreadable move; 1 skipped", said)

    def test_many_games_just_within_the_limit_come_back_whole(self):
        games = (
            gzip.compress(b'[Round "%d"]\n\n1. e4 {' % n) + bomb(b"x", 7) + gzip.compress(b"} e5 *\n\n")
            for n in range(160)
        )
        self.assertEqual(self.imported(b"".join(games)), "Added 160 games to games.\n")
        exported = subprocess.run(
            [
                "bash",
                "-o",
                "pipefail",
                "-c",
                '"$@" export --threads 2 | wc -c',
                "-",
                *self.wrapper,
                self.program,
            ],
            env=self.environment,
            stdout=subprocess.PIPE,
            check=True,
        )
        self.assertGreater(int(exported.stdout), 160 * 7_000_000)

    def test_a_game_can_be_all_tags(self):
        for tags in (b'[FEN ""]\n' * 700_000, b'[a "b"c"] ' * 700_000, b" " * 3_000_000 + b"[%a] " * 700_000):
            self.assertIn("Added", self.imported(b'[White "Ann"] ' + tags + b"\n1. e4 *"))
            self.assertIn("1. e4 *", self.output("export"))
            self.run_program("remove", "games")

    def test_a_game_that_is_too_long_keeps_its_start(self):
        self.assertIn("longer than 20,000", self.imported(b"1. " + b"Nf3 Nf6 Ng1 Ng8 " * 6000 + b"*"))
        self.assertEqual(self.games()[0]["plies"], 20_000)

    def test_variations_can_be_as_deep_as_a_game_has_room_for(self):
        self.imported(b"1. e4 " + b"( 1. d4 " * 500_000 + b")" * 500_000 + b" e5 *")
        self.assertEqual(self.output("export").count("("), 500_000)

    def test_deep_json_is_refused(self):
        self.assertIn(
            "no game", self.imported(b'{"games":[{"url":' + b"[" * 2_000_000 + b"]" * 2_000_000 + b"}]}")
        )
        self.assertIn(
            "deep", self.error("mosaic", self.write("deep.json", "[" * 2_000_000 + "]" * 2_000_000))
        )

    def test_patterns_have_a_most_terms(self):
        self.assertIn("256 terms", self.error("find", "R@7 " * 257))
        self.assertIn("up to 16", self.error("find", "", *["--then=Ke1"] * 17))
        self.assertIn("25,000 zones", self.error("find", "R@a1:a2 " * 200, "--shift", "--flip", "--mirror"))
        self.assertIn("too long", self.error("convert", "--to", "fen", stdin=b"8" * 1_000_000))

    def test_mosaic_files_have_a_size(self):
        self.assertIn("up to 256 MB", self.error("mosaic", self.write("lines.gz", bomb(b"\n", 2000))))
        tiles = self.write("tiles.gz", bomb(b"8/8/8/8/1/G/-1\n", 100))
        self.assertIn("up to 2,000,000 submissions", self.error("mosaic", tiles))
        self.assertIn("1,000,000 places", self.error("mosaic", tiles, "--size", "9999x9999"))
        self.assertIn("a row can have", self.error("mosaic", self.write("row.gz", bomb(b"x,", 100))))
