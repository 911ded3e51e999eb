"""The client's side of an import: workers turn chunks into shards and find duplicates, then it publishes a manifest."""

import copy
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import _core
from ..arguments import OnProgress
from ..errors import LibraryError
from ..records import ImportReport, Progress
from .chunks import Input, ShardSettings, Receipt, can_be_split, inputs_at, make_shards
from .duplicates import add_findings
from .migration import Migrator
from .store import Options
from .task import as_task
from .versions import Contents, Versions
from .workers import Workers

COUNTS = ("added", "duplicates", "truncated", "skipped", "updated", "copies")


class Import:
    def __init__(
        self,
        versions: Versions,
        workers: Workers,
        migrator: Migrator,
        collection: str,
        options: _core.ImportOptions,
        progress: OnProgress,
    ) -> None:
        self.versions, self.workers, self.options, self.progress = versions, workers, options, progress
        self.migrator = migrator
        self.settings = ShardSettings(collection, options.lean, options.encoding)
        self.state = Progress(0, 0, 0)
        self.warnings: list[str] = []
        self.errors: list[str] = []

    def run(
        self, urls: list[str], options_for: Callable[[str], Options], chunk_size: int | None
    ) -> ImportReport:
        self.versions.latest().native.number_of(self.settings.collection)
        self.versions.reject_unsafe_store()
        _, version = self.migrator.current(self.progress)
        inputs = [each for url in urls for each in self._inputs_at(url, options_for(url))]
        receipts = self._read(inputs, version.contents, chunk_size)
        counts = Counter[str]()
        if self.options.strict and (self.errors or any(each["flaws"] for own in receipts for each in own)):
            self.errors.append("nothing was added, because a strict import allows no faulty game or file")
        else:
            while (published := self._try_to_publish(inputs, receipts)) is None:
                continue
            counts = published
        counts["skipped"] = sum(each["report"]["skipped"] for own in receipts for each in own)
        decoded = next(
            (each["report"] for own in receipts for each in own if "encoding" in each["report"]), {}
        )
        return ImportReport(
            collection=self.settings.collection,
            **{name: counts[name] for name in COUNTS},
            **{name: decoded[name] for name in ("encoding", "sample") if decoded},
            warnings=self.warnings,
            errors=self.errors,
        )

    def _report(self, **changes: Any) -> bool:
        """Reports progress. It returns False, so that it can be passed as `should_stop`."""
        self.state = self.state._replace(**changes)
        self.progress(self.state)
        return False

    def _inputs_at(self, url: str, options: Options) -> list[Input]:
        try:
            inputs = inputs_at(url, options)
        except LibraryError as error:
            self.errors.append(str(error))
            return []
        if not inputs:
            self.errors.append(f"cannot read {url}: there is no such file")
        return inputs

    def _read(self, inputs: list[Input], contents: Contents, chunk_size: int | None) -> list[list[Receipt]]:
        """Returns the receipts of each input's chunks. An input that the data set already has gets none."""
        workers = self.workers
        ranges = {
            number: source.ranges(chunk_size)
            for number, source in enumerate(inputs)
            if source.key(self.settings) not in contents["inputs"]
        }
        large = [number for number in ranges if len(ranges[number]) > 1]
        answers = workers.gather(
            [workers.submit(as_task(can_be_split, inputs[number])) for number in large], self._report
        )
        ranges.update({number: [(0, None)] for number, can_split in zip(large, answers) if not can_split})

        chunks = [(number, part) for number in ranges for part in ranges[number]]
        task_for = partial(
            as_task, make_shards, self.versions.store, self.settings, self.options.warnings_per_kind
        )
        futures = [workers.submit(task_for(inputs[number], part)) for number, part in chunks]
        waiting = {
            future: (end or inputs[number].size or 0) - begin
            for future, (number, (begin, end)) in zip(futures, chunks)
        }
        self._report(total=sum(waiting.values()))

        def count_finished() -> bool:
            finished = [future for future in waiting if future.status == "finished"]
            games = sum(receipt["report"]["added"] for receipt in workers.gather(finished))
            return self._report(
                done=self.state.done + sum(map(waiting.pop, finished)), games=self.state.games + games
            )

        receipts: list[list[Receipt]] = [[] for _ in inputs]
        for (number, _), receipt in zip(chunks, workers.gather(futures, count_finished)):
            receipts[number].append(receipt)
            self.warnings += receipt["report"]["warnings"]
            for error in receipt["report"]["errors"]:
                # As in a library, a directory may hold other files too.
                is_other_file = inputs[number].in_directory and " holds no game" in error
                (self.warnings if is_other_file else self.errors).append(error)
        count_finished()
        return receipts

    def _try_to_publish(self, inputs: list[Input], receipts: list[list[Receipt]]) -> Counter[str] | None:
        """Returns the import's counts, or None if another importer has published first."""
        number, latest = self.migrator.current(self.progress)
        contents, first_new = copy.deepcopy(latest.contents), len(latest.contents["shards"])
        collection = latest.native.number_of(self.settings.collection)
        counts = Counter[str]()
        for source, own in zip(inputs, receipts):
            key = source.key(self.settings)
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
            contents["collections"].append(self.settings.collection)

        self._report(waiting_for="finding the games that came twice")
        duplicates = add_findings(self.workers, self.versions.store, contents, first_new, self._report)
        counts.update({name: duplicates[name] for name in ("duplicates", "updated", "copies")})
        counts.subtract({"added": duplicates["duplicates"], "truncated": duplicates["truncated"]})
        return counts if self.versions.publish(number + 1, contents) else None
