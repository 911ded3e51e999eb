"""Compares the players that a typed name finds with those that it should find."""

import csv
import json
from pathlib import Path

from measure import print_table, run
from setting import Setting


def judge_names(setting: Setting, labels: Path) -> None:
    """A name must find each spelling in the JSON list `must`. Any that is in neither list is a stranger."""
    with labels.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    right, with_strangers, incomplete, faults = 0, 0, 0, []
    for row in rows:
        listed = run(setting.command("players", row["typed"], "--limit", 1000, "--json"))
        found = {json.loads(line)["value"] for line in listed.output.splitlines()}
        # When a search finds nobody, `players` lists suggestions.
        if int(run(setting.command("find", "", "--player", row["typed"], "--count")).output) == 0:
            found = set()
        must, may = (set(json.loads(row[column])) for column in ("must", "may"))
        missed, strangers = must - found, found - must - may
        right += not missed and not strangers
        with_strangers += bool(strangers)
        incomplete += bool(missed)
        if missed or strangers:
            faults.append([row["typed"], "; ".join(sorted(missed)), "; ".join(sorted(strangers))])
    shares = [f"{count} ({count / len(rows):.0%})" for count in (right, with_strangers, incomplete)]
    print_table(
        ["Names", "Exactly right", "Bring a stranger", "Miss a spelling"], [[str(len(rows)), *shares]]
    )
    if faults:
        print_table(["Typed", "Missed", "Strangers"], faults)
