"""The MCP reference memory server over stdio, with an entity for each item."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from peer import Item, Peer, content, store_name

PACKAGE = "@modelcontextprotocol/server-memory"
VERSION = "2026.8.31"

# The server searches names too, so a name is its item's id in hexadecimal, spelt in punctuation.
DIGITS, MARKS = "0123456789abcdef", "!#$%&*+/;<=>@^|~"
TO_NAME, FROM_NAME = str.maketrans(DIGITS, MARKS), str.maketrans(MARKS, DIGITS)


def entity(item: Item) -> dict[str, Any]:
    return {"name": item["id"].encode().hex().translate(TO_NAME), "entityType": "_", "observations": [content(item)]}


def install() -> Path:
    prefix = Path(sys.prefix) / f"server-{VERSION}"
    script = prefix / "node_modules" / PACKAGE / "dist" / "index.js"
    done = prefix / "installed"
    if not done.exists():
        flags = ["--prefix", str(prefix), "--no-audit", "--no-fund", "--ignore-scripts"]
        subprocess.run(["npm", "install", *flags, f"{PACKAGE}@{VERSION}"], stdin=subprocess.DEVNULL, check=True)
        done.touch()
    return script


class Adapter(Peer):
    """Runs one server at a time, on the file of the user who was last asked about."""

    def __init__(self, directory: Path, cleanup: ExitStack) -> None:
        self.about = f"MCP reference memory server {VERSION} over stdio, an entity per item, substring search"
        self.directory = directory
        self.script = install()
        self.server: subprocess.Popen[bytes] | None = None
        self.user = ""
        self.calls = 0
        cleanup.callback(self.stop)

    def file(self, user: str) -> Path:
        return self.directory / f"{store_name(user)}.jsonl"

    def stop(self) -> None:
        if self.server:
            self.server.communicate()
            self.server = None

    def start(self, user: str) -> None:
        if self.server and self.user == user:
            return
        self.stop()
        env = {**os.environ, "MEMORY_FILE_PATH": str(self.file(user))}
        self.server = subprocess.Popen(["node", self.script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.user = user
        client = {"name": "bench", "version": "1"}
        self.call("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send(method="notifications/initialized")
        self.seconds = 0.0

    def send(self, **message: Any) -> None:
        assert self.server and self.server.stdin
        line = json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"
        with self.timed():
            self.server.stdin.write(line)
            self.server.stdin.flush()

    def call(self, method: str, **params: Any) -> Any:
        assert self.server and self.server.stdout
        self.calls += 1
        self.send(id=self.calls, method=method, params=params)
        while True:
            with self.timed():
                line = self.server.stdout.readline()
            if not line:
                raise RuntimeError("the reference server has stopped")
            reply = json.loads(line)
            if reply.get("id") != self.calls:
                continue
            if "error" in reply or reply["result"].get("isError"):
                raise RuntimeError(line.decode())
            return reply["result"]

    def add(self, user: str, items: list[Item]) -> None:
        self.start(user)
        self.call("tools/call", name="create_entities", arguments={"entities": [entity(item) for item in items]})

    def seed(self, user: str, items: list[Item], vectors: Path) -> None:
        with self.file(user).open("a", encoding="utf-8") as file:
            if file.tell() and items:
                file.write("\n")
            records = ({"type": "entity", **entity(item)} for item in items)
            file.write("\n".join(json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records))

    def search(self, user: str, query: str, limit: int, now: str | None) -> list[str]:
        self.start(user)
        found = self.call("tools/call", name="search_nodes", arguments={"query": query})
        hits = found["structuredContent"]["entities"][:limit]
        return [bytes.fromhex(hit["name"].translate(FROM_NAME)).decode() for hit in hits]
