"""Reads labelled questions, in the format of LABELS.md. Run as a script, it checks files and counts their labels."""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# The answerer's verdicts, by the marks that stand for them.
LABELS = {"-": "none", "+": "answers", "W": "event", "Y": "yes", "N": "no", "P": "formerly"}
WITH_WORDS = "+P"


@dataclass(frozen=True)
class Pair:
    """A question, a statement, and the statement's words that answer it."""

    question: str
    statement: str
    label: str
    answer: str = ""


def read(path: Path) -> list[Pair]:
    """Returns a file's pairs. Its ValueError names every line that is wrong."""
    pairs, faults, statement = [], [], ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        label, _, text = line.strip().partition(" ")
        question, _, answer = (part.strip() for part in text.partition(" | "))
        if label in ("", "S"):
            statement = text
        elif label not in LABELS or not statement or not question:
            faults.append(f"{path}:{number}: want a label and a question, in a group that starts with S")
        elif (label in WITH_WORDS) != bool(answer) or answer not in statement:
            faults.append(f"{path}:{number}: + and P, and no others, need words that are copied exactly from the statement")
        else:
            pairs.append(Pair(question, statement, label, answer))
    if faults:
        raise ValueError("\n".join(faults))
    return pairs


if __name__ == "__main__":
    try:
        found = [pair for name in sys.argv[1:] for pair in read(Path(name))]
    except ValueError as error:
        sys.exit(str(error))
    print(len(found), "pairs;", dict(Counter(pair.label for pair in found).most_common()))
