"""Makes new examples of old ones, so that each pass over the data sees other names, typos and surroundings."""

import random
from collections import defaultdict
from copy import deepcopy

from train.reader.words import (
    EARLIER,
    JOINED,
    LINE_BREAK,
    SPACE,
    USER,
    Example,
    Word,
    plain,
)

# The Go reader gives a later part of a message as many words of its opening, and of what came just before.
OPENING_WORDS = 12


def names_in(words: list[Word]) -> list[tuple[int, int, str]]:
    """Returns the start, end and type of each name whose type is sure."""
    found: list[tuple[int, int, str]] = []
    for i, word in enumerate(words):
        labels = word.labels.get("name", ("O",))
        if labels[0].startswith("B-") and len(labels) == 1:
            found.append((i, i + 1, labels[0][2:]))
        elif labels[0].startswith("I-") and found and found[-1][1] == i:
            found[-1] = (found[-1][0], i + 1, found[-1][2])
    return found


def start_of_paste(words: list[Word]) -> int:
    """Returns the index of the first pasted word, or 0."""
    return next((i for i, word in enumerate(words) if word.labels.get("act") == ("paste",)), 0)


class Variations:
    """Varies examples at random."""

    def __init__(self, examples: list[Example], replies: list[list[Word]], rng: random.Random) -> None:
        """Takes the examples to draw names and further sentences from, and some turns of an assistant."""
        self.rng, self.replies = rng, replies
        self.alone = [e for e in examples if not e.before and all(w.labels.get("act") not in (("paste",), ("unreal",)) for w in e.words)]
        # The requests that hand over a text on a new line, and the messages that could be that text.
        self.handovers = [e.words[:at] for e in examples if 0 < (at := start_of_paste(e.words)) < 15 and e.words[at].gap == LINE_BREAK]
        self.handovers = [words for words in self.handovers if words[-1].labels["act"] in (("request",), ("ask",))]
        self.statements = [e for e in self.alone if len(e.words) > 6 and all("category" in w.labels for w in e.words)]
        self.names: dict[str, list[list[Word]]] = defaultdict(list)
        for example in examples:
            for start, end, kind in names_in(example.words):
                self.names[kind].append(example.words[start:end])

    def of(self, original: Example) -> Example:
        """Returns a variation of an example."""
        example, chance = deepcopy(original), self.rng.random
        if chance() < 0.35 and not example.before:
            self.swap_names(example.words)
        if chance() < 0.08 and self.can_lengthen(example):
            for _ in range(self.rng.choice([1, 1, 2, 5])):
                more = deepcopy(self.rng.choice(self.alone).words)
                more[0].gap = self.rng.choice([SPACE, LINE_BREAK]) if "category" in example.words[-1].labels else SPACE
                example.words += more
        if chance() < 0.15:
            for word in example.words:
                word.text = word.text.lower()
            if chance() < 0.5:
                example.words = without_punctuation(example.words)
        if chance() < 0.1:
            self.add_typo(self.rng.choice(example.words))
        if chance() < 0.15 and example.words[-1].text in ".?!" and len(example.words) > 1:
            example.words.pop()
        if example.links is not None:  # relations are read from a text alone
            return example
        if len(example.words) > 50 and chance() < 0.3 and not example.states_fact:
            self.start_later(example)
        elif not example.before and len(example.words) > 5 and chance() < 0.15:
            example.before = self.rng.choice(self.replies)
        elif not example.before and len(example.words) > 5 and chance() < 0.04:
            example.before, example.before_source = self.rng.choice(self.alone).words, USER
        return example

    def pasted(self) -> Example:
        """Returns a request with some facts pasted after it. Only the request shows that they are not the user's."""
        words = deepcopy([word for example in self.rng.sample(self.statements, self.rng.choice([1, 2, 2, 3])) for word in example.words])
        for i, word in enumerate(words):
            word.labels = {"act": ("paste",), "name": word.labels["name"]}
            word.gap = SPACE if i and word.gap == LINE_BREAK else word.gap
        return Example(deepcopy(self.rng.choice(self.handovers)) + words)

    def listed(self) -> Example:
        """Returns many facts in a row."""
        words = deepcopy([word for example in self.rng.sample(self.statements, self.rng.randint(3, 9)) for word in example.words])
        for word in words[1:] if self.rng.random() < 0.7 else []:
            word.gap = SPACE if word.gap == LINE_BREAK else word.gap
        return Example(words)

    @staticmethod
    def can_lengthen(example: Example) -> bool:
        """Reports whether what follows an example would still be the user's own words."""
        return all(len(acts := word.labels.get("act", ())) == 1 and acts[0] not in ("paste", "unreal") for word in example.words)

    def swap_names(self, words: list[Word]) -> None:
        """Replaces each name of a person, pet, place or organisation with another of its type."""
        chosen: dict[str, list[Word]] = {}
        for start, end, kind in reversed(names_in(words)):
            if kind not in ("person", "pet", "place", "org", "project"):
                continue
            first = words[start]
            other = deepcopy(chosen.setdefault(first.text.lower(), self.rng.choice(self.names[kind])))
            for i, word in enumerate(other):
                word.labels, word.end = first.labels | {"name": word.labels["name"]}, first.end
                if first.text.islower():
                    word.text = word.text.lower()
                elif word.text.islower() and len(word.text) > 3:
                    word.text = word.text.capitalize()
                if i:
                    word.labels["start"] = ("no",)
                    if "role" in word.labels:
                        word.labels["role"] = (word.labels["role"][0].replace("B-", "I-"),)
            other[0].gap = first.gap
            words[start:end] = other

    def add_typo(self, word: Word) -> None:
        """Drops, doubles or swaps a letter."""
        if len(text := word.text) > 3:
            at = self.rng.randrange(1, len(text) - 1)
            word.text = text[:at] + self.rng.choice([text[at + 1], text[at] * 2 + text[at + 1], text[at + 1] + text[at]]) + text[at + 2 :]

    def start_later(self, example: Example) -> None:
        """Makes an example of the later part of a long message, as the reader sees it: after its opening and its last words."""
        words = example.words
        cuts = [i for i in range(2 * OPENING_WORDS, len(words) - 5) if words[i].gap == LINE_BREAK or words[i - 1].text in ".!?"]
        if cuts:
            cut = self.rng.choice(cuts)
            example.before, example.before_source = words[:OPENING_WORDS] + words[cut - OPENING_WORDS : cut], EARLIER
            example.words = words[cut:]


def without_punctuation(words: list[Word]) -> list[Word]:
    """Drops full stops and commas, and joins "i'm" into "im"."""
    kept: list[Word] = []
    for word, following in zip(words, [*words[1:], *plain("end")], strict=True):
        if word.text in ".,!?" and following.gap != JOINED:
            continue
        if word.gap == JOINED and len(kept) > 1 and kept[-1].text in "'’" and word.text in ("m", "t", "ve"):
            kept.pop()
            kept[-1].text += word.text
        else:
            kept.append(word)
    return kept or words
