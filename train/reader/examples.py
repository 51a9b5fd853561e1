"""Reads the labelled messages that LABELS.md describes. As a command, it checks files and counts their labels."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

KEPT_ACTS = ["fact", "change", "fix", "rule", "remind"]
OTHER_ACTS = ["ask", "request", "chat", "unreal", "paste", "yes", "no", "skip", "keep", "private", "forget"]
CATEGORIES = ["fact", "preference", "decision", "rule", "reminder", "error", "skill"]
TOPICS = ["identity", "goals", "people", "projects", "facts"]
DURATIONS = ["lasting", "event", "plan"]
RELATIONS = [
    "lives_in", "born_in", "comes_from", "works_at", "works_as", "works_on", "studies_at", "member_of", "partner_of", "parent_of",
    "child_of", "sibling_of", "relative_of", "friend_of", "colleague_of", "reports_to", "manages", "has_pet", "owns", "uses",
    "depends_on", "likes", "dislikes", "allergic_to", "has_condition", "takes", "speaks", "named",
]  # fmt: skip
ROLES = ["s", "a", "v"]
NAME_TYPES = ["person", "org", "place", "project", "app", "pet", "thing"]

MARK = re.compile(r"([«‹])(\w+) |([»›])")


@dataclass(frozen=True)
class Span:
    """A stretch of a message, in characters."""

    start: int
    end: int
    label: str


@dataclass(frozen=True)
class Part:
    """A stretch of a message with one act. The other labels are empty unless it is kept."""

    start: int
    end: int
    act: str
    category: str = ""
    topic: str = ""
    duration: str = ""
    relation: str = ""
    negated: bool = False


@dataclass
class Message:
    """A user's message, and the turn before it."""

    text: str = ""
    before: str = ""
    before_is_users: bool = False
    parts: list[Part] = field(default_factory=list)
    roles: list[Span] = field(default_factory=list)
    names: list[Span] = field(default_factory=list)

    def add_line(self, line: str) -> None:
        """Adds one line of a file, or raises ValueError."""
        if line.startswith(">"):
            self.before, self.before_is_users = MARK.sub("", line.lstrip(">").strip()), line.startswith(">>")
            return
        labels, separator, marked = line.partition(" | ")
        if not separator or not marked.strip():
            raise ValueError("it needs labels, ' | ' and a text")
        if self.text and not self.text.endswith("\n"):
            self.text += " "
        start = len(self.text)
        self.add_marked(marked.strip().rstrip("¶ ").replace("¶", "\n"))
        self.parts.append(part_of(labels.split(), start, len(self.text)))
        if marked.rstrip().endswith("¶"):
            self.text += "\n"

    def add_marked(self, marked: str) -> None:
        """Adds a text without its marks, and the spans that they stand for."""
        opened: list[tuple[str, str, int]] = []
        at = 0
        for mark in MARK.finditer(marked):
            self.text, at = self.text + marked[at : mark.start()], mark.end()
            if mark[1]:
                opened.append((mark[1], mark[2], len(self.text)))
                continue
            if not opened or opened[-1][0] + mark[3] not in ("«»", "‹›"):
                raise ValueError(f"{mark[3]} closes nothing")
            bracket, label, start = opened.pop()
            spans, allowed = (self.roles, ROLES) if bracket == "«" else (self.names, NAME_TYPES)
            spans.append(Span(start, len(self.text), one_of(label, allowed)))
        if opened:
            raise ValueError(f"{opened[-1][0]}{opened[-1][1]} is not closed")
        self.text += marked[at:]


def one_of(label: str, allowed: list[str]) -> str:
    """Returns a label if it is allowed."""
    if label not in allowed:
        raise ValueError(f"{label!r} is not one of {', '.join(allowed)}")
    return label


def part_of(labels: list[str], start: int, end: int) -> Part:
    """Reads the labels of a part."""
    if len(labels) == 1 and labels[0] in OTHER_ACTS:
        return Part(start, end, labels[0])
    if len(labels) < 4:
        raise ValueError("it needs one act that is not kept, or an act, a category, a topic and a duration")
    relations = [one_of(label, RELATIONS) for label in labels[4:] if label != "neg"]
    act, category, topic, duration = map(one_of, labels, [KEPT_ACTS, CATEGORIES, TOPICS, DURATIONS])
    return Part(start, end, act, category, topic, duration, relations[0] if relations else "", "neg" in labels)


def read(path: Path) -> list[Message]:
    """Returns a file's messages. Its ValueError names every line that is wrong."""
    messages, faults = [Message()], []
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        try:
            if line.strip():
                messages[-1].add_line(line)
            else:
                messages.append(Message())
        except ValueError as fault:
            faults.append(f"{path}:{number}: {fault}")
    if faults:
        raise ValueError("\n".join(faults))
    return [message for message in messages if message.parts]


if __name__ == "__main__":
    try:
        found = [message for name in sys.argv[1:] for message in read(Path(name))]
    except ValueError as error:
        sys.exit(str(error))
    print(len(found), "messages;", dict(Counter(part.act for message in found for part in message.parts).most_common()))
