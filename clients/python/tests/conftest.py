import json
import os
import subprocess
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest


class Home:
    """A new data directory, which the environment points at."""

    def __init__(self, binary: str, data: Path) -> None:
        self.binary, self.data = binary, data

    def run(self, *args: str) -> str:
        return subprocess.check_output([self.binary, *args, "--data", self.data], text=True).strip()

    def token(self, role: str) -> str:
        return self.run("token", "create", "--role", role)

    @property
    def url(self) -> str:
        return json.loads((self.data / "server.json").read_text())["url"]


@pytest.fixture(autouse=True)
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Home]:
    binary = os.environ.get("HYPHEL_BINARY") or pytest.fail("set HYPHEL_BINARY, or run: make test-clients")
    for name in [name for name in os.environ if name.startswith("HYPHEL_")]:
        monkeypatch.delenv(name)
    made = Home(binary, tmp_path / "data")
    settings = {"BINARY": binary, "DATA": made.data, "MODELS": tmp_path, "OFFLINE": "true", "ADDR": "127.0.0.1:0"}
    for name, value in {**settings, "IDLE": "2m"}.items():
        monkeypatch.setenv(f"HYPHEL_{name}", str(value))
    yield made
    made.run("stop")


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, self.headers, body and json.loads(body)))
        status, headers, text = self.server.script.pop(0)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST

    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture
def mock() -> Iterator[ThreadingHTTPServer]:
    """A server that answers from its script of (status, headers, body), and keeps its requests."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.url, server.script, server.requests = f"http://127.0.0.1:{server.server_port}", [], []
        thread = Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"
