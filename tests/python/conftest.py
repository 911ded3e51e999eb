import os

import pytest
from support import CLASSICS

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
