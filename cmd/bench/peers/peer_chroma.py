"""Chroma as MemPalace sets it up: a persistent client, cosine HNSW and the default embedder."""

import sys
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any

import chromadb
from chromadb.utils.embedding_functions import ONNXMiniLM_L6_V2
from models import (
    EMBEDDER,
    EMBEDDER_ONNX,
    hub_file,
    prefetch,
    read_vectors,
    vector_cache,
)
from peer import Item, Peer, batches, content, store_name

INDEX = {"hnsw:space": "cosine", "hnsw:num_threads": 1, "hnsw:batch_size": 100, "hnsw:sync_threshold": 1000}


def supply_model() -> None:
    """Give Chroma's embedding function the same model files as the other peers have."""
    ONNXMiniLM_L6_V2.DOWNLOAD_PATH = Path(sys.prefix) / "chroma-model"
    folder = ONNXMiniLM_L6_V2.DOWNLOAD_PATH / ONNXMiniLM_L6_V2.EXTRACTED_FOLDER_NAME
    folder.mkdir(parents=True, exist_ok=True)
    names = "config.json", "special_tokens_map.json", "tokenizer_config.json", "tokenizer.json", "vocab.txt"
    for repository, name in [(EMBEDDER_ONNX, "onnx/model.onnx"), *((EMBEDDER, name) for name in names)]:
        link = folder / Path(name).name
        if not link.exists():
            link.unlink(missing_ok=True)
            link.symlink_to(hub_file(repository, name))
    if vectors := vector_cache():
        ONNXMiniLM_L6_V2._forward = lambda _, documents, batch_size=0: vectors.embed(documents)


class Adapter(Peer):
    def __init__(self, directory: Path, cleanup: ExitStack) -> None:
        self.about = (
            f"Chroma {version('chromadb')}, persistent client, a collection per user with MemPalace's HNSW settings, "
            "its own ONNX all-MiniLM-L6-v2 function (pads to 256 tokens)"
        )
        supply_model()
        # One instance for every call: left to itself, a collection loads the model for each.
        self.embedder = ONNXMiniLM_L6_V2(preferred_providers=["CPUExecutionProvider"])
        self.embedder(["Load the model."])
        self.client = chromadb.PersistentClient(directory / "chroma", chromadb.Settings(anonymized_telemetry=False))
        cleanup.callback(self.client.close)
        self.collections: dict[str, Any] = {}

    def collection(self, user: str) -> Any:
        if user not in self.collections:
            self.collections[user] = self.client.get_or_create_collection(
                store_name(user), metadata=INDEX, embedding_function=self.embedder
            )
        return self.collections[user]

    def write(self, collection: Any, items: list[Item], vectors: Any) -> None:
        for rows in batches(range(len(items)), self.client.get_max_batch_size()):
            collection.add(
                ids=[items[i]["id"] for i in rows],
                documents=[content(items[i]) for i in rows],
                metadatas=[{k: v for k, v in items[i].items() if v and k not in ("id", "text")} or None for i in rows],
                embeddings=None if vectors is None else vectors[rows],
            )

    def add(self, user: str, items: list[Item]) -> None:
        collection = self.collection(user)
        with self.timed():
            prefetch([content(item) for item in items])
            self.write(collection, items, None)

    def seed(self, user: str, items: list[Item], vectors: Path) -> None:
        self.write(self.collection(user), items, read_vectors(vectors, len(items)))

    def search(self, user: str, query: str, limit: int, now: str | None) -> list[str]:
        collection = self.collection(user)
        with self.timed():
            found = collection.query(query_texts=[query], n_results=limit)
        return list(found["ids"][0])
