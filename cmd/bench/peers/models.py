"""The embedding model on ONNX Runtime, and the cache of its vectors."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from peer import batches
from tokenizers import Tokenizer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
EMBEDDER_ONNX = "Xenova/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
DIMENSIONS = 384
MAX_TOKENS = 256
BATCH = 32


def hub_file(repository: str, name: str) -> Path:
    """Fetch a file once, so that later starts are not timed with a network call in them."""
    found = try_to_load_from_cache(repository, name)
    return Path(found if isinstance(found, str) else hf_hub_download(repository, name))


def read_vectors(path: Path, rows: int) -> Any:
    vectors = np.fromfile(path, dtype="<f4", count=rows * DIMENSIONS)
    if vectors.size != rows * DIMENSIONS:
        raise ValueError(f"{path} has fewer than {rows} vectors")
    return vectors.reshape(rows, DIMENSIONS)


class Model:
    """A BERT graph and its tokenizer. No threads means ONNX Runtime's default, one a core."""

    def __init__(self, graph: Path, repository: str, threads: int = 0) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Workers spin between operators, as by default, but rest once a run returns.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self.runtime = onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])
        self.tokenizer = Tokenizer.from_file(str(hub_file(repository, "tokenizer.json")))
        self.tokenizer.no_padding()

    def run(self, inputs: Sequence[str | tuple[str, str]], tokens: int) -> Iterator[tuple[Sequence[int], Any, Any]]:
        """Yield the positions, output and mask of each batch, longest inputs first."""
        self.tokenizer.enable_truncation(tokens)
        encoded = [self.tokenizer.encode(*((one,) if isinstance(one, str) else one)) for one in inputs]
        order = sorted(range(len(encoded)), key=lambda i: -len(encoded[i]))
        for rows in batches(order, BATCH):
            ids, types, mask = np.zeros((3, len(rows), len(encoded[rows[0]])), dtype=np.int64)
            for row, i in enumerate(rows):
                length = len(encoded[i])
                ids[row, :length] = encoded[i].ids
                types[row, :length] = encoded[i].type_ids
                mask[row, :length] = 1
            feed = {"input_ids": ids, "token_type_ids": types, "attention_mask": mask}
            yield rows, self.runtime.run(None, feed)[0], mask

    def embed(self, texts: Sequence[str]) -> Any:
        vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)
        for rows, states, mask in self.run(texts, MAX_TOKENS):
            sums = np.einsum("btd,bt->bd", states, mask.astype(np.float32))
            vectors[rows] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors

    def score(self, query: str, texts: Sequence[str], tokens: int) -> Any:
        scores = np.empty(len(texts), dtype=np.float32)
        for rows, logits, _ in self.run([(query, text) for text in texts], tokens):
            scores[rows] = logits[:, 0]
        return scores


@cache
def embedder() -> Model:
    return Model(hub_file(EMBEDDER_ONNX, "onnx/model.onnx"), EMBEDDER)


class VectorCache:
    """Vectors by the hash of their text, in a file that several processes may share."""

    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA synchronous = NORMAL")
        self.db.execute("CREATE TABLE IF NOT EXISTS vectors (hash BLOB PRIMARY KEY, vector BLOB NOT NULL)")

    def embed(self, texts: Sequence[str]) -> Any:
        # Some peers strip their texts and some don't; the tokenizer ignores the difference.
        keys = {text: hashlib.sha256(text.strip().encode()).digest() for text in texts}
        found: dict[str, bytes] = {}
        for text, key in keys.items():
            if row := self.db.execute("SELECT vector FROM vectors WHERE hash = ?", (key,)).fetchone():
                found[text] = row[0]
        if missing := [text for text in keys if text not in found]:
            found.update(zip(missing, (vector.tobytes() for vector in embedder().embed(missing)), strict=True))
            with self.db:
                self.db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", [(keys[t], found[t]) for t in missing])
        joined = bytearray().join(found[text] for text in texts)
        return np.frombuffer(joined, dtype=np.float32).reshape(-1, DIMENSIONS)


@cache
def vector_cache() -> VectorCache | None:
    path = os.environ.get("PEER_VECTOR_CACHE")
    return VectorCache(path) if path else None


def prefetch(texts: Sequence[str]) -> None:
    """Fill the cache, if there is one, in better batches than the peer would ask for."""
    if vectors := vector_cache():
        vectors.embed(texts)
