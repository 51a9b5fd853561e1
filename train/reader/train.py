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
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from train.adapter import batches, fit
from train.reader import examples, public, relations
from train.reader.network import LABELS, PAIR_LABELS, Network, Speller
from train.reader.vary import Variations
from train.reader.words import ASSISTANT, HEADS, USER, Example, labelled, plain, related

HERE = Path(__file__).parent
BATCH_PIECES = 448
HEAD_WEIGHTS = {"start": 1.5, "act": 1.0, "role": 0.7, "name": 1.5, "category": 0.25, "topic": 0.25, "duration": 0.5, "relation": 0.25, "negated": 0.25, "unnamed": 1.5}
PAIR_WEIGHT = 4
COLUMNS = {label: column for column, label in enumerate(LABELS)}
KEPT = [COLUMNS["act", act] for act in examples.KEPT_ACTS]
# How many examples of each public set one pass draws.
DRAWS = {public.clinc: 600, public.self_instruct: 250, public.personas: 400, public.memora: 700, public.tweets: 1000}
# And how many it puts together from ours.
PASTED, LISTED = 500, 150
# The share of the other examples that a pass has beside the relations and the messages that are being mended.
REVISED = 0.35
# The Go test reads these, with the turn before.
PROBES = [
    ("", "Nothing with peanuts, I'm allergic. Zoë's iPhone broke\nin SÃO PAULO 🥹"),
    ("Which editor do you use these days?", "helix, mostly"),
    ("", "Remind me on Friday to renew a9f3c2e71b04d85f6a9f3c2e71b04d85 for 東京"),
]
PAIR_PROBE = "‹person Ines›, my ‹role boss›, used to work at ‹org Borel› = boss manages me"


@dataclass
class Row:
    """An example as tensors. allowed says which labels each piece may have, and links which each pair of ends has."""

    pieces: Tensor
    kinds: Tensor
    allowed: Tensor
    is_word: Tensor
    states_fact: bool
    ends: Tensor
    links: Tensor | None


def row_of(example: Example, speller: Speller) -> Row:
    """Labels the first piece of each word."""
    pieces, kinds, starts = speller.encode(example)
    allowed, is_word = torch.zeros(len(pieces), len(LABELS), dtype=torch.bool), torch.zeros(len(pieces), dtype=torch.bool)
    cells = [(at, COLUMNS[head, label]) for at, word in starts for head, labels in word.labels.items() for label in labels]
    allowed[[at for at, _ in cells], [column for _, column in cells]] = True
    is_word[[at for at, _ in starts]] = True
    ends, links = torch.zeros(len(pieces), 1 + max(word.end for _, word in starts)), None
    ends[0, 0] = 1
    if example.links is not None:
        ends[[at for at, word in starts if word.end], [word.end for _, word in starts if word.end]] = 1
        links = torch.zeros(ends.shape[1], ends.shape[1], len(PAIR_LABELS), dtype=torch.bool)
        for (source, target), labels in example.links.items():
            if max(source, target) < len(links):
                links[source, target, [PAIR_LABELS.index(label) for label in labels]] = True
    return Row(torch.tensor(pieces), torch.tensor(kinds), allowed, is_word, example.states_fact, ends / ends.sum(0).clamp(min=1), links)


def batches_of(rows: list[Row], rng: random.Random) -> list[list[Row]]:
    """Groups rows into batches."""
    return batches(rows, lambda row: len(row.pieces), BATCH_PIECES, rng)


def heads_of(columns: Tensor) -> Iterator[tuple[str, Tensor]]:
    """Splits a tensor with a column for each label by head."""
    return zip(HEADS, columns.split([len(labels) for labels in HEADS.values()], -1), strict=True)


def run(network: Network, batch: list[Row]) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the log probability of each label, whether it is allowed, and the logits of each pair of ends."""
    most = max(row.ends.shape[1] for row in batch)
    ends = pad_sequence([torch.nn.functional.pad(row.ends, (0, most - row.ends.shape[1])) for row in batch], True)
    logits, pairs = network(pad_sequence([row.pieces for row in batch], True), pad_sequence([row.kinds for row in batch], True), ends)
    return torch.cat([part.log_softmax(-1) for _, part in heads_of(logits)], -1), pad_sequence([row.allowed for row in batch], True), pairs


def known_pairs(batch: list[Row], pairs: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the logits and the right labels of all pairs of two different ends, in the rows whose relations are known."""
    logits, right = [pairs[0, 0, :0]], [torch.zeros(0, len(PAIR_LABELS), dtype=torch.bool)]
    for row, found in zip(batch, pairs, strict=True):
        if row.links is not None:
            different = ~torch.eye(count := len(row.links), dtype=torch.bool)
            logits.append(found[:count, :count][different])
            right.append(row.links[different])
    return torch.cat(logits), torch.cat(right)


def pair_loss(logits: Tensor, right: Tensor) -> Tensor:
    """Pushes each right label above zero and all others below it. A flag counts only where there is a relation."""
    labels, softplus = len(relations.LINKS), torch.nn.functional.softplus
    signed = torch.where(right, -logits, logits)
    loss = sum(softplus(signed[:, :labels].masked_fill(side, -1e4).logsumexp(-1)).sum() for side in (right[:, :labels], ~right[:, :labels]))
    total: Tensor = loss + softplus(signed[right.any(-1), labels:]).sum()
    return total


def loss_of(network: Network, batch: list[Row]) -> Tensor:
    """Returns the negative log probability of the allowed labels. A short message counts for more than its words would."""
    scores, allowed, pairs = run(network, batch)
    weights = torch.tensor([(16 / int(row.is_word.sum())) ** 0.4 for row in batch])[:, None]
    total = PAIR_WEIGHT * pair_loss(*known_pairs(batch, pairs))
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
        scores, allowed, pairs = run(network, batch)
        logits, links = known_pairs(batch, pairs)
        counts["pair", "right"] += 2 * int(((logits > 0) & links)[:, : len(relations.LINKS)].sum())
        counts["pair", "all"] += int((logits > 0)[:, : len(relations.LINKS)].sum() + links[:, : len(relations.LINKS)].sum())
        for (head, part), (_, right) in zip(heads_of(scores), heads_of(allowed), strict=True):
            guess, truth = part.argmax(-1)[right.any(-1)], right.int().argmax(-1)[right.any(-1)]
            counts[head, "right"] += 2 * int(((guess == truth) & (truth > 0)).sum())
            counts[head, "all"] += int((guess > 0).sum() + (truth > 0).sum())
    return " ".join(f"{head} {counts[head, 'right'] / max(counts[head, 'all'], 1):.3f}" for head in [*HEADS, "pair"])


def save(network: Network, speller: Speller, out: Path) -> None:
    """Writes the adapter, and the probabilities that it gives the probes."""
    (out / "testdata").mkdir(parents=True, exist_ok=True)
    labels = {"labels": json.dumps([f"{head}:{label}" for head, label in LABELS]), "pair_labels": json.dumps(PAIR_LABELS)}
    save_file(network.adapter(), out / "reader.safetensors", labels)
    probe = relations.related_of(PAIR_PROBE)
    pairs = run(network, [row_of(related(probe), speller)])[2][0].sigmoid().tolist()
    odds = [[[round(p, 2) or 0 for p in pair] for pair in source] for source in pairs]
    spans = [{"start": end.start, "end": end.end} for end in probe.ends]
    (out / "testdata/pairs.json").write_text(json.dumps({"text": probe.text, "ends": spans, "odds": odds}, separators=(",", ":")) + "\n")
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
    parser.add_argument("--mend", type=Path, nargs="*", help="go on from the adapter in --out, with the relations and these files of messages")
    options = parser.parse_args()
    rng, speller = random.Random(1), Speller()
    torch.manual_seed(1)

    messages = {(m.before, m.text): m for path in sorted((HERE / "examples").glob("*.txt")) for m in examples.read(path)}.values()
    ours = [labelled(m) for m in messages if zlib.crc32(m.text.encode()) % 40]
    held = [row_of(labelled(m), speller) for m in messages if not zlib.crc32(m.text.encode()) % 40]
    texts = {text.text: text for path in sorted((HERE / "relations").glob("*.txt")) for text in relations.read(path)}.values()
    linked = [related(text) for text in texts if zlib.crc32(text.text.encode()) % 40]
    held += [row_of(related(text), speller) for text in texts if not zlib.crc32(text.text.encode()) % 40]
    mending = [labelled(m) for path in options.mend or [] for m in examples.read(path) if zlib.crc32(m.text.encode()) % 40]
    sets = {read: [e for e in read(options.data) if e.words] for read in DRAWS}
    replies = [e.before for e in sets[public.memora] + ours if len(e.before) > 12 and e.before_source != USER]
    variations = Variations(ours, replies, rng)
    print(len(ours), "examples;", {read.__name__: len(found) for read, found in sets.items()}, flush=True)

    def draw() -> list[list[Row]]:
        drawn = ours + [e for read, count in DRAWS.items() for e in rng.sample(sets[read], min(count, len(sets[read])))]
        drawn += [variations.pasted() for _ in range(PASTED)] + [variations.listed() for _ in range(LISTED)]
        if options.mend is not None:
            drawn = mending + rng.sample(drawn, int(REVISED * len(drawn)))
        return batches_of([row_of(variations.of(example), speller) for example in drawn + linked], rng)

    network = Network(options.rank)
    if options.mend is not None:
        network.resume(load_file(options.out / "reader.safetensors"))
    for progress in fit(network, draw, lambda batch: loss_of(network, batch), options.passes, options.rate):
        with torch.no_grad():
            save(network, speller, options.out)
            print(f"{progress}: {report(network, held)}", flush=True)


if __name__ == "__main__":
    main()
