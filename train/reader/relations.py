"""Reads the texts that RELATIONS.md describes. As a command, it checks files and counts their labels."""

import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from train.reader.examples import NAME_TYPES, Span, one_of

ME = "me"
UNNAMED = ["role", "kind", "part", "ask"]
FLAGS = ["past", "asked"]
LINKS = [
    "is", "mother_of", "father_of", "parent_of", "son_of", "daughter_of", "child_of", "sister_of", "brother_of", "sibling_of", "grandmother_of",
    "grandfather_of", "grandparent_of", "grandchild_of", "aunt_of", "uncle_of", "niece_of", "nephew_of", "cousin_of", "relative_of", "married_to",
    "girlfriend_of", "boyfriend_of", "partner_of", "friend_of", "colleague_of", "works_with", "manages", "reports_to", "mentor_of", "assistant_of",
    "neighbour_of", "roommate_of", "serves", "client_of", "has_dog", "has_cat", "has_pet", "lives_in", "born_in", "comes_from", "located_in",
    "works_at", "works_as", "works_on", "leads", "founded", "studies_at", "member_of", "owns", "uses", "depends_on", "part_of", "likes", "dislikes",
    "allergic_to", "has_condition", "takes", "speaks", "practises",
]  # fmt: skip

END = re.compile(r"‹(\w+) ([^‹›]+)›")


@dataclass(frozen=True)
class Link:
    """A relation between two ends, which are spelled in lower case."""

    source: str
    label: str
    target: str
    flags: tuple[str, ...]


@dataclass
class Related:
    """A text, its marked ends and its relations."""

    text: str
    ends: list[Span]
    links: list[Link]


def link_of(written: str, ends: set[str]) -> Link:
    """Reads "from label to", and any flags after it."""
    words = written.lower().split()
    flags = tuple(word for word in words[3:][-2:] if word in FLAGS)
    words = words[: len(words) - len(flags)]
    for at, label in enumerate(words):
        source, target = " ".join(words[:at]), " ".join(words[at + 1 :])
        if label in LINKS and source != target and {source, target} <= ends:
            return Link(source, label, target, flags)
    raise ValueError(f"{written!r} needs a label between two different ends that are marked")


def related_of(line: str) -> Related:
    """Reads one line, or raises ValueError."""
    marked, separator, written = line.strip().rpartition(" = ")
    if not separator:
        raise ValueError("it needs a text, ' = ' and its relations")
    text, ends, at = "", [], 0
    for end in END.finditer(marked):
        text, at = text + marked[at : end.start()], end.end()
        ends.append(Span(len(text), len(text) + len(end[2]), one_of(end[1], NAME_TYPES + UNNAMED)))
        text += end[2]
    text += marked[at:]
    if "‹" in text or "›" in text:
        raise ValueError("a mark is not closed, or lies inside another")
    spelled = {text[end.start : end.end].lower(): end.label for end in ends}
    links = [link_of(one, {ME, *spelled}) for one in written.split(";") if one.strip() != "-"]
    if unused := [end for end, kind in spelled.items() if kind in ("role", "kind", "ask") and not any(end in (k.source, k.target) for k in links)]:
        raise ValueError(f"{unused[0]!r} is marked, and is in no relation")
    return Related(text, ends, links)


def read(path: Path) -> list[Related]:
    """Returns a file's texts. Its ValueError names every line that is wrong."""
    found, faults = [], []
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        try:
            found += [related_of(line)] if line.strip() else []
        except ValueError as fault:
            faults.append(f"{path}:{number}: {fault}")
    if faults:
        raise ValueError("\n".join(faults))
    return found


if __name__ == "__main__":
    try:
        texts = [text for name in sys.argv[1:] for text in read(Path(name))]
    except ValueError as error:
        sys.exit(str(error))
    print(len(texts), "texts;", dict(Counter(link.label for text in texts for link in text.links).most_common()))
