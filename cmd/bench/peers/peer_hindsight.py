"""Hindsight with no LLM: chunks in PostgreSQL, found by its fused searches and a cross-encoder.

Its own HINDSIGHT_API_* variables apply, such as HINDSIGHT_API_RERANKER_MAX_CANDIDATES.
"""

import asyncio
import os
from contextlib import ExitStack
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import postgres
from bert_graph import graph_file
from models import EMBEDDER, EMBEDDER_ONNX, MAX_TOKENS, RERANKER, hub_file, vector_cache
from peer import Item, Peer, content, store_name


def tokenizer_folder(repository: str) -> str:
    files = [hub_file(repository, name) for name in ("config.json", "tokenizer_config.json", "tokenizer.json")]
    return str(files[0].parent)


def configure(database: str) -> None:
    settings = {
        "DATABASE_URL": database,
        "LLM_PROVIDER": "none",
        "EMBEDDINGS_PROVIDER": "onnx",
        "EMBEDDINGS_ONNX_MODEL_ID": EMBEDDER,
        "EMBEDDINGS_ONNX_MODEL_PATH": str(hub_file(EMBEDDER_ONNX, "onnx/model.onnx")),
        "EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH": tokenizer_folder(EMBEDDER),
        "EMBEDDINGS_ONNX_MAX_TOKENS": str(MAX_TOKENS),
        "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
        "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
        "RERANKER_ONNX_MODEL_ID": RERANKER,
        "RERANKER_ONNX_MODEL_PATH": str(graph_file(RERANKER)),
        "RERANKER_ONNX_TOKENIZER_NAME_OR_PATH": tokenizer_folder(RERANKER),
    }
    os.environ.update({f"HINDSIGHT_API_{name}": value for name, value in settings.items()})
    os.environ.setdefault("HINDSIGHT_API_RERANKER_PROVIDER", "onnx")


def retained(item: Item) -> dict[str, Any]:
    record: dict[str, Any] = {"content": content(item), "document_id": item["id"]}
    if said_at := item.get("said_at"):
        record["event_date"] = datetime.fromisoformat(said_at)
    if speaker := item.get("speaker"):
        record["entities"] = [{"text": speaker, "type": "PERSON"}]
    return record


class Adapter(Peer):
    def __init__(self, directory: Path, cleanup: ExitStack) -> None:
        uri, self.server = postgres.start(directory / "postgres", cleanup)
        configure(uri)

        # Hindsight reads its settings as it is imported.
        from hindsight_api import MemoryEngine, RequestContext, get_config
        from hindsight_api.engine.embeddings import OnnxEmbeddings
        from hindsight_api.engine.memory_engine import Budget
        from hindsight_api.engine.task_backend import SyncTaskBackend

        if vectors := vector_cache():

            async def encode(_: object, texts: list[str]) -> list[list[float]]:
                return list(vectors.embed(texts).tolist())

            OnnxEmbeddings.encode = encode

        self.loop = cleanup.enter_context(asyncio.Runner())
        self.context = RequestContext()
        self.budget = Budget.MID
        self.engine = MemoryEngine(task_backend=SyncTaskBackend())
        self.loop.run(self.engine.initialize())
        cleanup.callback(lambda: self.loop.run(self.engine.close()))

        provider = os.environ["HINDSIGHT_API_RERANKER_PROVIDER"]
        reranker = RERANKER if provider == "onnx" else provider
        self.about = (
            f"Hindsight {version('hindsight-api-slim')}, no LLM (chunks), embedded PostgreSQL, a bank per user, mid budget, "
            f"all-MiniLM-L6-v2 on ONNX Runtime, up to {get_config().reranker_max_candidates} reranked by {reranker}"
        )

    def add(self, user: str, items: list[Item]) -> None:
        records = [retained(item) for item in items]
        with self.timed():
            self.loop.run(self.engine.retain_batch_async(store_name(user), records, request_context=self.context))

    def search(self, user: str, query: str, limit: int, now: str | None) -> list[str]:
        recall = self.engine.recall_async(
            store_name(user),
            query,
            budget=self.budget,
            # Results are limited by tokens, and not by number: leave room for the longest chunks.
            max_tokens=1024 * limit,
            question_date=datetime.fromisoformat(now) if now else None,
            request_context=self.context,
        )
        try:
            with self.timed():
                found = self.loop.run(recall)
        except Exception as error:
            if getattr(error, "status_code", None) == 404:  # A bank is made by its first write.
                return []
            raise
        return [hit.document_id for hit in found.results]

    def daemons(self) -> list[int]:
        return [self.server]
