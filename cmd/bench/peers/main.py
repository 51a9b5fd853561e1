"""Serve one benchmark peer over JSON lines: python main.py NAME DIR.

The first line out is {"about"}. Each request then gets one reply, with either
"error" or "seconds", the time spent inside the peer's own calls.

    add     user, items                  (see peer.Item)
    seed    user, items, vectors         paths of JSON lines and of float32 rows
    search  user, query, limit, now?     -> ids
    embed   texts, threads               -> vectors
    rerank  query, texts, tokens, threads -> scores
    status                               -> resident_bytes

PEER_VECTOR_CACHE names a file of vectors that the peers share. It is for
measuring quality, and makes the timings meaningless.
"""

import contextlib
import importlib
import json
import os
import signal
import sys
import traceback
from pathlib import Path
from typing import Any

import psutil
from peer import Peer

NAMES = ("chroma", "hindsight", "mem0", "mempalace", "onnx", "reference")


def resident_bytes(peer: Peer) -> int:
    """Sum this process's resident memory and that of the processes that serve it."""
    this = psutil.Process()
    total: int = this.memory_info().rss
    others = set(this.children(recursive=True))
    for pid in peer.daemons():
        daemon = psutil.Process(pid)
        others.update([daemon, *daemon.children(recursive=True)])
    for process in others:
        with contextlib.suppress(psutil.NoSuchProcess):
            # A database's processes share pages, which would count once for each.
            try:
                memory = process.memory_full_info()
            except psutil.AccessDenied:
                memory = process.memory_info()
            total += getattr(memory, "pss", memory.rss)
    return total


def answer(peer: Peer, request: dict[str, Any]) -> dict[str, Any]:
    peer.seconds = 0.0
    reply: dict[str, Any] = {}
    match request["op"]:
        case "add":
            if request["items"]:
                peer.add(request["user"], request["items"])
        case "seed":
            with open(request["items"], encoding="utf-8") as lines:
                items = [json.loads(line) for line in lines if line.strip()]
            with peer.timed():
                peer.seed(request["user"], items, Path(request.get("vectors", "")))
        case "search":
            limit = request["limit"]
            ids = peer.search(request["user"], request["query"], limit, request.get("now"))
            reply["ids"] = list(dict.fromkeys(ids))[:limit]
        case "embed":
            reply["vectors"] = peer.embed(request["texts"], request["threads"])
        case "rerank":
            reply["scores"] = peer.rerank(request["query"], request["texts"], request["tokens"], request["threads"])
        case "status":
            reply["resident_bytes"] = resident_bytes(peer)
        case op:
            raise ValueError(f"unknown op {op!r}")
    return {**reply, "seconds": peer.seconds}


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in NAMES:
        sys.exit(f"usage: main.py {'|'.join(NAMES)} DIR")
    directory = Path(sys.argv[2]).resolve()
    directory.mkdir(parents=True, exist_ok=True)

    # Replies get a descriptor of their own; whatever libraries print goes to stderr.
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    os.environ.update(
        ANONYMIZED_TELEMETRY="False",
        DO_NOT_TRACK="1",
        HF_HUB_DISABLE_PROGRESS_BARS="1",
        HF_HUB_DISABLE_TELEMETRY="1",
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        MEM0_DIR=str(directory / "config"),
        MEM0_TELEMETRY="False",
        MEMPALACE_CONFIG_DIR=str(directory / "config"),
        ORT_DISABLE_TELEMETRY="1",
    )

    with contextlib.ExitStack() as cleanup:
        peer: Peer = importlib.import_module(f"peer_{sys.argv[1]}").Adapter(directory, cleanup)
        print(json.dumps({"about": peer.about}), file=replies)
        for line in sys.stdin.buffer:
            try:
                reply = answer(peer, json.loads(line))
            except Exception as error:  # noqa: BLE001 - the caller decides what a failure means
                traceback.print_exc()
                reply = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(reply), file=replies)


if __name__ == "__main__":
    main()
