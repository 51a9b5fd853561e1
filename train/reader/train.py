"""Trains the reader, and writes its adapter and the outputs that the Go test expects. See README.md."""

import argparse
import json
import random
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from train.adapter import batches, fit
from train.reader import examples, public
from train.reader.network import LABELS, Network, Speller
from train.reader.vary import Variations
from train.reader.words import ASSISTANT, HEADS, USER, Example, labelled, plain

HERE = Path(__file__).parent
BATCH_PIECES = 448
HEAD_WEIGHTS = {"start": 1.5, "act": 1.0, "role": 0.7, "name": 1.5, "category": 0.25, "topic": 0.25, "duration": 0.5, "relation": 0.25, "negated": 0.25}
COLUMNS = {label: column for column, label in enumerate(LABELS)}
KEPT = [COLUMNS["act", act] for act in examples.KEPT_ACTS]
# How many examples of each public set one pass draws.
DRAWS = {public.clinc: 600, public.self_instruct: 250, public.personas: 400, public.memora: 700, public.tweets: 1000}
# And how many it puts together from ours.
PASTED, LISTED = 500, 150
# The Go test reads these, with the turn before.
PROBES = [
    ("", "Nothing with peanuts, I'm allergic. Zoë's iPhone broke\nin SÃO PAULO 🥹"),
    ("Which editor do you use these days?", "helix, mostly"),
    ("", "Remind me on Friday to renew a9f3c2e71b04d85f6a9f3c2e71b04d85 for 東京"),
]


@dataclass
class Row:
    """An example as tensors. allowed says which labels each piece may have."""

    pieces: Tensor
    kinds: Tensor
    allowed: Tensor
    is_word: Tensor
    states_fact: bool


def row_of(example: Example, speller: Speller) -> Row:
    """Labels the first piece of each word."""
    pieces, kinds, starts = speller.encode(example)
    allowed, is_word = torch.zeros(len(pieces), len(LABELS), dtype=torch.bool), torch.zeros(len(pieces), dtype=torch.bool)
    cells = [(at, COLUMNS[head, label]) for at, word in starts for head, labels in word.labels.items() for label in labels]
    allowed[[at for at, _ in cells], [column for _, column in cells]] = True
    is_word[[at for at, _ in starts]] = True
    return Row(torch.tensor(pieces), torch.tensor(kinds), allowed, is_word, example.states_fact)


def batches_of(rows: list[Row], rng: random.Random) -> list[list[Row]]:
    """Groups rows into batches."""
    return batches(rows, lambda row: len(row.pieces), BATCH_PIECES, rng)


def heads_of(columns: Tensor) -> Iterator[tuple[str, Tensor]]:
    """Splits a tensor with a column for each label by head."""
    return zip(HEADS, columns.split([len(labels) for labels in HEADS.values()], -1), strict=True)


def run(network: Network, batch: list[Row]) -> tuple[Tensor, Tensor]:
    """Returns the log probability of each label, and whether it is allowed."""
    logits = network(pad_sequence([row.pieces for row in batch], True), pad_sequence([row.kinds for row in batch], True))
    return torch.cat([part.log_softmax(-1) for _, part in heads_of(logits)], -1), pad_sequence([row.allowed for row in batch], True)


def loss_of(network: Network, batch: list[Row]) -> Tensor:
    """Returns the negative log probability of the allowed labels. A short message counts for more than its words would."""
    scores, allowed = run(network, batch)
    weights = torch.tensor([(16 / int(row.is_word.sum())) ** 0.4 for row in batch])[:, None]
    total = torch.zeros(())
    for (head, part), (_, right) in zip(heads_of(scores), heads_of(allowed), strict=True):
        total = total - HEAD_WEIGHTS[head] * (part.masked_fill(~right, -1e4).logsumexp(-1) * right.any(-1) * weights).sum()
    for i, row in enumerate(batch):
        if row.states_fact:
            kept = scores[i, : len(row.pieces)][row.is_word][:, KEPT].logsumexp(-1)
            total = total - kept.topk(min(len(kept), 6)).values.sum()
    return total / BATCH_PIECES


def report(network: Network, held: list[Row]) -> str:
    """Scores each head on the words whose label, or whose guessed label, is not its first."""
    counts: Counter[tuple[str, str]] = Counter()
    for batch in batches_of(held, random.Random(0)):
        scores, allowed = run(network, batch)
        for (head, part), (_, right) in zip(heads_of(scores), heads_of(allowed), strict=True):
            guess, truth = part.argmax(-1)[right.any(-1)], right.int().argmax(-1)[right.any(-1)]
            counts[head, "right"] += 2 * int(((guess == truth) & (truth > 0)).sum())
            counts[head, "all"] += int((guess > 0).sum() + (truth > 0).sum())
    return " ".join(f"{head} {counts[head, 'right'] / max(counts[head, 'all'], 1):.3f}" for head in HEADS)


def save(network: Network, speller: Speller, out: Path) -> None:
    """Writes the adapter, and the probabilities that it gives the probes."""
    (out / "testdata").mkdir(parents=True, exist_ok=True)
    save_file(network.adapter(), out / "reader.safetensors", {"labels": json.dumps([f"{head}:{label}" for head, label in LABELS])})
    lines = []
    for before, text in PROBES:
        row = row_of(Example(plain(text), plain(before), ASSISTANT), speller)
        words = run(network, [row])[0][0][row.is_word].exp().tolist()
        lines.append(json.dumps({"before": before, "text": text, "words": [[round(p, 3) or 0 for p in word] for word in words]}, separators=(",", ":")))
    (out / "testdata/pytorch.jsonl").write_text("\n".join(lines) + "\n")


def main() -> None:
    """Trains on all but a fortieth of our examples, which shows how the training goes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("--out", type=Path, default=HERE.parent.parent / "language/tagger")
    parser.add_argument("--passes", type=int, default=6)
    parser.add_argument("--rank", type=int, default=32)
    parser.add_argument("--rate", type=float, default=1.1e-3)
    options = parser.parse_args()
    rng, speller = random.Random(1), Speller()
    torch.manual_seed(1)

    messages = {(m.before, m.text): m for path in sorted((HERE / "examples").glob("*.txt")) for m in examples.read(path)}.values()
    ours = [labelled(m) for m in messages if zlib.crc32(m.text.encode()) % 40]
    held = [row_of(labelled(m), speller) for m in messages if not zlib.crc32(m.text.encode()) % 40]
    sets = {read: [e for e in read(options.data) if e.words] for read in DRAWS}
    replies = [e.before for e in sets[public.memora] + ours if len(e.before) > 12 and e.before_source != USER]
    variations = Variations(ours, replies, rng)
    print(len(ours), "examples;", {read.__name__: len(found) for read, found in sets.items()}, flush=True)

    def draw() -> list[list[Row]]:
        drawn = ours + [e for read, count in DRAWS.items() for e in rng.sample(sets[read], min(count, len(sets[read])))]
        drawn += [variations.pasted() for _ in range(PASTED)] + [variations.listed() for _ in range(LISTED)]
        return batches_of([row_of(variations.of(example), speller) for example in drawn], rng)

    network = Network(options.rank)
    for progress in fit(network, draw, lambda batch: loss_of(network, batch), options.passes, options.rate):
        with torch.no_grad():
            print(f"{progress}: {report(network, held)}", flush=True)
    with torch.no_grad():
        save(network, speller, options.out)


if __name__ == "__main__":
    main()
