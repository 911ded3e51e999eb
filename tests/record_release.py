"""Writes the folder of tests/released for this build's format. Run it again whenever an unreleased format changes:

    PYTHONPATH=build/release/python build/python/bin/python tests/record_release.py 3

It starts from the folder before, so that it has every kind of record and asks the same questions.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from dejaboard.cluster import Dataset

ROOT = Path(__file__).resolve().parent.parent


def record_library(before, folder):
    def run(*words):
        command = [ROOT / "build/release/dejaboard", "--library", folder / "library", *words]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    shutil.copytree(before / "library", folder / "library")
    run("import", before / "dataset-inputs/translated.pgn")
    (folder / "export.pgn").write_text(run("export"), "utf-8")
    with (folder / "answers.jsonl").open("w", encoding="utf-8") as answers:
        for line in (before / "answers.jsonl").read_text("utf-8").splitlines():
            words = json.loads(line)["words"]
            objects = list(map(json.loads, run(*words).splitlines()))
            print(json.dumps({"words": words, "objects": objects}, ensure_ascii=False), file=answers)
    run("publish", folder / "browser")
    for path in list((folder / "library").iterdir()):
        if path.suffix in (".lock", ".db-shm") or path.stat().st_size == 0:
            path.unlink()


def record_dataset(before, folder):
    shutil.copytree(before / "dataset-inputs", folder / "dataset-inputs")
    imports = json.loads((before / "dataset.jsonl").read_text("utf-8"))["imports"]
    with Dataset(folder / "dataset", threads=1) as dataset:
        for file, name, lean in imports:
            dataset.import_files(folder / "dataset-inputs" / file, name, lean=lean)
        names = [collection.name for collection in dataset.collections()]
        games = {name: list(map(dict, dataset.find(collections=name))) for name in names}
    answers = json.dumps({"imports": imports, "games": games}, ensure_ascii=False)
    (folder / "dataset.jsonl").write_text(answers + "\n", "utf-8")
    for scratch in ("receipts", "drafts"):
        shutil.rmtree(folder / "dataset" / scratch)


if __name__ == "__main__":
    number = int(sys.argv[1])
    earlier, latest = (ROOT / f"tests/released/{each}" for each in (number - 1, number))
    shutil.rmtree(latest, ignore_errors=True)
    latest.mkdir()
    record_library(earlier, latest)
    record_dataset(earlier, latest)
