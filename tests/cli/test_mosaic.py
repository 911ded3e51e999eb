import csv
import gzip
import io
import json
import random
import subprocess
import sys
from dataclasses import replace

from support import ROOT, SHARED, CommandTest, needs_shared_data

sys.path.insert(0, str(ROOT / "bench"))
from puzzle import FILLS, Tile, make_puzzle, score, squares_of, submissions, table, turned


def with_square(tile, at, piece):
    return replace(tile, squares=tile.squares[:at] + piece + tile.squares[at + 1 :])


def other_than(piece):
    return "N" if piece != "N" else "n"


def community_json(entries, extras=None):
    def entry(number, tile):
        cells = [None if piece == "." else piece.upper() + "bw"[piece.isupper()] for piece in tile.squares]
        symbols = [cells[at : at + 8] for at in range(0, 64, 8)]
        return {
            "sequence": tile.frequency,
            "symbols": symbols,
            "fill": FILLS[tile.fill],
            **(extras or {}).get(number, {}),
        }

    return json.dumps({f"s{number}": entry(number, tile) for number, tile in enumerate(entries)})


class MosaicTest(CommandTest):
    def solve(self, text, *words):
        return self.objects("mosaic", self.write("tiles", text), "--json", *words)[0]

    def by_place(self, result):
        return {(tile["row"], tile["column"]): tile for tile in result["tiles"]}


class Assembling(MosaicTest):
    def setUp(self):
        super().setUp()
        self.tiles = make_puzzle(6, 5, random.Random(1))

    def without(self, *places):
        return [tile for place, tile in self.tiles.items() if place not in places]

    def assert_whole(self, result):
        self.assertEqual(
            {place: (tile["lefen"], tile["frequency"]) for place, tile in self.by_place(result).items()},
            {place: (tile.lefen(), tile.frequency) for place, tile in self.tiles.items()},
        )

    def test_clean_tiles_need_no_repair_and_show_their_own_size(self):
        result = self.solve(table(self.without()))
        self.assert_whole(result)
        self.assertEqual(
            (result["columns"], result["rows"], result["holes"], result["missing"]), (6, 5, [], [])
        )
        self.assertFalse(any(tile["repaired"] or tile["qr_known"] for tile in result["tiles"]))

    def test_any_shape_of_grid(self):
        for columns, rows in [(1, 1), (2, 1), (1, 12), (2, 2), (30, 2)]:
            self.tiles = make_puzzle(columns, rows, random.Random(2))
            lines = "".join(f"{tile.frequency}\t{tile.lefen()}\n" for tile in self.without())
            self.assert_whole(self.solve(lines, "--size", f"{columns}x{rows}"))

    def test_a_wrong_size_is_rejected(self):
        path = self.write("tiles.tsv", table(self.without()))
        self.assertIn("6 columns and 5 rows", self.error("mosaic", path, "--size", "5x6"))
        self.assertIn("COLUMNSxROWS", self.error("mosaic", path, "--size", "6"))
        self.assertIn("up to", self.error("mosaic", path, "--size", "99999x99999"))

    def test_a_hole_is_the_pattern_of_its_tile(self):
        result = self.solve(table(self.without((0, 0), (2, 3))))
        self.assertEqual([(hole["row"], hole["column"]) for hole in result["holes"]], [(0, 0), (2, 3)])
        self.assertEqual(score(result, self.tiles).right_rings, 30)
        self.assertEqual(result["missing"], sorted(self.tiles[place].frequency for place in [(0, 0), (2, 3)]))

    def test_the_other_side_of_a_seam_corrects_a_typo(self):
        true = self.tiles[2, 2]
        slip = with_square(true, 23, other_than(true.squares[23]))
        result = self.solve(table([*self.without((2, 2)), slip, self.tiles[2, 3]]))
        self.assert_whole(result)
        repaired = [tile for tile in result["tiles"] if tile["repaired"]]
        self.assertEqual([(tile["row"], tile["column"]) for tile in repaired], [(2, 2)])
        self.assertIn("h6", repaired[0]["repairs"][0])

    def test_an_even_vote_is_flagged(self):
        slip = with_square(self.tiles[2, 2], 23, other_than(self.tiles[2, 2].squares[23]))
        tiles = self.by_place(self.solve(table([*self.without((2, 2)), slip])))
        self.assertEqual((tiles[2, 2]["doubtful"], tiles[2, 3]["doubtful"]), (["h6"], ["a6"]))

    def test_turned_boards_and_wrong_frequencies_find_their_tiles(self):
        sideways = replace(self.tiles[1, 1], squares=turned(self.tiles[1, 1].squares))
        mislabelled = replace(self.tiles[3, 3], frequency=777)
        result = self.solve(table([*self.without((1, 1)), sideways, mislabelled, self.tiles[3, 3]]))
        self.assert_whole(result)
        self.assertEqual(self.by_place(result)[1, 1]["repairs"], ["it was entered turned"])
        self.assertEqual(len(self.by_place(result)[3, 3]["submissions"]), 3)
        self.assertEqual(result["unused"], [777])

    def test_verification_outweighs_numbers(self):
        true = self.tiles[2, 2]
        wrong = replace(true, fill="G" if true.fill != "G" else "g")
        for vouching in ({"communityVerified": 12}, {"aion": "confirmed"}, {"verified": 6.5}):
            self.assert_whole(
                self.solve(community_json([true, wrong, wrong, *self.without((2, 2))], {0: vouching}))
            )
        doubted = {number: {"communityVerified": -4} for number in (1, 2)}
        self.assert_whole(self.solve(community_json([true, wrong, wrong, *self.without((2, 2))], doubted)))

    def test_json_cells_are_black_for_one(self):
        cells = [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 1, 1]]
        extras = {
            0: {"hasQR": True, "qrData": cells},
            1: {"hasQR": False, "qrData": cells},
            2: {"hasQR": True},
        }
        tiles = self.solve(community_json(self.without(), extras))["tiles"]
        self.assertEqual(
            [(tile["lefen"].split("/")[-1], tile["qr_known"]) for tile in tiles[:3]],
            [("fed0", True), ("-1", True), ("-1", False)],
        )

    def test_a_join_that_rests_on_one_edge_is_marked(self):
        tiles = self.by_place(self.solve(table(self.without((1, 2), (2, 1), (3, 2))), "--size", "6x5"))
        marked = {place: tile["one_edge"] for place, tile in tiles.items() if tile["one_edge"]}
        self.assertEqual(marked[2, 2], ["right"])
        self.assertEqual(marked[2, 3], ["left"])
        self.assertNotIn((3, 4), marked)

    def test_a_tied_centre_goes_to_the_submission_with_the_better_ring(self):
        true = self.tiles[2, 2]
        for centre in "KQbp":
            sloppy = with_square(true, 23, other_than(true.squares[23]))
            for at in (27, 28, 35, 36):
                sloppy = with_square(sloppy, at, centre if centre != true.squares[27] else "n")
            result = self.solve(table([sloppy, *self.without()]))
            self.assert_whole(result)
            self.assertIn("d4", self.by_place(result)[2, 2]["doubtful"])

    def test_tiles_away_from_the_border_form_islands(self):
        places = [(1, 1), (1, 2), (2, 1), (3, 3), (3, 4)]
        result = self.solve(table([self.tiles[place] for place in places]), "--size", "6x5")
        self.assertEqual(result["tiles"], [])
        self.assertEqual(
            [
                [(tile["row"], tile["column"], tile["lefen"]) for tile in island]
                for island in result["islands"]
            ],
            [
                [(row - 1, column - 1, self.tiles[row, column].lefen()) for row, column in places[:3]],
                [(0, column - 3, self.tiles[row, column].lefen()) for row, column in places[3:]],
            ],
        )

    def test_a_corner_cut_out_is_not_given_a_border(self):
        corner = [tile for (row, column), tile in self.tiles.items() if row < 3 and column < 3]
        result = self.solve(table(corner), "--size", "3x3")
        self.assertEqual([tile["lefen"] for tile in result["islands"][0]], [tile.lefen() for tile in corner])

    def test_a_pattern_of_fills_is_learned(self):
        self.tiles = make_puzzle(12, 12, random.Random(3))
        for (row, column), tile in self.tiles.items():
            tile.fill = "GgR"[(row + 2 * column) % 3]
        result = self.solve(table([*self.without((4, 4)), replace(self.tiles[4, 4], fill="r")]))
        self.assert_whole(result)
        self.assertTrue(self.by_place(result)[4, 4]["repaired"])

    def test_a_noisy_puzzle_comes_out_the_same_in_any_order(self):
        chance = random.Random(4)
        tiles = make_puzzle(40, 30, chance)
        header, *rows = table(submissions(tiles, chance)).splitlines(keepends=True)
        result = self.solve("".join([header, *rows]))
        self.assertGreaterEqual(score(result, tiles).right_rings, 0.99 * len(tiles))
        self.assertEqual(score(result, tiles).misplaced, 0)
        chance.shuffle(rows)
        self.assertEqual(self.solve("".join([header, *rows])), result)

    def test_the_folder_has_the_layout_and_the_pictures(self):
        blank = replace(self.tiles[0, 0], squares="." * 64)
        path = self.write("tiles.tsv", table([*self.without((0, 1)), blank]))
        self.run_program("mosaic", path, "--out", self.folder / "out")
        whole, _middle, *rest = json.loads((self.folder / "out/layout.json").read_text())
        self.assertEqual((whole[0], len(whole), rest), (["s0", None, "s1", "s2", "s3", "s4"], 5, [[["s29"]]]))
        self.assertIn("row 0, column 1: RRRRRRRR/", (self.folder / "out/report.txt").read_text())
        self.assertEqual((self.folder / "out/mosaic.png").read_bytes()[1:4], b"PNG")


class Reading(MosaicTest):
    def setUp(self):
        super().setUp()
        self.entries = list(make_puzzle(4, 3, random.Random(6)).values())
        self.clean = self.solve(table(self.entries))

    def test_a_table_as_spreadsheets_save_it(self):
        rows = [line.split("\t")[::-1] for line in table(self.entries).splitlines()]
        for separator, quoting, encoding in [
            (",", csv.QUOTE_MINIMAL, "utf-8-sig"),
            (";", csv.QUOTE_MINIMAL, "cp1252"),
            (";", csv.QUOTE_ALL, "utf-8"),
            ("\t", csv.QUOTE_ALL, "utf-16"),
        ]:
            text = io.StringIO()
            csv.writer(text, delimiter=separator, quoting=quoting).writerows([*rows, [""] * 4])
            self.assertEqual(self.solve(text.getvalue().encode(encoding)), self.clean)

    def test_several_files_of_any_kind_merge_by_id(self):
        paths = [
            self.write("first.gz", gzip.compress(table(self.entries[:8]).encode())),
            self.write("all.json", community_json(self.entries)),
        ]
        self.assertEqual(self.objects("mosaic", *paths, "--json")[0], self.clean)

    def test_bad_rows_are_named_and_skipped(self):
        path = self.write(
            "t.tsv", table(self.entries) + "x\t1\tKb,Xw" + "," * 62 + "\tnone\ny\tten\t\t\nz\t3\tKb\t\n"
        )
        done = self.run_program("mosaic", path, "--json")
        self.assertEqual(json.loads(done.stdout), self.clean)
        for named in (
            "t.tsv:14: b8 has 'Xw'",
            "t.tsv:15: the frequency 'ten'",
            "t.tsv:16: the board has 1 cell",
        ):
            self.assertIn(named, done.stderr)

    def test_a_file_without_submissions_in_a_folder_is_named(self):
        (self.folder / "all").mkdir()
        self.write("all/t.tsv", table(self.entries))
        self.write("all/empty.json", "{}")
        done = self.run_program("mosaic", self.folder / "all", "--json")
        self.assertEqual(json.loads(done.stdout), self.clean)
        self.assertIn("empty.json holds no submission", done.stderr)

    def test_an_unknown_fill_is_not_drawn_as_light_grey(self):
        pictures = []
        for fill in ("lightGray", "none"):
            extras = {number: {"fill": fill} for number in range(len(self.entries))}
            path = self.write("t.json", community_json(self.entries, extras))
            self.output("mosaic", path, "--out", self.folder / fill)
            pictures.append((self.folder / fill / "mosaic.png").read_bytes())
        self.assertNotEqual(*pictures)

    def test_a_file_without_submissions_is_an_error(self):
        self.assertIn("holds no submission", self.error("mosaic", self.write("notes.txt", "hello")))
        self.assertIn(
            "line 1, column 501",
            self.error("mosaic", self.write("truncated.json", community_json(self.entries)[:500])),
        )
        self.assertIn("absent.tsv", self.error("mosaic", self.folder / "absent.tsv"))


@needs_shared_data
class RealPuzzle(MosaicTest):
    def setUp(self):
        super().setUp()
        with open(SHARED / "mosaic/solution.tsv") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.lefens = {(int(row["row"]), int(row["column"])): row["lefen"] for row in rows}
        self.tiles = {place: Tile(0, squares_of(lefen), "") for place, lefen in self.lefens.items()}

    def test_every_tile_survives_leon(self):
        text = "".join(lefen + "\n" for lefen in self.lefens.values())
        leons = self.output("convert", "--to", "leon", stdin=text.encode())
        self.assertEqual(self.output("convert", "--to", "lefen", stdin=leons.encode()), text)

    def test_shuffled_tiles_give_the_grid_and_its_secrets(self):
        result = self.solve("\n".join(random.Random(7).sample(list(self.lefens.values()), 4096)))
        self.assertEqual({place: tile["lefen"] for place, tile in self.by_place(result).items()}, self.lefens)
        self.assertIn("aion-archives", result["qr"])
        self.assertTrue(result["answer"].startswith("Q5R1/1N2Q3/"))

    def test_raw_submissions_give_nearly_every_ring(self):
        result = self.objects("mosaic", SHARED / "mosaic/submissions.tsv.zst", "--json")[0]
        found = score(result, self.tiles)
        self.assertGreaterEqual(found.right_rings, 4092)
        self.assertGreaterEqual(found.placed, 4068)
        self.assertEqual(found.misplaced, 0)

        self.assertTrue(result["answer"].startswith("Q5R1/"))
        true = squares_of(self.solve("\n".join(self.lefens.values()))["answer"])
        wrong = {
            f"{'abcdefgh'[at % 8]}{8 - at // 8}"
            for at, piece in enumerate(squares_of(result["answer"]))
            if piece != true[at]
        }
        self.assertLessEqual(wrong, {each["square"] for each in result["unsure"]})
        self.assertIn(self.by_place(result)[24, 2]["frequency"], result["recheck"])

    def test_partial_files_misplace_at_most_one_tile_in_500(self):
        unpacked = subprocess.run(
            ["zstd", "-dc", SHARED / "mosaic/submissions.tsv.zst"], capture_output=True, text=True
        )
        header, *rows = unpacked.stdout.splitlines()
        for count, least_placed in ((4000, 2000), (4500, 6000), (6000, 10000)):
            samples = [random.Random(seed).sample(rows, count) for seed in range(5)]
            found = [
                score(self.solve("\n".join([header, *sample]), "--size", "64x64"), self.tiles)
                for sample in samples
            ]
            placed = sum(each.placed for each in found)
            self.assertGreaterEqual(placed, least_placed)
            self.assertLessEqual(500 * sum(each.misplaced for each in found), placed)
