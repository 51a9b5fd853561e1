"""MemPalace: a drawer for each item, found by its hybrid of vectors and BM25."""

import os
from collections import defaultdict
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mempalace.convo_miner import DRAWER_UPSERT_BATCH_SIZE, file_conversation_exchange
from mempalace.embedding import get_embedding_function
from mempalace.palace import get_collection
from mempalace.searcher import search_memories
from models import prefetch
from peer import Item, Peer, batches, content, store_name
from peer_chroma import supply_model


class Drawers:
    """Collects single writes into one upsert, as MemPalace's own miner batches them."""

    def __init__(self) -> None:
        self.columns: dict[str, list[Any]] = defaultdict(list)

    def upsert(self, **columns: list[Any]) -> None:
        for name, values in columns.items():
            self.columns[name] += values


class Adapter(Peer):
    def __init__(self, directory: Path, cleanup: ExitStack) -> None:
        self.about = (
            f"MemPalace {version('mempalace')} on Chroma {version('chromadb')}, a palace per user, a drawer per item, "
            "hybrid search with union candidates and English stop words, all-MiniLM-L6-v2 on every core"
        )
        self.directory = directory
        os.environ.update(MEMPALACE_EMBEDDING_MODEL="minilm", MEMPALACE_EMBEDDING_THREADS="0")
        supply_model()
        get_embedding_function()(["Load the model."])

    def palace(self, user: str) -> str:
        return str(self.directory / store_name(user))

    def add(self, user: str, items: list[Item]) -> None:
        collection = get_collection(self.palace(user))
        with self.timed():
            prefetch([content(item) for item in items])
            for batch in batches(items, DRAWER_UPSERT_BATCH_SIZE):
                drawers = Drawers()
                for item in batch:
                    # Search keeps one hit for each source and chunk, so every item is its own source.
                    file_conversation_exchange(
                        drawers,
                        wing="memories",
                        room="conversations",
                        text=content(item),
                        source_file=item["id"],
                        agent="bench",
                        authored_at=item.get("said_at") or None,
                    )
                if drawers.columns:
                    collection.upsert(**drawers.columns)

    def search(self, user: str, query: str, limit: int, now: str | None) -> list[str]:
        palace = self.palace(user)
        if not os.path.exists(palace):
            return []
        with self.timed():
            found = search_memories(query, palace, n_results=limit, candidate_strategy="union", lang="en")
        if "error" in found:
            raise RuntimeError(found["error"])
        return [hit["source_path"] for hit in found["results"]]
