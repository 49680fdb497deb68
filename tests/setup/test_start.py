import os
import re
import socket
import subprocess
import sys
import threading
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from gamelib.exercises.handouts import copy_missing, notebooks


@pytest.fixture(autouse=True)
def own_jupyter_folders(tmp_path, monkeypatch):
    for kind in "DATA", "CONFIG", "RUNTIME":
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(tmp_path / kind))


def test_only_missing_chapters_are_copied(tmp_path):
    first, *others = [tmp_path / path.name for path in notebooks()]
    first.write_text("my work")
    assert copy_missing(tmp_path) == others
    assert copy_missing(tmp_path) == []
    assert first.read_text() == "my work"


def test_a_fresh_copy_keeps_every_old_one(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = tmp_path / "my-course" / "02_lists_of_numbers.ipynb"
    mine.parent.mkdir()
    for work in "first try", "second try":
        mine.write_text(work)
        assert cli("fresh", "2").status == 0
    kept = sorted(path.read_text() for path in mine.parent.glob("*-old-*"))
    assert kept == ["first try", "second try"]
    assert mine.read_bytes() == notebooks()[2].read_bytes()


@pytest.mark.parametrize("wanted", ["workshop.oldmaid", "5b", "05b_workshop_old_maid.ipynb"])
def test_a_fresh_workshop_leaves_the_program_alone(cli, tmp_path, monkeypatch, wanted):
    course, mine = tmp_path / "course", tmp_path / "mine"
    course.mkdir()
    for name in "05_old_maid.ipynb", "05b_workshop_old_maid.ipynb":
        (course / name).write_bytes(notebooks()[0].read_bytes())
    monkeypatch.setattr("gamelib.exercises.handouts.COURSE", course)
    chapter, workshop = copy_missing(mine)
    program = mine / "workshop-oldmaid" / "main.py"
    program.parent.mkdir()
    for path in chapter, workshop, program:
        path.write_text("my work")
    assert "gamelib workshop oldmaid --restore 0" in cli("fresh", wanted, mine).out
    assert workshop.read_bytes() == (course / workshop.name).read_bytes()
    assert chapter.read_text() == program.read_text() == "my work"
    assert "05_old_maid.ipynb is fresh" in cli("fresh", 5, mine).out


@pytest.mark.parametrize(
    "arguments",
    [("fresh", "99", "."), ("fresh", "workshop.chess", "."), ("fresh", "2"), ("start", __file__)],
)
def test_bad_input_is_one_line(cli, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    ran = cli(*arguments)
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)


def wait_for_port(address):
    """Jupyter prints its link a moment before it listens."""
    for _ in range(300):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", int(address.rpartition(":")[2]))) == 0:
                return
        time.sleep(0.1)


def test_jupyterlab_opens_on_loopback_with_a_token_whatever_its_settings(tmp_path):
    (tmp_path / "CONFIG").mkdir()
    settings = "c.IdentityProvider.token = ''\nc.ServerApp.ip = '0.0.0.0'"
    (tmp_path / "CONFIG" / "jupyter_server_config.py").write_text(settings)
    command = [sys.executable, "-m", "gamelib", "start", "私の [1] course", "--no-browser"]
    with subprocess.Popen(
        [*command, "--port", str(20000 + os.getpid() % 10000)],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as server:
        (watchdog := threading.Timer(120, server.kill)).start()
        try:
            link = re.compile(r"(http://127.0.0.1:\d+)/lab/tree/00_welcome.ipynb\?token=(\w+)")
            address, token = next(filter(None, map(link.search, server.stdout))).groups()
            wait_for_port(address)
            get = build_opener(ProxyHandler({})).open
            assert b"00_welcome.ipynb" in get(f"{address}/api/contents?token={token}").read()
            with pytest.raises(HTTPError, match="403"):
                get(f"{address}/api/contents")
        finally:
            watchdog.cancel()
            server.terminate()
            server.communicate()
    assert (tmp_path / "私の [1] course" / "00_welcome.ipynb").exists()
