import errno

import pytest

from gamelib import GameError
from gamelib.ai.weights import load_weights, save_weights
from gamelib.files import decode_text, read_text, write_new, write_whole


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(encoding, ending):
    assert decode_text(f"café{ending}f5".encode(encoding), "it") == "café\nf5"


def test_a_file_past_the_limit_or_missing_is_refused(tmp_path):
    (tmp_path / "big").write_text("x" * 11)
    with pytest.raises(GameError, match="limit of 10 bytes"):
        read_text(tmp_path / "big", 10)
    with pytest.raises(GameError, match="cannot read"):
        read_text(tmp_path / "none", 10)


@pytest.mark.parametrize("names", ["Zoë", "Élève, Un", "Åsa Öberg\nSøren Æbel", "Ñandú Peña"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_western_roster_stays_western(names, encoding):
    assert decode_text(f"Name\n{names}".encode(encoding), "it") == f"Name\n{names}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_decides_its_encoding(encoding):
    text = "plain words\n" * 50_000 + "café au lait"
    assert decode_text(text.encode(encoding), "it") == text


def test_what_is_not_text_is_refused_with_advice(tmp_path):
    (tmp_path / "noise").write_bytes(bytes(range(256)) * 4)
    with pytest.raises(GameError, match="noise cannot be read as text: save it as UTF-8"):
        read_text(tmp_path / "noise", 2000)


@pytest.fixture
def fill_disk(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr("os.fsync", refuse)


def test_a_full_disk_leaves_the_old_weights(tmp_path, fill_disk):
    save_weights(tmp_path / "w.json", "toy", {"a": 1})
    fill_disk()
    with pytest.raises(GameError, match="No space left"):
        save_weights(tmp_path / "w.json", "toy", {"a": 2})
    assert load_weights(tmp_path / "w.json", "toy") == {"a": 1}
    assert [path.name for path in tmp_path.iterdir()] == ["w.json"]


def test_a_new_file_is_whole_or_absent_and_replaces_nothing(tmp_path, fill_disk):
    write_new(tmp_path / "first", "one")
    with pytest.raises(FileExistsError):
        write_new(tmp_path / "first", "two")
    fill_disk()
    with pytest.raises(OSError, match="No space left"):
        write_new(tmp_path / "second", "two")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"first": "one"}


def test_saving_keeps_a_link_and_a_private_file_private(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    mode = real.stat().st_mode
    link.symlink_to(real)
    write_whole(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode) == (True, "new", mode)
