"""Hindsight's embedded PostgreSQL (pg0), with all its files under the peer's directory."""

import json
import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pg0


def start(home: Path, cleanup: ExitStack) -> tuple[str, int]:
    """Start the server on a free local port until cleanup, and return its URI and process id."""
    if not home.exists():
        home.mkdir(mode=0o700)
        shutil.copy(Path(pg0.__file__).parent / "bin" / "pg0", home)
        (home / "password").write_text(secrets.token_hex(16))

    account: dict[str, Any] = {}
    if os.geteuid() == 0:
        # PostgreSQL runs only unprivileged, and that account cannot enter root's
        # directories, so the files stay in a temporary one while the server is up.
        import pwd

        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        outside = Path(tempfile.mkdtemp(prefix="hindsight-"))
        cleanup.callback(outside.rmdir)
        moved = Path(shutil.move(home, outside))
        cleanup.callback(shutil.move, moved, home)
        home = moved
        for path in outside, *outside.rglob("*"):
            os.lchown(path, nobody.pw_uid, nobody.pw_gid)

    def run(*arguments: str) -> bytes:
        env = {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        # A file and not a pipe, which the server would inherit and hold open.
        with tempfile.TemporaryFile() as output:
            command = [str(home / "pg0"), *arguments]
            subprocess.run(command, env=env, cwd=home, stdin=subprocess.DEVNULL, stdout=output, check=True, **account)
            output.seek(0)
            return output.read()

    run("start", "--password", (home / "password").read_text(), "--data-dir", str(home / "data"))
    cleanup.callback(run, "stop")
    info = json.loads(run("info", "-o", "json"))
    return info["uri"], info["pid"]
