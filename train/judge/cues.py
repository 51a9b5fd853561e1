"""Learns which words of a change point to which words of the fact that it changes, such as "moved" to "live"."""

import re
from collections import Counter
from itertools import product
from pathlib import Path

from train.judge.pairs import CHANGES, Pair

WORD = re.compile(r"[a-z]{3,}")
# A cue needs this many groups, this share of the changes with its word, and to be this many times likelier than by chance.
LEAST_GROUPS, LEAST_SHARE, LEAST_LIFT = 3, 0.03, 4
MOST_CUES = 3


def stem(word: str) -> str:
    """Cuts a common ending off, so that "lives" and "living" count together."""
    return re.sub(r"(?<=...)(?:es|ed|ing|e|s)$", "", word)


def write(pairs: list[Pair], path: Path) -> None:
    """Writes a line for each word, with its cues after it."""
    changes = [(pair.older.lower(), set(WORD.findall(pair.newer.lower()))) for pair in pairs if pair.label in CHANGES]
    olders = {older: {stem(word) for word in WORD.findall(older)} for older, _ in changes}
    spelling = {stem(word): word for word, _ in reversed(Counter(WORD.findall(" ".join(olders))).most_common())}
    in_older, in_newer = Counter(w for words in olders.values() for w in words), Counter(w for _, words in changes for w in words)
    found = {(older, both) for older, words in changes for both in product(words, olders[older] - {stem(word) for word in words})}
    together = Counter(both for _, both in found)
    cues: dict[str, list[str]] = {}
    for (word, cue), count in sorted(together.items(), key=lambda item: (-item[1], item[0])):
        share = count / in_newer[word]
        if count >= LEAST_GROUPS and share >= max(LEAST_SHARE, LEAST_LIFT * in_older[cue] / len(olders)):
            cues.setdefault(word, []).append(spelling[cue])
    path.write_text("".join(f"{word} {' '.join(best[:MOST_CUES])}\n" for word, best in sorted(cues.items())))
