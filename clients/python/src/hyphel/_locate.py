"""Finds the server of a data directory, as the command line does."""

import json
import os
import subprocess
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ._errors import Unavailable

# How long an unused address is believed. After that the server may have gone, and
# whatever has its port now must not be sent the token.
TRUST_SECONDS = 1.0


class Target(NamedTuple):
    url: str
    token: str


class Locator:
    def __init__(self, url: str | None, token: str | None, data: str | os.PathLike[str] | None, start: bool) -> None:
        if token == "" or url == "" or (url and not token):
            raise ValueError("a url needs a token, and neither may be empty; hyphel token create makes one")
        self.fixed = Target(url.rstrip("/"), token) if url and token else None
        self._data = Path(data or os.environ.get("HYPHEL_DATA") or "~/.hyphel").expanduser().absolute()
        self._token, self._start = token, start
        self._last: Target | None = None
        self._used = 0.0

    def known(self) -> Target | None:
        """Return the server if that takes no waiting."""
        if time.monotonic() - self._used > TRUST_SECONDS:
            self._last = None
        self._used = time.monotonic()
        return self.fixed or self._last

    def forget(self) -> None:
        self._last = None

    def find(self) -> Target:
        url = self._running()
        if not url and self._start:
            self._launch()
            url = self._running()
        if not url:
            raise Unavailable(f"no Hyphel is running on {self._data}; start one with: hyphel serve")
        target = Target(url, self._token or (self._data / "token").read_text().strip())
        self._last, self._used = target, time.monotonic()
        return target

    def _running(self) -> str | None:
        """Whatever else has taken a dead server's port does not know its instance."""
        try:
            notice = json.loads((self._data / "server.json").read_bytes())
            connection = HTTPConnection(urlsplit(notice["url"]).netloc, timeout=5)
            try:
                connection.request("GET", "/healthz")
                health = json.loads(connection.getresponse().read(4096))
            finally:
                connection.close()
            return str(notice["url"]) if health["instance"] == notice["instance"] else None
        except (OSError, HTTPException, ValueError, KeyError, TypeError):
            return None

    def _launch(self) -> None:
        """Any command starts a background server, and only one, even when several race."""
        command = [os.environ.get("HYPHEL_BINARY") or "hyphel", "status", "--json", "--data", str(self._data)]
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
        except subprocess.CalledProcessError as error:
            raise Unavailable(error.stderr.decode(errors="replace").strip()) from None
        except OSError as error:
            raise Unavailable(
                f"no Hyphel is running on {self._data}, and {command[0]} could not be run ({error.strerror}); "
                "put it on the PATH, or start it with: hyphel serve"
            ) from None
