import bz2
import gzip
import io
import json
import lzma
import struct
import subprocess
import tarfile
import zipfile

from support import CLASSICS, CommandTest

TEXT = CLASSICS.read_text(encoding="utf-8")
DATA = TEXT.encode()


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def pzstd(data):
    """As the Lichess dumps are: frames that split games anywhere, each behind a skippable frame."""
    frames = [zstd(data[at : at + 3000]) for at in range(0, len(data), 3000)]
    return b"".join(struct.pack("<III", 0x184D2A50, 4, len(frame)) + frame for frame in frames)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def tarred(data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        entry = tarfile.TarInfo("games.pgn")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


class Files(CommandTest):
    def found_in(self, data):
        done = self.run_program("find", "", "-", "--format", "json", stdin=data)
        return done.stdout.splitlines(), done.stderr

    def test_a_folder_may_have_brackets_in_its_name(self):
        self.write("[2024,club]/a.pgn", DATA)
        self.wrapper = ["env", "--chdir", self.folder]
        self.assertEqual(self.output("import", "[2024,club]"), "Added 16 games to [2024,club].\n")

    def test_every_packing_and_encoding_is_told_by_content(self):
        half = DATA.index(b"[Event", len(DATA) // 2)
        forms = {
            "gzip members": gzip.compress(DATA[:999]) + gzip.compress(DATA[999:]) + b"\0" * 99,
            "bzip2": bz2.compress(DATA[:999]) + bz2.compress(DATA[999:]),
            "xz": lzma.compress(DATA),
            "pzstd": pzstd(DATA),
            "tar.gz": tarred(DATA),
            "zip": zipped(
                {
                    "a/1.pgn": DATA[:half],
                    "__MACOSX/._1.pgn": b"\1\2",
                    "2.zip": zipped({"x": zstd(DATA[half:])}),
                }
            ),
            "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
            "UTF-16 without a mark": TEXT.encode("utf-16-be"),
        }
        expected = self.found_in(DATA)
        self.assertEqual(len(expected[0]), 16)
        for name, data in forms.items():
            self.assertEqual(self.found_in(data), expected, name)

    def test_a_truncated_download_gives_its_complete_games_and_a_warning(self):
        whole = set(self.found_in(DATA)[0])
        for pack in [gzip.compress, pzstd, tarred, lambda data: zipped({"a.pgn": data})]:
            packed = pack(DATA)
            games, warnings = self.found_in(packed[: len(packed) * 3 // 4])
            self.assertIn("cut-off download", warnings)
            self.assertGreater(len(games), 8)
            self.assertLess(set(games), whole)
        self.assertIn("may be cut off", self.found_in(DATA[:-30])[1])

    def test_a_truncated_bzip2_or_xz_gives_all_but_the_last_64_kb_that_could_be_unpacked(self):
        data = b"".join(DATA.replace(b"[White ", b'[Round "%d"]\n[White ' % number) for number in range(200))
        for packed, unpacker in (
            (bz2.compress(data, 1), bz2.BZ2Decompressor),
            (lzma.compress(data), lzma.LZMADecompressor),
        ):
            truncated = packed[: len(packed) * 3 // 4]
            games, warnings = self.found_in(truncated)
            self.assertIn("cut-off download", warnings)
            at_least = unpacker().decompress(truncated)[: -(64 << 10)].count(b"[Event ") - 1
            self.assertGreater(at_least, 500)
            self.assertGreaterEqual(len(games), at_least)

    def test_damaged_compression_is_an_error(self):
        for pack, at in ((gzip.compress, -6), (lzma.compress, 999), (bz2.compress, 999), (zstd, -2)):
            packed = bytearray(pack(DATA))
            packed[at] ^= 1
            self.assertIn("compressed data is damaged", self.error("import", self.write("a", bytes(packed))))

    def test_zstd_may_have_a_long_window(self):
        packed = subprocess.run(["zstd", "--long=29"], input=DATA, capture_output=True, check=True).stdout
        self.assertEqual(self.found_in(packed), self.found_in(DATA))

    def test_a_directory_is_walked_and_its_other_files_are_noted(self):
        self.write("my games/old/a.txt", DATA)
        self.write("my games/notes.txt", "Remember to study endings.")
        (self.folder / "my games/loop").symlink_to(self.folder / "my games")
        done = self.run_program("import", f"{self.folder}/my games/")
        self.assertEqual(done.stdout, "Added 16 games to my games.\n")
        self.assertIn("notes.txt holds no game", done.stderr)

    def test_a_file_that_is_something_else_gets_its_cause_and_remedy(self):
        for name, data, words in [
            ("base.cbh", b"\0\0\x2c\0\x2e\x01" + bytes(range(32)), "ChessBase.*save the games as PGN"),
            ("renamed.pgn", b"Scid.si\0\x01\x90" + bytes(range(32)), "Scid.*export the games as PGN"),
            ("page.pgn", b"<!DOCTYPE html><p>Log in", "web page"),
            ("empty.pgn", b"", "is empty"),
            ("error.json", b'{"code":0,"message":"Not found"}', "not a game from chess.com or Lichess"),
        ]:
            self.assertRegex(self.error("import", self.write(name, data)), words)
        self.assertEqual(self.objects("list", "--json"), [])

    def test_moves_that_two_languages_read_differently_name_the_remedy(self):
        done = self.run_program("import", self.write("de.pgn", '[White "A"]\n\n1. e4 e5 2. Se2 1-0'))
        self.assertRegex(
            done.stderr, r"de\.pgn:3: 2\.Se2 could be Ne2 in German or Be2 in Czech; write .* English"
        )

    def test_endless_packing_is_rejected(self):
        data = DATA
        for _ in range(7):
            data = gzip.compress(data)
        self.assertIn("more than 6 layers", self.error("import", "-", stdin=data))

    def test_a_named_encoding_is_used_and_a_guessed_one_is_owned_up_to_once(self):
        for encoding, name in (("windows-1251", "Таль"), ("gbk", "丁立人"), ("shift_jis", "小島")):
            path = self.write(f"{encoding}.pgn", (f'[White "{name}"]\n\n1. e4 *\n\n' * 2).encode(encoding))
            self.assertEqual(self.run_program("find", "", path).stderr.count("--encoding"), 1)
            self.assertEqual(self.run_program("import", path, "--encoding", encoding).stderr, "")
            self.assertEqual([game["white"] for game in self.games("--in", encoding)], [name])
        self.assertRegex(self.error("import", path, "--encoding", "klingon"), "--encoding.*klingon")

    def test_an_encoding_is_guessed_for_each_file_however_it_arrives(self):
        names = {
            "cp1251": "Ольхов, Иван",
            "cp1250": "Dvořák, Jiří",
            "cp1252": "Sørensen, Bjørn",
            "utf-8": "Grünwald",
        }
        files = {f"{code}.pgn": f'[White "{name}"]\n\n1. e4 *\n'.encode(code) for code, name in names.items()}
        self.output("import", self.write("all.zip", zipped(files)))
        self.assertCountEqual([game["white"] for game in self.games()], names.values())
        (report,) = self.objects(
            "import", "-", "--as", "piped", "--json", stdin=gzip.compress(files["cp1251.pgn"])
        )
        self.assertEqual((report["encoding"], report["sample"]), ("windows-1251", "Ольхов, Иван"))

    def test_importing_again_in_another_encoding_leaves_no_garbled_copy(self):
        path = self.write("old.pgn", '[White "Bērziņš"]\n\n1. e4 *\n\n'.encode("cp1257") + DATA)
        self.output("import", path)
        self.assertEqual(
            self.output("import", path, "--encoding", "windows-1257"),
            'Added 0 games to old and updated 1; 16 already there.\nRead as windows-1257, which gives "Bērziņš".\n',
        )
        exported = self.output("export", "--all-copies")
        self.assertEqual((exported.count("[White "), exported.count("Bērziņš")), (17, 1))

    def test_a_file_in_a_zip_is_named_as_it_was_saved(self):
        self.assertIn("Партии.pgn:1", self.found_in(zipped({"Партии.pgn": b"1. e4 e5 2. Ke3 *"}))[1])

    def test_json_may_give_numbers_as_fractions_or_as_text(self):
        game = {
            "id": "aaaaBBBB",
            "createdAt": "1709978400000",
            "status": "resign",
            "winner": "white",
            "players": {"white": {"rating": 1431.0}, "black": {"rating": "1502"}},
            "moves": "e4 e5",
        }
        (found,) = map(json.loads, self.found_in(json.dumps(game).encode())[0])
        self.assertEqual((found["white_elo"], found["black_elo"], found["date"]), (1431, 1502, "2024-03-09"))

    def test_all_copies_are_a_backup_that_loses_nothing(self):
        for note in (b"first", b"second"):
            data = DATA.replace(b"1. e4", b"1. e4 {%s}" % note, 1)
            self.run_program("import", "-", "--as", "mine", stdin=data)
        self.assertNotIn("first", self.output("export"))
        backup = self.output("export", "--all-copies")
        self.assertEqual((backup.count("{first}"), backup.count("{second}")), (1, 1))
        before = self.output("export")
        self.run_program("remove", "mine")
        self.run_program("import", "-", "--as", "mine", stdin=backup.encode())
        self.assertEqual((self.output("export"), self.output("export", "--all-copies")), (before, backup))
