import os
from random import Random

import pytest
from random_games import random_files
from support import CLASSICS
from test_files import pzstd

import dejaboard


@pytest.fixture(autouse=True)
def apart_from_the_world(monkeypatch, tmp_path):
    for name in [name for name in os.environ if "proxy" in name.lower()]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DEJABOARD_LIBRARY", str(tmp_path / "usual"))
    monkeypatch.setenv("DEJABOARD_CHESSCOM_URL", "unset://")
    monkeypatch.setenv("DEJABOARD_LICHESS_URL", "unset://")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def library():
    with dejaboard.Library("games") as opened:
        opened.import_files(CLASSICS)
        yield opened


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for number, pgn in enumerate(random_files(Random(1), files=6, games_a_file=120)):
        (folder / f"{number}.pgn{'.zst' * (number % 2)}").write_bytes(pzstd(pgn) if number % 2 else pgn)
    return sorted(folder.iterdir())
