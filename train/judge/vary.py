"""Varies a pair for each pass, in ways that keep its label or change it predictably."""

import random
import re
from collections import Counter

from train.judge.pairs import Pair

WORD = re.compile(r"[^\W\d_]{3,}")
FIRST_PERSON = re.compile(r"\b(?:i|im|ive|my|me)\b", re.IGNORECASE)
# The label that a pair has when it is turned round.
REVERSED = {"S": "S", "D": "G", "G": "D", "C": "C"}


class Variations:
    """Draws on the names of all the pairs."""

    def __init__(self, pairs: list[Pair], rng: random.Random) -> None:
        """Takes a word for a name if it is rare, has a capital inside a statement, and is seldom without one."""
        self.rng, self.pairs = rng, pairs
        texts = sorted({text for pair in pairs for text in (pair.older, pair.newer)})
        counts = Counter(word for text in texts for word in WORD.findall(text))
        inside = {word for text in texts for word in WORD.findall(text)[1:] if word.istitle()}
        self.names = sorted(word for word in inside if counts[word.lower()] <= 1 and counts[word] < 12)

    def of(self, pair: Pair) -> Pair:
        """Returns a variation of a pair."""
        chance = self.rng.random
        older, newer, label = pair.older, pair.newer, pair.label
        if label in REVERSED and chance() < (0.15 if label == "C" else 0.4):
            older, newer, label = newer, older, REVERSED[label]
        older, newer = self.untidy(older), self.untidy(newer)
        if chance() < 0.05 and FIRST_PERSON.search(older) and FIRST_PERSON.search(newer):
            first, second = self.rng.sample(self.names, 2)
            if chance() < 0.5:
                return Pair(f"{first} said: {older}", f"{second} said: {newer}", "C")
            return Pair(f"{first} said: {older}", f"{first} said: {newer}", label)
        return Pair(older, newer, label)

    def untidy(self, text: str) -> str:
        """Changes a text's case and its last mark, and may drop a letter."""
        chance = self.rng.random
        if chance() < 0.12:
            text = text.lower()
        elif chance() < 0.3:
            text = text[0].upper() + text[1:]
        if chance() < 0.4:
            text = text[:-1] if text.endswith(".") else text + "." * text[-1].isalnum()
        if chance() < 0.04 and (long := [m for m in WORD.finditer(text) if len(m[0]) > 5 and m[0].islower()]):
            word = self.rng.choice(long)
            at = self.rng.randrange(word.start() + 2, word.end())
            text = text[:at] + text[at + 1 :]
        return text

    def strangers(self) -> Pair:
        """Returns two statements from different groups, which nearly always coexist."""
        first, second = self.rng.sample(self.pairs, 2)
        return Pair(self.untidy(first.older), self.untidy(second.newer), "C")
