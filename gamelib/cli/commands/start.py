"""`gamelib start`."""

import os
import secrets
from pathlib import Path
from typing import Annotated

import typer

from gamelib.exercises.handouts import copy_missing, notebooks


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where your work is kept.")
    ] = Path("my-course"),
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is taken, a nearby one is used.")
    ] = 8888,
) -> None:
    """Copy the notebooks that DIR lacks, and open JupyterLab on the first."""
    copied = copy_missing(folder)
    print(f"Your chapters are in {folder.resolve()} ({len(copied)} newly copied).")
    print("Leave this window open while you work. Ctrl-C stops JupyterLab.", flush=True)
    _serve(folder.resolve(), port, browser=not no_browser)


def _serve(folder: Path, port: int, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    # Jupyter reads its arguments as Python where it can, and a folder's name is not that.
    os.chdir(folder)
    arguments = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        "--ServerApp.root_dir=.",
        "--ServerApp.allow_root=True",
        "--ServerApp.answer_yes=True",
        f"--ServerApp.open_browser={browser}",
        f"--LabApp.default_url=/lab/tree/{notebooks()[0].name}",
        "--LabApp.expose_app_in_browser=True",  # A workshop's panel opens the editor through it.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    if not server.identity_provider.token:  # Whatever Jupyter's own settings say.
        server.identity_provider.token = secrets.token_hex(24)
        server.identity_provider.token_generated = True
    server.start()
