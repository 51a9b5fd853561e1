"""What every peer's adapter has in common."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NotRequired, TypedDict, TypeVar

T = TypeVar("T")


class Item(TypedDict):
    id: str
    text: str
    speaker: NotRequired[str]
    role: NotRequired[str]
    conversation: NotRequired[str]
    said_at: NotRequired[str]


def content(item: Item) -> str:
    """Return the text that a peer indexes."""
    speaker = item.get("speaker")
    return f"{speaker}: {item['text']}" if speaker else item["text"]


def store_name(user: str) -> str:
    """Name a user's own store, so that no peer pays for filtering out the other users."""
    return "user-" + hashlib.sha256(user.encode()).hexdigest()[:24]


def batches(values: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    for start in range(0, len(values), size):
        yield values[start : start + size]


class Peer:
    """A peer overrides the operations it has, and wraps its own calls in timed()."""

    about = ""
    seconds = 0.0

    @contextmanager
    def timed(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - start

    def add(self, user: str, items: list[Item]) -> None:
        raise NotImplementedError("this peer has no add")

    def seed(self, user: str, items: list[Item], vectors: Path) -> None:
        """Reach the state that add would, by any shortcut. The caller times it."""
        raise NotImplementedError("this peer has no seed")

    def search(self, user: str, query: str, limit: int, now: str | None) -> list[str]:
        raise NotImplementedError("this peer has no search")

    def embed(self, texts: list[str], threads: int) -> list[list[float]]:
        raise NotImplementedError("this peer has no embed")

    def rerank(self, query: str, texts: list[str], tokens: int, threads: int) -> list[float]:
        raise NotImplementedError("this peer has no rerank")

    def daemons(self) -> list[int]:
        """Return the ids of the peer's processes that are not children of this one."""
        return []
