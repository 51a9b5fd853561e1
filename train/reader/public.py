"""Reads the public sets that README.md lists. Their labels say less than ours, so a word may have any of several."""

import csv
import gzip
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from train.reader.examples import KEPT_ACTS, OTHER_ACTS
from train.reader.words import JOINED, LINE_BREAK, SPACE, Example, Word, plain

NOT_KEPT = tuple(OTHER_ACTS)

CLINC_ACTS = {"yes": ("yes",), "no": ("no",), "maybe": ("skip", "chat")}
# Requests of these intents often state something that is worth keeping.
CLINC_MIXED = re.compile(r"_update$|^(travel_notification|pto_request|schedule_|change_|report_|damaged_card|lost_luggage|whisper_mode)")

NAME_TYPES = {
    "person": ("person", "pet"), "PER": ("person", "pet"), "location": ("place", "org"), "LOC": ("place",), "ORG": ("org", "app"),
    "corporation": ("org", "app"), "group": ("org",), "product": ("thing", "app"), "creative-work": ("thing",),
}  # fmt: skip
# The Broad Twitter Corpus marks no products or titles.
UNMARKED = ("O", "B-thing", "I-thing", "B-app", "I-app")


def text_of(path: Path) -> str:
    """Returns the text of a gzipped file."""
    return gzip.decompress(path.read_bytes()).decode()


def clinc(folder: Path) -> Iterator[Example]:
    """Yields short requests, of which nearly none states a fact."""
    rows = json.loads(text_of(folder / "training/clinc150.json.gz"))
    for text, intent in rows["train"] + rows["oos_train"] + rows["oos_test"]:
        if intent in ("change_user_name", "reminder_update"):
            yield Example(plain(text), states_fact=intent == "change_user_name" or " to " in text)
        elif not CLINC_MIXED.search(intent):
            yield Example(plain(text, act=CLINC_ACTS.get(intent, NOT_KEPT)))


def self_instruct(folder: Path) -> Iterator[Example]:
    """Yields tasks, many with a pasted text."""
    for line in text_of(folder / "training/self-instruct.jsonl.gz").splitlines():
        task = json.loads(line)
        yield Example(plain(task["instruction"], act=NOT_KEPT) + plain(task["instances"][0]["input"], act=("paste", "request", "ask", "unreal")))


def personas(folder: Path) -> Iterator[Example]:
    """Yields the facts that describe each speaker."""
    facts: set[str] = set()
    for path in sorted(folder.glob("training/persona-chat-*.csv.gz")):
        for row in csv.DictReader(text_of(path).splitlines(keepends=True)):
            facts.update(row["user 1 personas"].splitlines(), row["user 2 personas"].splitlines())
    for fact in sorted(facts):
        if not re.search(r"\b(wish|would|dream)\b", fact):
            yield Example(plain(fact, act=tuple(KEPT_ACTS)))


def memora(folder: Path) -> Iterator[Example]:
    """Yields the user's turns in the sessions with an even number. The odd ones are kept for measuring."""
    for line in text_of(folder / "memora/weekly_sessions.jsonl.gz").splitlines():
        session = json.loads(line)
        if session["session_id"] % 2:
            continue
        turns = session["conversation"]
        for before, turn in pairwise(turns):
            if turn["speaker"] != "user_agent":
                continue
            if session["operation"] is None:
                yield Example(plain(turn["message"], act=NOT_KEPT), plain(before["message"]))
            # The other marked turns dictate or edit a document, which is the task in hand.
            elif turn["share_memory"] and session["operation"] != "delete" and re.search(r"\b(I|my)\b", turn["message"]):
                yield Example(plain(turn["message"]), plain(before["message"]), states_fact=True)


def tweets(folder: Path) -> Iterator[Example]:
    """Yields posts with their names. It leaves out those that name an account, as the sets disagree on them."""
    for path in sorted(folder.glob("training/*.conll.gz")):
        outside = UNMARKED if path.name.startswith("broad") else ("O",)
        for post in re.split(r"\n\s*\n", text_of(path)):
            rows = [row for line in post.splitlines() if len(row := line.split("\t")) == 2 and not re.match(r"http|&\w+;|RT$", row[0])]
            words: list[Word] = []
            for token, tag in rows:
                labels = outside if tag == "O" else tuple(f"{tag[0]}-{kind}" for kind in NAME_TYPES[tag[2:]])
                for i, word in enumerate(plain(token, name=labels)):
                    if i:
                        word.labels["name"] = tuple(label.replace("B-", "I-") for label in labels)
                    else:
                        attached = re.match(r"[.,!?:;)'’]|n't", token) or (words and words[-1].text in "('’")
                        word.gap = LINE_BREAK if not words else JOINED if attached else SPACE
                    words.append(word)
            if any(tag != "O" for _, tag in rows) and not any(word.text in "@#" for word in words):
                yield Example(words)
