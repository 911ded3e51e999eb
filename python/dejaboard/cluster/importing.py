"""An import, as its client leads it: pieces to shards, shards to findings, and one new manifest."""

import copy
import uuid
from collections import Counter
from collections.abc import Callable
from typing import Any, cast

from .. import _core
from ..arguments import OnProgress
from ..errors import LibraryError
from ..records import ImportReport, Progress
from .pieces import Input, Manner, Receipt, can_be_cut, inputs_at, make_shards
from .store import Options
from .task import as_task
from .twins import find_twins
from .versions import Contents, Version, Versions, sealed
from .workers import Workers

COUNTS = ("added", "duplicates", "truncated", "skipped", "updated", "copies")


class Import:
    def __init__(
        self,
        versions: Versions,
        workers: Workers,
        collection: str,
        options: _core.ImportOptions,
        progress: OnProgress,
    ) -> None:
        self.versions, self.workers, self.options, self.progress = versions, workers, options, progress
        self.manner = Manner(collection, options.lean, options.encoding)
        self.state = Progress(0, 0, 0)
        self.warnings: list[str] = []
        self.errors: list[str] = []

    def run(
        self, urls: list[str], options_for: Callable[[str], Options], piece_size: int | None
    ) -> ImportReport:
        version = self.versions.latest()
        version.native.number_of(self.manner.collection)
        self.versions.refuse_unsafe_store()
        inputs = [each for url in urls for each in self._inputs_at(url, options_for(url))]
        receipts = self._read(inputs, version.contents, piece_size)
        counts = Counter[str]()
        if self.options.strict and (self.errors or any(each["flaws"] for own in receipts for each in own)):
            self.errors.append("nothing was added, because a strict import allows no faulty game or file")
        else:
            while (published := self._try_to_publish(inputs, receipts)) is None:
                continue
            counts = published
        counts["skipped"] = sum(each["report"]["skipped"] for own in receipts for each in own)
        return ImportReport(
            collection=self.manner.collection,
            **{name: counts[name] for name in COUNTS},
            warnings=self.warnings,
            errors=self.errors,
        )

    def _tell(self, **changes: Any) -> bool:
        self.state = self.state._replace(**changes)
        self.progress(self.state)
        return False

    def _inputs_at(self, url: str, options: Options) -> list[Input]:
        try:
            inputs = inputs_at(url, options)
        except LibraryError as fault:
            self.errors.append(str(fault))
            return []
        if not inputs:
            self.errors.append(f"cannot read {url}: there is no such file")
        return inputs

    def _read(self, inputs: list[Input], contents: Contents, piece_size: int | None) -> list[list[Receipt]]:
        """For each input, the receipts of its pieces; none if the data set has it already."""
        workers = self.workers
        ranges = {
            number: source.ranges(piece_size)
            for number, source in enumerate(inputs)
            if source.key(self.manner) not in contents["inputs"]
        }
        large = [number for number in ranges if len(ranges[number]) > 1]
        verdicts = workers.gather(
            [workers.submit(as_task(can_be_cut), inputs[number]) for number in large], self._tell
        )
        ranges.update({number: [(0, None)] for number, verdict in zip(large, verdicts) if not verdict})

        pieces = [(number, part) for number in ranges for part in ranges[number]]
        task = as_task(make_shards, self.versions.store, self.manner, self.options.warnings_per_kind)
        futures = [workers.submit(task, inputs[number], part) for number, part in pieces]
        waiting = {
            future: (end or inputs[number].size or 0) - begin
            for future, (number, (begin, end)) in zip(futures, pieces)
        }
        self._tell(total=sum(waiting.values()))

        def count_finished() -> bool:
            finished = [future for future in waiting if future.status == "finished"]
            games = sum(receipt["report"]["added"] for receipt in workers.gather(finished))
            return self._tell(
                done=self.state.done + sum(map(waiting.pop, finished)), games=self.state.games + games
            )

        receipts: list[list[Receipt]] = [[] for _ in inputs]
        for (number, _), receipt in zip(pieces, workers.gather(futures, count_finished)):
            receipts[number].append(receipt)
            self.warnings += receipt["report"]["warnings"]
            for error in receipt["report"]["errors"]:
                # As in a library, a directory may hold other files too.
                is_other_file = inputs[number].in_directory and " holds no game" in error
                (self.warnings if is_other_file else self.errors).append(error)
        count_finished()
        return receipts

    def _try_to_publish(self, inputs: list[Input], receipts: list[list[Receipt]]) -> Counter[str] | None:
        """None if another importer has published first."""
        number, latest = self.versions.numbered_latest()
        contents, first_new = copy.deepcopy(latest.contents), len(latest.contents["shards"])
        collection = latest.native.number_of(self.manner.collection)
        counts = Counter[str]()
        for source, own in zip(inputs, receipts):
            key = source.key(self.manner)
            if key is not None and key in contents["inputs"]:
                counts["duplicates"] += contents["inputs"][key]
                continue
            for receipt in own:
                contents["shards"] += [{**shard, "collection": collection} for shard in receipt["shards"]]
                counts.update({name: receipt["report"][name] for name in ("added", "truncated")})
            if key is not None and not any(receipt["report"]["errors"] for receipt in own):
                contents["inputs"][key] = sum(receipt["report"]["added"] for receipt in own)
        if len(contents["shards"]) == first_new:
            return counts
        if collection == len(contents["collections"]):
            contents["collections"].append(self.manner.collection)

        twins = self._judge(contents, first_new)
        counts.update({name: twins[name] for name in ("duplicates", "updated", "copies")})
        counts.subtract({"added": twins["duplicates"], "truncated": twins["truncated"]})
        return counts if self.versions.publish(number + 1, contents) else None

    def _judge(self, contents: Contents, first_new: int) -> Counter[str]:
        """Enters the findings in `contents`. The workers read it as a draft, which no search sees."""
        store, name, data = self.versions.store, f"drafts/{uuid.uuid4().hex}", sealed(contents)
        self._tell(waiting_for="finding the games that came twice")
        store.write(name, data)
        try:
            changes, counts = find_twins(self.workers, Version(store, name, data), first_new, self._tell)
        finally:
            store.remove(name)
        for number, change in changes.items():
            cast(dict[str, Any], contents["shards"][number]).update(change)
        return counts
