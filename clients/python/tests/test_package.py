import subprocess
import sys
import venv
from pathlib import Path

PROGRAM = """
from importlib.resources import files
import hyphel

print(files("hyphel").joinpath("py.typed").is_file(), hyphel.Hyphel().remember("A note")["source"]["kind"])
"""


def test_the_wheel_installs_and_runs_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    root = Path(__file__).parent.parent
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, root], check=True)
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run([*pip, "--python", python, "install", "--no-compile", *tmp_path.glob("*.whl")], check=True)
    assert subprocess.check_output([python, "-I", "-c", PROGRAM], cwd=tmp_path, text=True) == "True agent\n"
