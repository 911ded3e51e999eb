import random
import struct
import zlib
from xml.etree import ElementTree

from support import CLASSICS, CommandTest

LEFEN = "pkpNbKPq/B6Q/k6b/p2PP2r/N2PP2P/b6q/K6B/pbNPKBnR/r/fc15"
LEON = "pkpNbKPq/qQbrPqBR/pbNPKBnR/pBkpNbKp/P/r/fc15"
BOARD = LEFEN.rsplit("/", 2)[0]
SVG = "{http://www.w3.org/2000/svg}"


def png_size(path):
    data = path.read_bytes()
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", data[16:24])


class Convert(CommandTest):
    def convert(self, board, form, *words):
        return self.output("convert", board, "--to", form, *words).rstrip("\n")

    def test_a_tile_goes_between_all_notations(self):
        self.assertEqual(self.convert(LEFEN, "leon"), LEON)
        self.assertEqual(self.convert(LEON, "lefen"), LEFEN)
        self.assertEqual(self.convert(LEON, "fen"), BOARD)
        for form in ("fen", "ppn", "pieces"):
            self.assertEqual(
                self.convert(self.convert(LEON, form), "leon", "--fill", "r", "--qr", "fc15"), LEON
            )

    def test_fields_are_written_in_full_and_default_with_a_note(self):
        self.assertEqual(self.convert("8/8/8/8/1/g/A5", "lefen"), "8/8/8/8/8/8/8/8/g/00a5")
        self.assertEqual(
            self.convert("8/8/8/8/1/g/0", "leon", "--qr", "-1", "--fill", "darkRed"), "8/8/8/8/1/r/-1"
        )
        done = self.run_program("convert", BOARD, "--to", "lefen")
        self.assertEqual(done.stdout, BOARD + "/G/-1\n")
        self.assertIn("--fill", done.stderr)

    def test_a_full_fen_keeps_its_fields(self):
        fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
        self.assertEqual(self.convert("1.e4 c5 2.Nf3", "fen"), fen)
        self.assertEqual(self.convert(fen, "fen"), fen)
        self.assertEqual(self.convert('[Event "Pasted"] 1. e4 c5 2. Nf3 *', "fen"), fen)

    def test_random_patterns_survive_a_piece_list(self):
        chance = random.Random(5)
        symbols = [*"????--KQRBNPkqrbnp0Oo", "[QR]", "[^Pp]", "[N-]"]
        patterns = "".join(
            "/".join("".join(chance.choices(symbols, k=8)) for _ in range(8)) + "\n" for _ in range(200)
        )
        lists = self.output("convert", "--to", "pieces", stdin=patterns.encode())
        self.assertEqual(self.output("convert", "--to", "ppn", stdin=lists.encode()), patterns)

    def test_unknown_and_empty_squares_change_places_only_on_request(self):
        self.assertEqual(self.convert("Ke1 ke8", "fen", "--rest-empty"), "4k3/8/8/8/8/8/8/4K3")
        self.assertEqual(self.convert("4k3/8/8/8/8/8/8/4K3", "pieces", "--pieces-only"), "Ke1 ke8")

    def test_what_would_be_lost_is_rejected_by_name(self):
        for board, form, named in [
            ("8/1n6/8/8/8/8/8/8", "leon", "b7 has a black knight"),
            ("8/8/8/3P4/3PP3/8/8/8", "leon", "e5 has nothing"),
            ("Ke1", "fen", "a8 is unknown"),
            ("[QR]-------" + "/--------" * 7, "lefen", "a8 is uncertain"),
            ("Ke1 R@7", "ppn", "R@7"),
            (LEON.replace("/qQbr", "/KQbr"), "lefen", "corner h8"),
            (LEON.replace("/pbNPKBnR", "/pbNPKBn"), "fen", "bottom row"),
            (LEON.replace("/P/", "/PP/"), "fen", "centre"),
            (LEFEN.replace("k6b", "k5b"), "leon", "rank 6"),
            (LEFEN.replace("/r/", "/x/"), "leon", "fill 'x'"),
            (LEFEN + "5", "leon", "qr field"),
            (BOARD + "/G", "fen", "qr field"),
            (BOARD + "[Qp] w - - 0 1", "fen", "in hand"),
            ("8/8/8/8/8/8/8", "leon", "8 ranks"),
            (LEON, "gif", "choose from"),
        ]:
            with self.subTest(board):
                self.assertIn(named, self.error("convert", board, "--to", form))

    def test_a_stream_goes_on_past_a_bad_line(self):
        text = f"\ufeff{LEFEN}\r\n\r\nnonsense\r\n  {LEON}"
        for encoding in ("utf-8", "utf-16-le"):
            done = self.run_program("convert", "--to", "leon", stdin=text.encode(encoding), status=2)
            self.assertEqual(done.stdout, f"{LEON}\n{LEON}\n")
            self.assertIn("line 3", done.stderr)

    def test_an_error_leaves_the_output_file_alone(self):
        kept = self.write("kept.txt", "precious")
        self.error("convert", "Ke1", "--to", "fen", "-o", kept)
        self.assertEqual(kept.read_text(), "precious")

    def test_tiles_are_patterns(self):
        games = self.write("tile.pgn", '[FEN "4k3/8/8/3NN3/3NN3/8/8/4K3 w - - 0 1"]\n\n1. Kd1 *')
        for tile in ("4k3/8/8/3NN3/3NN3/8/8/3K4/G/-1", "4k3/8/3K4/8/N/r/fc15"):
            self.assertEqual(self.objects("find", tile, games, "--format", "json")[0]["ply"], 1)


class Pictures(CommandTest):
    def figures(self, *words):
        root = ElementTree.fromstring(self.output(*words))
        defined = {"#" + group.get("id") for group in root.iter(SVG + "g")}
        used = {
            use.get("transform"): use.get("{http://www.w3.org/1999/xlink}href")
            for use in root.iter(SVG + "use")
        }
        self.assertEqual(set(used.values()), defined)
        return used

    def test_pieces_stand_on_their_squares_from_either_side(self):
        words = ("convert", "Ka8 qh1", "--to", "svg")
        white, black = self.figures(*words), self.figures(*words, "--side", "black")
        self.assertEqual(white["translate(22 22) scale(1.06667)"], "#white-king")
        self.assertEqual(black["translate(22 22) scale(1.06667)"], "#black-queen")

    def test_every_symbol_fill_and_cell_looks_different(self):
        boards = [symbol + "e4 Ka1" for symbol in [*"?-Oo0Qq", "[QR]", "[^QR]", "[QN]"]]
        boards += [f"8/8/8/8/1/{fields}" for fields in ("G/-1", "g/-1", "R/-1", "r/-1", "r/0001", "r/1000")]
        pictures = set()
        for board in boards:
            self.run_program("convert", board, "-o", self.folder / "board.png")
            pictures.add(zlib.crc32((self.folder / "board.png").read_bytes()))
        self.assertEqual(len(pictures), len(boards))

    def test_a_stream_is_drawn_side_by_side(self):
        self.run_program("convert", "-o", self.folder / "two.png", stdin=f"{LEON}\nNf7\n".encode())
        self.assertEqual(png_size(self.folder / "two.png"), (1744, 856))

    def test_text_shows_the_cells_as_the_notation_orders_them(self):
        text = self.output("convert", "8/8/8/8/1/G/fed0", "--to", "text")
        self.assertEqual(
            [line[6:] for line in text.splitlines()[-4:]], ["........", "##......", "..##....", "########"]
        )

    def test_show_draws_a_position_of_a_game(self):
        self.run_program("import", CLASSICS)
        game = self.games()[0]["id"]
        self.assertEqual(len(self.figures("show", game, "--ply", 0, "--format", "svg")), 32)
        self.run_program("show", game, "-o", self.folder / "end.png")
        self.assertEqual(png_size(self.folder / "end.png"), (856, 856))
