"""Turns a message into words, each with the labels that it may have. The Go reader splits words in the same way."""

import unicodedata
from dataclasses import dataclass, field
from itertools import groupby

from train.reader.examples import (
    CATEGORIES,
    DURATIONS,
    KEPT_ACTS,
    NAME_TYPES,
    OTHER_ACTS,
    RELATIONS,
    ROLES,
    TOPICS,
    Message,
    Span,
)
from train.reader.relations import ME, UNNAMED, Related


def spans_of(labels: list[str]) -> list[str]:
    """Returns the labels that mark spans: outside any, and the beginning and the inside of each kind."""
    return ["O"] + [f"{edge}-{label}" for label in labels for edge in "BI"]


HEADS = {
    "start": ["no", "yes"],
    "act": KEPT_ACTS + OTHER_ACTS,
    "role": spans_of(ROLES),
    "name": spans_of(NAME_TYPES),
    "category": CATEGORIES,
    "topic": TOPICS,
    "duration": DURATIONS,
    "relation": ["none", *RELATIONS],
    "negated": ["no", "yes"],
    "unnamed": spans_of(UNNAMED),
}

# What stands before a word, and whose words they are.
SPACE, JOINED, LINE_BREAK = range(3)
MESSAGE, ASSISTANT, USER, EARLIER = range(4)


@dataclass
class Word:
    """A word or a punctuation mark. A head with no entry in labels is not trained on it. end numbers the ends of relations from 1."""

    text: str
    gap: int = SPACE
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)
    end: int = 0

    def shape(self) -> int:
        """Numbers the word's case and its gap from 0 to 11, since the base model sees neither."""
        capitals = [c.isupper() for c in self.text]
        if not any(capitals):
            case = 0
        elif not any(capitals[1:]):
            case = 1
        else:
            case = 3 if any(c.islower() for c in self.text) else 2
        return 3 * case + self.gap


@dataclass
class Example:
    """A message to train on. If states_fact is set, some of its words are kept, and it is not known which."""

    words: list[Word]
    before: list[Word] = field(default_factory=list)
    before_source: int = ASSISTANT
    states_fact: bool = False
    # Each relation's labels and flags, by its two ends, of which 0 is the speaker. None if they are not known.
    links: dict[tuple[int, int], set[str]] | None = None


def split(text: str) -> list[tuple[int, Word]]:
    """Returns each run of letters and digits, and each other visible character, with its offset."""
    found: list[tuple[int, Word]] = []
    at, gap = 0, LINE_BREAK
    for kind, group in groupby(text, lambda c: unicodedata.category(c)[0].translate(str.maketrans("MNC", "LLZ"))):
        run = "".join(group)
        if kind == "Z":
            gap = LINE_BREAK if "\n" in run or not found else SPACE
        else:
            for i, part in enumerate([run] if kind == "L" else run):
                found.append((at + i, Word(part, gap)))
                gap = JOINED
        at += len(run)
    return found


def plain(text: str, **labels: tuple[str, ...]) -> list[Word]:
    """Returns a text's words, all with the same labels."""
    return [Word(word.text, word.gap, dict(labels)) for _, word in split(text)]


def mark(words: list[tuple[int, Word]], head: str, spans: list[Span]) -> None:
    """Labels the words of each span."""
    for span in spans:
        inside = [word for at, word in words if at < span.end and at + len(word.text) > span.start]
        for i, word in enumerate(inside):
            word.labels[head] = (f"{'I' if i else 'B'}-{span.label}",)


def labelled(message: Message) -> Example:
    """Gives each word the labels of its part and of its spans."""
    words = split(message.text)
    for part in message.parts:
        for i, word in enumerate(word for at, word in words if part.start <= at < part.end):
            word.labels = {"act": (part.act,), "name": ("O",)}
            # Where one line of a paste ends and the next begins is of no use.
            if i or part.act != "paste":
                word.labels["start"] = ("no" if i else "yes",)
            if part.category:
                word.labels |= {
                    "role": ("O",),
                    "category": (part.category,),
                    "topic": (part.topic,),
                    "duration": (part.duration,),
                    "relation": (part.relation or "none",),
                    "negated": ("yes" if part.negated else "no",),
                }
    mark(words, "role", message.roles)
    mark(words, "name", message.names)
    return Example([word for _, word in words], plain(message.before), USER if message.before_is_users else ASSISTANT)


def related(text: Related) -> Example:
    """Gives each word the labels of its end. Ends with the same spelling have the same number."""
    words, numbers = split(text.text), {ME: 0}
    for _, word in words:
        word.labels = {"name": ("O",), "unnamed": ("O",)}
    mark(words, "name", [end for end in text.ends if end.label not in UNNAMED])
    mark(words, "unnamed", [end for end in text.ends if end.label in UNNAMED])
    for end in text.ends:
        number = numbers.setdefault(text.text[end.start : end.end].lower(), len(numbers))
        for at, word in words:
            if at < end.end and at + len(word.text) > end.start:
                word.end = number
    links: dict[tuple[int, int], set[str]] = {}
    for link in text.links:
        links.setdefault((numbers[link.source], numbers[link.target]), set()).update((link.label, *link.flags))
    return Example([word for _, word in words], links=links)
