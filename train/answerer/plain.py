"""Makes plain pairs from frames.txt.

The written examples answer in other words than the question's, and their near misses share its words. From those alone, the
network learns that a shared word speaks against an answer.
"""

import random
from pathlib import Path
from string import Template

from train.answerer.questions import Pair

LINES = (Path(__file__).parent / "frames.txt").read_text(encoding="utf-8").splitlines()
FRAMES = [[part.split("; ") for part in line.split(" | ")] for line in LINES if not line.startswith("#")]
OTHERS = ["Mara", "Devi", "Kofi", "Lars", "Yuki", "Bea", "Hamid", "Rosa Lind", "my brother", "my mum", "my friend", "my son", "my neighbour"]
SLOTS = {
    "A": ["blood type", "shoe size", "locker number", "favourite colour", "favourite food", "favourite band", "username", "surname", "postcode", "phone", "seat number", "star sign"],
    "R": ["boss", "dentist", "doctor", "landlord", "sister", "accountant", "coach", "therapist", "vet", "teacher", "mechanic", "daughter", "hairdresser", "lawyer"],
    "T": ["database port", "project name", "region", "timeout", "default branch", "wifi name", "cluster name", "retry limit"],
}


def filled(frame: str, subject: str, slots: dict[str, str]) -> str:
    """Puts a subject in a frame, and makes the verbs agree."""
    forms = ["my", "", "do", "am", "have"] if subject == "I" else [subject + "'s", "s", "does", "is", "has"]
    return Template(frame).substitute(slots, S=subject, **dict(zip(["P", "s", "do", "be", "have"], forms, strict=True)))


def plain_pair(rng: random.Random) -> Pair:
    """Returns a pair that answers, or one whose question has another subject or another attribute."""
    frame = rng.choice(FRAMES + FRAMES[-3:] * 3)
    statement, question, value = (rng.choice(choices) for choices in frame)
    subject, slots = rng.choice(["I"] * len(OTHERS) + OTHERS), {key: rng.choice(values) for key, values in SLOTS.items()} | {"V": value}
    statement, asked = filled(statement, subject, slots), filled(question, subject, slots)
    if (kind := rng.random()) < 0.55:
        return Pair(asked, statement, "+", value)
    if kind < 0.7:
        miss = filled(question, rng.choice([other for other in ["I", "I", "I", *OTHERS] if other != subject]), slots)
    else:
        others = {key: rng.choice([one for one in values if one != slots[key]]) for key, values in SLOTS.items()}
        miss = filled(question if frame in FRAMES[-3:] else rng.choice(rng.choice([one for one in FRAMES if one != frame])[1]), subject, others)
    return Pair(asked, statement, "+", value) if miss == asked else Pair(miss, statement, "-")
