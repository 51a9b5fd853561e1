"""Varies the pairs for each pass, and pairs questions with statements of other groups."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from train.answerer.questions import Pair

WORD = re.compile(r"[a-z]{3,}")
# A word that more statements have says nothing of their topic.
COMMON = 150


class Variations:
    """Draws on all the pairs."""

    def __init__(self, pairs: list[Pair], rng: random.Random) -> None:
        """Lists the statements by their words, and the words of the questions that each answers."""
        self.rng, self.pairs = rng, pairs
        self.having: dict[str, list[str]] = defaultdict(list)
        self.answered: dict[str, list[set[str]]] = defaultdict(list)
        for statement in dict.fromkeys(pair.statement for pair in pairs):
            for word in set(WORD.findall(statement.lower())):
                self.having[word].append(statement)
        for pair in pairs:
            if pair.label != "-":
                self.answered[pair.statement].append(set(WORD.findall(pair.question.lower())))

    def of(self, pair: Pair) -> Pair:
        """Changes the last marks, and may drop the question's apostrophes."""
        question, statement = pair.question.rstrip("?") + "?" * (self.rng.random() < 0.6), pair.statement
        if self.rng.random() < 0.15:
            question = question.replace("'", "")
        if self.rng.random() < 0.3:
            statement = statement.removesuffix(".") if statement.endswith(".") and not pair.answer.endswith(".") else statement + "." * statement[-1].isalnum()
        return replace(pair, question=question, statement=statement)

    def stranger(self) -> Pair | None:
        """Returns a question with another group's statement, at times one that shares a word. None if that may well answer it."""
        pair = self.rng.choice(self.pairs)
        words = set(WORD.findall(pair.question.lower()))
        shared = [word for word in sorted(words) if 1 < len(self.having[word]) < COMMON]
        statement = self.rng.choice(self.having[self.rng.choice(shared)]) if shared and self.rng.random() < 0.2 else self.rng.choice(self.pairs).statement
        if statement == pair.statement or any(len(words & other) > 0.45 * len(words | other) for other in self.answered[statement]):
            return None
        return Pair(pair.question, statement, "-")
