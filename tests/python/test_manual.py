import doctest
from pathlib import Path

import matplotlib
from support import ROOT


def test_the_examples_print_what_the_manual_shows():
    matplotlib.use("agg")
    Path("examples").symlink_to(ROOT / "examples")
    outcome = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert outcome.failed == 0 and outcome.attempted > 15
    assert Path("greek-gift.png").read_bytes().startswith(b"\x89PNG")
