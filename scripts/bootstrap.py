"""What `start.py` does: make `.venv`, install into it, and hand over. Standard library only."""

import compileall
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "fewer-ifs.txt"
"""Says where the environment was made, and which requirements were installed to the end."""
UNFINISHED = "unfinished"

USAGE = """\
python start.py [DIR] [--no-browser] [--port N]   set up, and open the course in JupyterLab
python start.py test [PYTEST ARGUMENTS]           set up, and run the tests"""


class SetupError(Exception):
    """A step failed. The message says what to do about it."""


def main(arguments: list[str]) -> int:
    """Set up if need be, run the course or its tests, and return the exit status."""
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE)
        return 0
    try:
        set_up()
    except KeyboardInterrupt:
        print("\nStopped. Run start.py again to finish setting up.", file=sys.stderr)
        return 130
    except (SetupError, OSError) as error:
        print(f"start.py: {error}", file=sys.stderr)
        return 1
    if arguments[:1] == ["test"]:
        # A notebook's cells must run in order, so each file stays with one process.
        return hand_over(["pytest", "-n", "auto", "--dist", "loadfile", *arguments[1:]], ROOT)
    names_a_folder = bool(arguments) and not arguments[0].startswith("-")
    return hand_over(["gamelib", "start", *arguments], Path.cwd() if names_a_folder else ROOT)


def set_up() -> None:
    """Bring `.venv` up to date. When it already is, this takes no time."""
    place, wanted = _digest(os.fsencode(ROOT)), _requirements_digest()
    stamp = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() else []
    if stamp == [place, wanted] and PYTHON.exists():
        return
    # An install that was cut off may have left half a package, which pip would take for whole.
    is_spoiled = bool(stamp) and (UNFINISHED in stamp or place not in stamp)
    print("[1/2] Making a Python environment in .venv", flush=True)
    if is_spoiled or not _succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        _make_environment()
    STAMP.write_text(UNFINISHED, encoding="utf-8")
    print("[2/2] Installing. The first time, this takes a few minutes.", flush=True)
    if not _succeeds(PYTHON, "-m", "pip", "install", "-r", "requirements.txt"):
        raise SetupError("pip failed; its reason is above. Check your connection, and run again.")
    _link_by_relative_path()
    compileall.compile_dir(ROOT / "gamelib", quiet=2)  # The grader's sandbox cannot do this itself.
    STAMP.write_text(f"{place} {wanted}", encoding="utf-8")


def hand_over(module: list[str], folder: Path) -> int:
    """Run a module of the environment in place of this program."""
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    os.chdir(folder)
    command = [str(PYTHON), "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


def _make_environment() -> None:
    # This very program may be running on the environment that is about to be replaced.
    python = getattr(sys, "_base_executable", sys.executable)
    shutil.rmtree(VENV, ignore_errors=True)
    VENV.mkdir(exist_ok=True)
    STAMP.write_text(UNFINISHED, encoding="utf-8")
    if not _succeeds(python, "-m", "venv", VENV):
        raise SetupError("could not make .venv. On Debian or Ubuntu: apt install python3-venv")


def _link_by_relative_path() -> None:
    # Python reads this file in the system's code page, which garbles a Japanese folder name.
    for pattern in "lib/*/site-packages/*fewer_ifs*.pth", "Lib/site-packages/*fewer_ifs*.pth":
        for link in VENV.glob(pattern):
            link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="utf-8")


def _succeeds(*command: str | Path, quiet: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0
    except OSError:
        return False


def _requirements_digest() -> str:
    return _digest(
        b"".join((ROOT / n).read_bytes() for n in ("requirements.txt", "pyproject.toml"))
    )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
