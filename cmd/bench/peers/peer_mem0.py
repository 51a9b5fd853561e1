"""mem0 without inference, on its default local Qdrant, with its BM25 and spaCy extras."""

import hashlib
import importlib
import shutil
import subprocess
import sysconfig
import tempfile
import uuid
import warnings
from contextlib import ExitStack
from datetime import UTC, datetime
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

from fastembed import SparseTextEmbedding
from mem0 import Memory
from mem0.utils import spacy_models
from mem0.utils.factory import EmbedderFactory
from mem0.utils.lemmatization import lemmatize_for_bm25
from models import DIMENSIONS, embedder, prefetch, read_vectors, vector_cache
from peer import Item, Peer, batches, content, store_name

SPACY_MODEL = "en_core_web_sm"


class Embedder:
    """Stands in for mem0's FastEmbed provider: the same runtime, on the shared model files."""

    def __init__(self, config: object) -> None:
        self.config = config
        self.model = vector_cache() or embedder()

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return self.embed_batch([text])[0]

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        return list(self.model.embed(texts).tolist())


def load_spacy() -> None:
    """Load spaCy's model, from conda-forge if there is micromamba, or else by mem0's own download."""
    if not find_spec(SPACY_MODEL) and shutil.which("micromamba"):
        with tempfile.TemporaryDirectory() as temporary:
            prefix = Path(temporary) / "model"
            create = ["micromamba", "create", "-qy", "--no-deps", "-c", "conda-forge", "-p", str(prefix)]
            subprocess.run([*create, f"spacy-model-{SPACY_MODEL}=3.8.0"], stdin=subprocess.DEVNULL, check=True)
            for folder in prefix.glob(f"{SPACY_MODEL}*"):
                shutil.copytree(folder, Path(sysconfig.get_path("purelib")) / folder.name, dirs_exist_ok=True)
        importlib.invalidate_caches()
    # mem0 would carry on without it, and rank worse.
    if spacy_models.get_nlp_lemma() is None or spacy_models.get_nlp_full() is None:
        raise RuntimeError(f"mem0 could not load spaCy's {SPACY_MODEL}")


def role(item: Item) -> str:
    return "assistant" if item.get("role") == "assistant" else "user"


def metadata(item: Item) -> dict[str, str]:
    fields = {"item": item["id"], "conversation": item.get("conversation"), "created_at": item.get("said_at")}
    return {name: value for name, value in fields.items() if value}


class Adapter(Peer):
    def __init__(self, directory: Path, cleanup: ExitStack) -> None:
        self.about = (
            f"mem0 {version('mem0ai')}, infer=False, local Qdrant {version('qdrant-client')} per user, "
            "hybrid search with BM25 and spaCy, threshold 0, no reranker, all-MiniLM-L6-v2 on ONNX Runtime"
        )
        self.directory = directory
        self.cleanup = cleanup
        self.memories: dict[str, Any] = {}
        warnings.filterwarnings("ignore", "Payload indexes have no effect")
        EmbedderFactory.provider_to_class["fastembed"] = f"{__name__}.Embedder"
        Embedder(None).embed("Load the model.")
        load_spacy()
        # This model's only download is a list of stop words, and mem0 has dropped those by then.
        self.bm25 = SparseTextEmbedding("Qdrant/bm25", specific_model_path=str(directory), stopwords=set())

    def memory(self, user: str) -> Any:
        if user not in self.memories:
            folder = self.directory / store_name(user)
            folder.mkdir(exist_ok=True)
            store = {"path": str(folder / "qdrant"), "embedding_model_dims": DIMENSIONS, "on_disk": True}
            memory = Memory.from_config(
                {
                    "embedder": {"provider": "fastembed", "config": {}},
                    "llm": {"provider": "openai", "config": {"api_key": "never-called"}},
                    "vector_store": {"provider": "qdrant", "config": store},
                    "history_db_path": str(folder / "history.db"),
                }
            )
            memory.vector_store._bm25_encoder = self.bm25
            self.cleanup.callback(memory.vector_store.client.close)
            self.cleanup.callback(memory.close)
            self.memories[user] = memory
        return self.memories[user]

    def add(self, user: str, items: list[Item]) -> None:
        memory = self.memory(user)
        with self.timed():
            prefetch([content(item) for item in items])
            # Given a list, mem0 also embeds and commits one message at a time.
            for item in items:
                message = {"role": role(item), "content": content(item), "name": item.get("speaker")}
                memory.add([message], user_id=user, metadata=metadata(item), infer=False)

    def seed(self, user: str, items: list[Item], vectors: Path) -> None:
        memory = self.memory(user)
        rows = read_vectors(vectors, len(items))
        # Local Qdrant commits each point; it need not wait for the disk until the seeding is over.
        points = memory.vector_store.client._client.collections[memory.collection_name].storage.storage
        with ExitStack() as restore:
            for pragma, value in ("synchronous", "OFF"), ("journal_mode", "MEMORY"):
                before = points.execute(f"PRAGMA {pragma}").fetchone()[0]
                restore.callback(points.execute, f"PRAGMA {pragma} = {before}")
                points.execute(f"PRAGMA {pragma} = {value}")
            for batch in batches(range(len(items)), 2000):
                self.insert(memory, user, [items[i] for i in batch], rows[batch].tolist())

    def insert(self, memory: Any, user: str, items: list[Item], vectors: list[list[float]]) -> None:
        """Write the points and history that Memory.add would, with spaCy run on the whole batch."""
        lowered = [content(item).lower() for item in items]
        parsed = dict(zip(lowered, spacy_models.get_nlp_lemma().pipe(lowered), strict=True))
        ids = [str(uuid.uuid4()) for _ in items]
        payloads = []
        with patch.object(spacy_models, "get_nlp_lemma", lambda: parsed.get):
            for item in items:
                text = content(item)
                payload = {"created_at": datetime.now(UTC).isoformat(), **metadata(item)}
                payload.update(
                    user_id=user,
                    role=role(item),
                    data=text,
                    hash=hashlib.md5(text.encode()).hexdigest(),
                    updated_at=payload["created_at"],
                    text_lemmatized=lemmatize_for_bm25(text),
                )
                if speaker := item.get("speaker"):
                    payload["actor_id"] = speaker
                payloads.append(payload)
        memory.vector_store.insert(vectors=vectors, ids=ids, payloads=payloads)
        memory.db.batch_add_history(
            [{**p, "memory_id": i, "new_memory": p["data"], "event": "ADD"} for i, p in zip(ids, payloads, strict=True)]
        )

    def search(self, user: str, query: str, limit: int, now: str | None) -> list[str]:
        memory = self.memory(user)
        with self.timed():
            found = memory.search(query, top_k=limit, filters={"user_id": user}, threshold=0.0)
        return [hit["metadata"]["item"] for hit in found["results"]]
