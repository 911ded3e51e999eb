import base64
import csv
import struct
import zlib

from serving import ServerTest
from support import CLASSICS, SHARED, needs_shared_data

OPERA_MATE = "1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5"


def grey_png(width, height, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


BLANK = grey_png(200, 200, bytes(201 * 200))


class Scanning(ServerTest):
    def draw(self, *boards, side="white"):
        path = self.folder / "picture.png"
        self.run_program("convert", "-o", path, "--side", side, stdin="\n".join(boards).encode())
        return path

    def test_each_board_is_a_line_with_rank_8_first(self):
        boards = [OPERA_MATE, "8/8/2k5/8/8/5K2/4P3/8"]
        path = self.draw(*boards, side="black")
        read = self.objects("scan", path, "--format", "json")
        self.assertEqual(
            [(each["fen"], each["bottom"]) for each in read], [(each, "black") for each in boards]
        )
        self.assertEqual(self.output("scan", "-", "--format", "fen", stdin=path.read_bytes()).split(), boards)
        self.assertIn("Board 2 of 2", self.output("scan", path))

    def test_a_search_finds_the_game_or_else_the_nearest(self):
        self.run_program("import", CLASSICS)
        opening = "rn1qkbnr/ppp2ppp/3p4/4p3/3PP1b1/5N2/PPP2PPP/RNBQKB1R"
        path = self.draw(opening.replace("5N2", "5B2"), OPERA_MATE)
        expected = self.objects("find", OPERA_MATE, "--format=json")
        self.assertEqual(
            self.objects("find", "--picture", path, "--picture-board=2", "--format=json"), expected
        )

        nearest = self.objects("find", "--picture", path, "--format=json")[0]
        self.assertEqual((nearest["id"], nearest["fen"].split()[0]), (expected[0]["id"], opening))
        self.assertEqual([each["square"] for each in nearest["differences"]], ["f3"])
        self.assertEqual(self.output("find", "--picture", path, "--count", status=1), "0\n")
        done = self.run_program("find", "--picture", path)
        self.assertIn("first of the picture's 2 boards", done.stderr)
        self.assertIn("These come nearest", done.stdout)

        self.assertIn("only 2 boards", self.error("find", "--picture", path, "--picture-board=3"))
        self.assertRegex(self.error("find", "--picture", path, "gmes.pgn"), "gmes.pgn: .*[Nn]o such file")

    def test_many_hits_can_be_narrowed_after_a_picture_or_moves_in_words(self):
        self.run_program("import", CLASSICS)
        after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"
        expected = self.objects("find", after_e4, "--summary", "--format=json")[0]["questions"]
        self.assertTrue(expected)
        for words in (["find", "--picture", self.draw(after_e4)], ["ask", after_e4]):
            questions = self.objects(*words, "--summary", "--format=json")[0]["questions"]
            self.assertEqual(questions[0]["answers"][0]["options"], expected[0]["answers"][0]["options"])
            self.assertIn(expected[0]["text"], self.output(*words, "--summary"))

    def test_bad_pictures_are_named_with_their_cause(self):
        done = self.run_program("scan", self.write("blank.png", BLANK), status=1)
        self.assertRegex(done.stderr, "blank.png: no board was found")
        self.assertIn("--picture: no board", self.error("find", "--picture", self.folder / "blank.png"))
        for content, cause in [
            (b"", "is empty"),
            (b"GIF89a", "not a PNG, JPEG or WebP"),
            (BLANK[:60], "PNG picture cannot be read"),
            (b"\xff\xd8\xff\xd9", "JPEG picture cannot be read"),
            (grey_png(100_000, 100_000, b""), "64 megapixels"),
            (BLANK + bytes(32_000_000), "32 MB"),
        ]:
            self.assertRegex(self.error("scan", self.write("bad.png", content)), "bad.png: .*" + cause)
        self.assertIn("missing.png", self.error("find", "--picture", self.folder / "missing.png"))
        for corners, cause in [
            ("1,2,3", "eight numbers"),
            ("0,0,9,9,9,0,0,9", "without crossing"),
            ("0,0,900,0,900,900,0,900", "200 by 200"),
        ]:
            self.assertIn(cause, self.error("scan", self.folder / "blank.png", "--corners", corners))

    def test_the_server_reads_what_is_sent_and_never_a_path(self):
        self.run_program("import", CLASSICS)
        path = self.draw(OPERA_MATE)
        self.start()
        self.assertEqual(
            self.call("POST", "scan", path.read_bytes())["boards"], self.objects("scan", path, "--json")
        )
        self.assertEqual(self.call("POST", "scan", BLANK, 422)["code"], "no_board")
        self.assertEqual(self.call("POST", "scan?width=3&height=3", bytes(8), 400)["field"], "width")

        picture = base64.b64encode(path.read_bytes() + bytes(400_000)).decode()
        answer = self.call("POST", "search", {"picture": "data:image/png;base64," + picture})
        self.assertEqual((answer["total"], answer["understood"]["board"]["fen"]), (1, OPERA_MATE))
        self.assertEqual(self.call("POST", "search", answer["understood"]["request"])["hits"], answer["hits"])
        self.assertIn(
            "give no other",
            self.call("POST", "search", {"pattern": "Ke1", "picture": picture}, 400)["message"],
        )
        self.assertIn("base64", self.call("POST", "search", {"picture": str(path)}, 400)["message"])

    @needs_shared_data
    def test_most_real_pictures_are_read_wholly(self):
        with (SHARED / "pictures/truth.tsv").open(newline="") as file:
            truth = list(csv.DictReader(file, delimiter="\t"))
        for group, share in {"screen": 0.9, "book": 0.7, "photo": 0.3}.items():
            rows = [row for row in truth if row["group"] == group]
            wrong = []
            for row in rows:
                boards = self.objects("scan", SHARED / "pictures" / row["file"], "--json", status=None)
                if [(each["fen"], each["bottom"]) for each in boards[:1]] != [(row["fen"], row["bottom"])]:
                    wrong.append(row["file"])
            self.assertLessEqual(len(wrong), (1 - share) * len(rows), wrong)
