"""Trains the networks of src/vision on boards that it draws itself. docs/pictures.md says what it needs."""

import argparse
import multiprocessing
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import examples
import numpy as np
import torch
from arrays import Dice, Grey
from artwork import LABELS, Artwork
from boards import CONTENTS
from networks import as_input, convolutional, export, write_answers
from torch.nn.functional import cross_entropy

ROOT = Path(__file__).resolve().parent.parent
SEED = 1
BATCH = 128
TURNS = 4


def squares_loss(network: torch.nn.Module, tiles: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The first few tiles are turned, and teach only the outputs that say which way up a piece is."""
    turns = torch.zeros_like(labels)
    for turn in range(1, TURNS):
        some = slice(2 * turn - 2, 2 * turn)
        tiles[some], turns[some] = tiles[some].rot90(-turn, (2, 3)), turn
    contents, ways_up = network(tiles).split([len(CONTENTS), TURNS], 1)
    weights = torch.where(turns > 0, 1, 1 / 20) * (labels > 0)
    turning = (cross_entropy(ways_up, turns, reduction="none") * weights).mean()
    return cross_entropy(contents[turns == 0], labels[turns == 0]) + turning


def plain_loss(network: torch.nn.Module, tiles: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return cross_entropy(network(tiles), labels)


@dataclass
class Task:
    draw: Callable[[Artwork, Dice], examples.Examples]
    loss: Callable[[torch.nn.Module, torch.Tensor, torch.Tensor], torch.Tensor]
    layers: list[tuple[int, int]]
    outputs: int
    boards: int
    epochs: int


TASKS = {
    "squares": Task(
        examples.squares,
        squares_loss,
        [(16, 1), (32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1)],
        len(CONTENTS) + TURNS,
        boards=18_000,
        epochs=3,
    ),
    "coordinates": Task(
        examples.coordinates,
        plain_loss,
        [(16, 2), (16, 1), (32, 2), (32, 1), (48, 2), (48, 1)],
        len(LABELS) + 1,
        boards=800,
        epochs=5,
    ),
}


def draw_some(task: Task, artwork: Artwork, numbers: Grey) -> list[examples.Examples]:
    # Each board has a seed of its own, so the number of processes changes nothing.
    return [task.draw(artwork, Dice(SEED, int(number))) for number in numbers]


def draw_all(task: Task, artwork: Artwork, boards: int) -> examples.Examples:
    with multiprocessing.get_context("fork").Pool() as pool:
        parts = pool.map(partial(draw_some, task, artwork), np.array_split(np.arange(boards), 16))
    tiles, labels = zip(*(each for part in parts for each in part))
    return np.concatenate(tiles), np.concatenate(labels)


def fit(task: Task, tiles: Grey, labels: Grey) -> torch.nn.Sequential:
    torch.manual_seed(SEED)
    network = convolutional(task.layers, task.outputs)
    batches = len(tiles) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, batches * task.epochs, pct_start=0.1)
    start = time.monotonic()
    for epoch in range(task.epochs):
        total = 0.0
        for batch in torch.randperm(len(tiles))[: batches * BATCH].view(batches, BATCH).numpy():
            # A board with few pieces may have no black or no white to stretch its contrast to.
            gain, shift = 1 + 0.12 * torch.randn(BATCH, 1, 1, 1), 0.1 * torch.randn(BATCH, 1, 1, 1)
            loss = task.loss(network, as_input(tiles[batch]) * gain + shift, torch.as_tensor(labels[batch]))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(
            f"epoch {epoch + 1}: loss {total / batches:.4f} after {time.monotonic() - start:.0f} s",
            flush=True,
        )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("artwork", type=Path, help="the folder that holds the piece sets' repositories")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument(
        "--program", type=Path, default=ROOT / "scripts/run", help="draws the app's own pieces"
    )
    parser.add_argument("--only", choices=list(TASKS))
    parser.add_argument(
        "--share", type=float, default=1, help="draw only this share of the boards, for a trial"
    )
    arguments = parser.parse_args()
    cv2.setNumThreads(0)
    torch.set_flush_denormal(True)
    artwork = Artwork.load(arguments.artwork, arguments.fonts, arguments.program)
    # Everything is drawn first, because a process cannot safely fork once PyTorch has started its threads.
    drawn = {
        name: draw_all(task, artwork, round(task.boards * arguments.share))
        for name, task in TASKS.items()
        if arguments.only in (None, name)
    }
    for name, (tiles, labels) in drawn.items():
        print(f"{name}: {len(tiles):,} examples", flush=True)
        stored = export(fit(TASKS[name], tiles, labels), ROOT / f"src/vision/{name}.net")
        write_answers(stored, tiles[:512:64], ROOT / f"tests/vision/{name}.answers")


if __name__ == "__main__":
    main()
