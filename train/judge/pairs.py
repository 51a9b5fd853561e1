"""Reads labelled pairs, in the format of LABELS.md. Run as a script, it checks files and counts their labels."""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# The judge's outputs, by the letters that stand for them.
LABELS = {"C": "coexists", "R": "replaces", "E": "ends", "N": "opposes", "P": "partly", "X": "doubts", "S": "same", "D": "more", "G": "less"}
RETIRES, CHANGES = "REN", "RENPX"


@dataclass(frozen=True)
class Pair:
    """Two statements, and the letter for how the newer bears on the older."""

    older: str
    newer: str
    label: str


def read(path: Path) -> list[Pair]:
    """Returns a file's pairs, or raises ValueError for its first bad line."""
    pairs, older = [], ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        label, _, text = line.strip().partition(" ")
        if label in ("", "O"):
            older = text
        elif label in LABELS and older and text:
            pairs.append(Pair(older, text, label))
        else:
            raise ValueError(f"{path}:{number}: want a label and a statement, in a group that starts with O")
    return pairs


if __name__ == "__main__":
    try:
        found = [pair for name in sys.argv[1:] for pair in read(Path(name))]
    except ValueError as error:
        sys.exit(str(error))
    print(len(found), "pairs;", dict(Counter(pair.label for pair in found).most_common()))
