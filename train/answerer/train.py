"""Trains the answerer, and writes its adapter and the outputs that the Go test expects. See README.md."""

import argparse
import json
import random
import zlib
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from train.adapter import batches, fit
from train.answerer.network import OUTPUTS, Network
from train.answerer.plain import plain_pair
from train.answerer.questions import LABELS, Pair, read
from train.answerer.vary import Variations

HERE = Path(__file__).parent
BATCH_PIECES = 768
# For each labelled pair, a pass has so many of a question with another group's statement.
STRANGERS = 0.8
# A pass has so many plain pairs.
PLAIN = 5000
# The share of the pairs that a pass has when it goes on from an adapter.
REVISED = 0.2
PROBES = [Pair("where does Zoë work?", "ugh. Zoë's at SÃO PAULO General now 🥹", "-"), Pair("do I eat meat", "I'm vegan", "-")]


@dataclass
class Row:
    """A pair as tensors. span has the first pieces of the answer's first and last words, if it has any."""

    tokens: Tensor
    is_start: Tensor
    label: int
    span: list[int]


def row_of(network: Network, pair: Pair) -> Row:
    """Finds the answer among the statement's words."""
    tokens, starts = network.encode(pair)
    is_start = torch.zeros(len(tokens), dtype=torch.bool)
    is_start[[piece for piece, _ in starts]] = True
    at = next((offset for _, offset in starts if pair.statement.startswith(pair.answer, offset)), -1000)
    inside = [piece for piece, offset in starts if at <= offset < at + len(pair.answer)]
    return Row(torch.tensor(tokens), is_start, list(LABELS).index(pair.label), inside[:1] + inside[-1:])


def batches_of(rows: list[Row], rng: random.Random) -> list[list[Row]]:
    """Groups rows into batches."""
    return batches(rows, lambda row: len(row.tokens), BATCH_PIECES, rng)


def run(network: Network, batch: list[Row]) -> tuple[Tensor, Tensor]:
    """Returns the logits of the verdicts, and those of each piece as the answer's start and end."""
    logits = network(*pad_sequence([row.tokens for row in batch], True).unbind(-1))
    return logits[:, 0, :-2], logits[:, :, -2:].masked_fill(~pad_sequence([row.is_start for row in batch], True)[..., None], -1e4)


def loss_of(network: Network, batch: list[Row]) -> Tensor:
    """Adds the loss of the verdicts to that of the answers' bounds."""
    verdicts, bounds = run(network, batch)
    loss = cross_entropy(verdicts, torch.tensor([row.label for row in batch]), reduction="sum")
    if spanned := [i for i, row in enumerate(batch) if row.span]:
        loss = loss + 0.25 * cross_entropy(bounds[spanned], torch.tensor([batch[i].span for i in spanned]), reduction="sum")
    return loss / 24


def report(network: Network, held: list[Row]) -> str:
    """Gives the shares of right verdicts, of the pairs that answer and of the others, and of exact answers."""
    right: dict[str, list[bool]] = {"answering": [], "others": [], "spans": []}
    for batch in batches_of(held, random.Random(0)):
        for row, verdict, bounds in zip(batch, *run(network, batch), strict=True):
            right["answering" if row.label else "others"].append(int(verdict.argmax()) == row.label)
            right["spans"] += [bounds.argmax(0).tolist() == row.span] if row.span else []
    return ", ".join(f"{name} {sum(hits) / len(hits):.3f}" for name, hits in right.items())


def save(network: Network, out: Path) -> None:
    """Writes the adapter, and the probabilities that it gives the probes."""
    (out / "testdata").mkdir(parents=True, exist_ok=True)
    save_file(network.adapter(), out / "answerer.safetensors", {"labels": json.dumps(OUTPUTS)})
    with (out / "testdata/pytorch.jsonl").open("w") as file:
        for pair in PROBES:
            row = row_of(network, pair)
            odds = [round(p, 3) for p in run(network, [row])[0][0].softmax(-1).tolist()]
            print(json.dumps({"question": pair.question, "statement": pair.statement, "tokens": row.tokens.tolist(), "odds": odds}), file=file)


def main() -> None:
    """Trains on all but a thirtieth of the statements, which shows how the training goes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=HERE.parent.parent / "language/answerer")
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--rank", type=int, default=32)
    parser.add_argument("--rate", type=float, default=8e-4)
    parser.add_argument("--mend", action="store_true", help="go on from the adapter in --out")
    options = parser.parse_args()
    torch.manual_seed(1)
    network, rng = Network(options.rank), random.Random(1)
    pairs = list(dict.fromkeys(pair for path in sorted((HERE / "examples").glob("*.txt")) for pair in read(path)))
    ours = [pair for pair in pairs if zlib.crc32(pair.statement.encode()) % 30]
    held = [row_of(network, pair) for pair in pairs if not zlib.crc32(pair.statement.encode()) % 30]
    variations = Variations(ours, rng)

    def draw() -> list[list[Row]]:
        drawn = rng.sample(ours, int(REVISED * len(ours))) if options.mend else ours
        strangers = [pair for _ in range(int(STRANGERS * len(drawn))) if (pair := variations.stranger())]
        return batches_of([row_of(network, variations.of(pair)) for pair in drawn + strangers + [plain_pair(rng) for _ in range(PLAIN)]], rng)

    if options.mend:
        network.resume(load_file(options.out / "answerer.safetensors"))
    for progress in fit(network, draw, lambda batch: loss_of(network, batch), options.passes, options.rate):
        with torch.no_grad():
            save(network, options.out)
            print(f"{progress}: {report(network, held)}", flush=True)


if __name__ == "__main__":
    main()
