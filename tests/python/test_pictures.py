import io
import json
import pickle

import pytest
from PIL import Image, ImageOps
from test_library import command

import dejaboard

OPERA_MATE = "1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5"


def drawn(fen=OPERA_MATE):
    return Image.open(io.BytesIO(dejaboard.convert(fen, "png"))).convert("RGB")


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(drawn().rotate(90), "JPEG", exif=exif)


def ink_on_nothing():
    ink = Image.new("RGBA", drawn().size, "black")
    ink.putalpha(ImageOps.invert(drawn().convert("L")))
    return saved(ink, "PNG")


FILES = {
    "palette": lambda: saved(drawn().quantize(64), "PNG"),
    "16 bits": lambda: saved(
        drawn().convert("L").convert("I").point(lambda v: v * 257).convert("I;16"), "PNG"
    ),
    "transparent": ink_on_nothing,
    "poor JPEG": lambda: saved(drawn().resize((300, 300)), "JPEG", quality=25),
    "progressive": lambda: saved(drawn(), "JPEG", progressive=True),
    "CMYK": lambda: saved(drawn().convert("CMYK"), "JPEG"),
    "a camera on its side": sideways,
    "a video after the photograph": lambda: saved(drawn(), "JPEG") + b"ftypmp42" * 100,
    "WebP": lambda: saved(drawn(), "WEBP"),
    "stretched": lambda: saved(drawn().resize((640, 480)), "PNG"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_picture_reads_the_same_however_it_was_saved(name):
    (board,) = dejaboard.scan(FILES[name]())
    assert (board.fen, board.bottom) == (OPERA_MATE, "white")


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_half_a_file_is_an_error(form):
    file = saved(drawn(), form)
    with pytest.raises(dejaboard.InputError, match="picture cannot be read"):
        dejaboard.scan(file[: len(file) // 2])


def test_boards_and_hits_are_those_of_the_command(library, tmp_path):
    path = tmp_path / "mate.png"
    drawn().save(path)
    (board,) = dejaboard.scan(path)
    assert board == json.loads(command("scan", path, "--json")) == pickle.loads(pickle.dumps(board))
    assert dejaboard.scan(path, corners=board.corners, bottom="black")[0].fen.startswith("5K2/PPP2PPP")

    results = library.find(picture=path)
    assert [hit.white for hit in results] == [hit.white for hit in library.find(board.pattern)] != []
    assert results.understood.board == board
    assert library.count(picture=path.read_bytes(), player="Anderssen") == 0


def test_both_ways_up_are_tried_if_the_picture_does_not_say(library, tmp_path):
    fen = "8/8/2k5/8/3K4/8/8/8"
    (tmp_path / "kings.pgn").write_text(f'[FEN "{fen} w - - 0 1"]\n[SetUp "1"]\n\n1. Ke4 *\n')
    library.import_files(tmp_path / "kings.pgn")
    for side in ("white", "black"):
        framed = Image.open(io.BytesIO(dejaboard.convert(fen, "png", side=side)))
        bare = saved(ImageOps.crop(framed, 44), "PNG")
        assert [(board.bottom, board.bottom_is_sure) for board in dejaboard.scan(bare)] == [("white", False)]
        results = library.find(picture=bare)
        assert (results.total, results.understood.board.fen, results.understood.board.bottom) == (
            1,
            fen,
            side,
        )


def test_faults_name_the_picture(library):
    with pytest.raises(dejaboard.InputError) as raised:
        dejaboard.scan(saved(Image.new("L", (300, 200)), "PNG"))
    assert raised.value.code == "no_board"
    with pytest.raises(dejaboard.InputError, match="missing.png"):
        library.find(picture="missing.png")
    with pytest.raises(dejaboard.InputError, match="path of a file, or its bytes"):
        dejaboard.scan(drawn())
