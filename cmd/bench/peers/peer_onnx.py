"""ONNX Runtime in float32, the peer of Hyphel's encoder."""

from contextlib import ExitStack
from functools import cache
from importlib.metadata import version
from pathlib import Path

from bert_graph import graph_file
from models import BATCH, EMBEDDER, RERANKER, Model
from peer import Peer


@cache
def model(repository: str, threads: int) -> Model:
    loaded = Model(graph_file(repository), repository, threads)
    list(loaded.run(["The first run allocates."], 16))
    return loaded


class Adapter(Peer):
    def __init__(self, directory: Path, cleanup: ExitStack) -> None:
        self.about = f"ONNX Runtime {version('onnxruntime')}, float32, fused BERT operators, batches of {BATCH} by length"
        graph_file(EMBEDDER)

    def embed(self, texts: list[str], threads: int) -> list[list[float]]:
        embedder = model(EMBEDDER, threads)
        with self.timed():
            vectors = embedder.embed(texts)
        return list(vectors.tolist())

    def rerank(self, query: str, texts: list[str], tokens: int, threads: int) -> list[float]:
        reranker = model(RERANKER, threads)
        with self.timed():
            scores = reranker.score(query, texts, tokens)
        return list(scores.tolist())
