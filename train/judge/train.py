"""Trains the judge, and writes its adapter, its cues and the outputs that the Go test expects. See README.md."""

import argparse
import json
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from train.adapter import batches, fit
from train.judge import cues
from train.judge.network import PADDING, Network
from train.judge.pairs import CHANGES, LABELS, RETIRES, Pair, read
from train.judge.vary import Variations

HERE = Path(__file__).parent
BATCH_PIECES = 640
LETTERS = "".join(LABELS)
# Labels of one group have the same effect, so to take one for another costs less.
GROUPS = [RETIRES, "PX", "C", "SDG"]
# A pair whose last loss was below HARD is drawn less often, down to LEAST_CHANCE, and counts for more when it is.
HARD, LEAST_CHANCE = 0.3, 0.2
# So many other pairs go with those that are being mended, lest they be forgotten.
REVISED = 5000
PROBES = [
    Pair("I drive a Civic", "sold the civic and bought a Tesla 🥹", "R"),
    Pair("Zoë works in SÃO PAULO.", "Zoë's brother isn't  working\nin 東京", "C"),
    Pair("The API listens on port 8080", "API port: 80801 (see a9f3c2e71b04d85f6a9f3c2e71b04d85)...", "R"),
    Pair("I don't drink coffee", "grabbed a latte", "X"),
]


@dataclass
class Row:
    """A variation of a pair, ready for the network."""

    origin: Pair
    pieces: Tensor
    label: str
    weight: float = 1


def batches_of(rows: list[Row], rng: random.Random) -> list[list[Row]]:
    """Groups rows into batches."""
    return batches(rows, lambda row: len(row.pieces), BATCH_PIECES, rng)


def run(network: Network, batch: list[Row]) -> Tensor:
    """Returns the log probability of each label."""
    scores: Tensor = network(pad_sequence([row.pieces for row in batch], True, PADDING)).log_softmax(-1)
    return scores


class Lessons:
    """Draws each pass's rows, and spends less time on the pairs that the network gets right."""

    def __init__(self, network: Network, rng: random.Random, mending: list[Pair]) -> None:
        """Starts with no pair learned. If some are to be mended, a pass has those and a sample of the others."""
        self.network, self.rng, self.mending = network, rng, mending
        self.losses: dict[Pair, float] = {}

    def draw(self) -> list[list[Row]]:
        """Returns a pass's batches."""
        pairs = examples()
        variations, rows = Variations(pairs, self.rng), []
        if self.mending:
            pairs = self.mending + self.rng.sample(pairs, REVISED)
        for pair in pairs + [variations.strangers() for _ in range(len(pairs) // 40)]:
            chance = min(1, max(LEAST_CHANCE, self.losses.get(pair, HARD) / HARD))
            if self.rng.random() < chance:
                varied = variations.of(pair)
                rows.append(Row(pair, self.network.encode(varied), varied.label, chance**-0.5))
        return batches_of(rows, self.rng)

    def loss_of(self, batch: list[Row]) -> Tensor:
        """Returns the negative log probability of each row's label, and of its label's group."""
        scores = run(self.network, batch)
        own = torch.tensor([[letter == row.label for letter in LETTERS] for row in batch])
        group = torch.tensor([[any(letter in g and row.label in g for g in GROUPS) for letter in LETTERS] for row in batch])
        losses = -0.3 * scores[own] - 0.7 * scores.masked_fill(~group, -1e4).logsumexp(-1)
        self.losses.update(zip([row.origin for row in batch], losses.tolist(), strict=True))
        return (losses * torch.tensor([row.weight for row in batch])).sum() / 20


def examples() -> list[Pair]:
    """Returns every pair to train on, once."""
    return list(dict.fromkeys(pair for path in sorted((HERE / "examples").glob("*.txt")) for pair in read(path)))


def report(network: Network, tuning: list[Pair]) -> str:
    """Gives the shares of changes that are caught and retired, at thresholds that flag 4% of true facts and retire 0.5%."""
    steps = batches_of([Row(pair, network.encode(pair), pair.label) for pair in tuning], random.Random(0))
    odds, labels = torch.cat([run(network, batch) for batch in steps]).exp(), [row.label for batch in steps for row in batch]
    changed, still_true = torch.tensor([label in RETIRES for label in labels]), torch.tensor([label not in CHANGES for label in labels])
    figures = []
    for name, letters, wrong in (("caught", CHANGES, 0.04), ("retired", RETIRES, 0.005)):
        score = odds[:, [LETTERS.index(letter) for letter in letters]].sum(-1)
        threshold = score[still_true].quantile(1 - wrong)
        figures.append(f"{name} {(score[changed] > threshold).float().mean():.3f} at {threshold:.2f}")
    return ", ".join(figures)


def save(network: Network, out: Path) -> None:
    """Writes the adapter, and the pieces and probabilities that it gives the probes."""
    (out / "testdata").mkdir(parents=True, exist_ok=True)
    save_file(network.adapter(), out / "judge.safetensors", {"labels": json.dumps(list(LABELS.values()))})
    with (out / "testdata/pytorch.jsonl").open("w") as file:
        for pair in PROBES:
            odds = [round(p, 3) for p in run(network, [Row(pair, network.encode(pair), pair.label)])[0].exp().tolist()]
            print(json.dumps({"older": pair.older, "newer": pair.newer, "pieces": network.encode(pair).tolist(), "odds": odds}), file=file)


def main() -> None:
    """Trains on all the examples. After each pass it saves, and reports on the tuning set."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=HERE.parent.parent / "language/judge")
    parser.add_argument("--passes", type=int, default=5)
    parser.add_argument("--rank", type=int, default=16)
    parser.add_argument("--rate", type=float, default=6e-4)
    parser.add_argument("--mend", type=Path, nargs="+", default=[], help="go on from the adapter in --out, with these files of pairs")
    options = parser.parse_args()
    torch.manual_seed(1)
    network = Network(options.rank)
    if options.mend:
        network.load_state_dict(load_file(options.out / "judge.safetensors"), strict=False)
    lessons = Lessons(network, random.Random(1), [pair for path in options.mend for pair in read(path)])
    for progress in fit(network, lessons.draw, lessons.loss_of, options.passes, options.rate):
        with torch.no_grad():
            save(network, options.out)
            print(f"{progress}: {report(network, read(HERE / 'tuning.txt'))}", flush=True)
    cues.write(examples(), options.out / "cues.txt")


if __name__ == "__main__":
    main()
