import pytest

from gamelib import GameError
from gamelib.core.text import decode_text, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(encoding, ending):
    assert decode_text(f"café{ending}f5".encode(encoding)) == "café\nf5"


def test_a_file_past_the_limit_or_missing_is_refused(tmp_path):
    (tmp_path / "big").write_text("x" * 11)
    with pytest.raises(GameError, match="limit of 10 bytes"):
        read_text(tmp_path / "big", 10)
    with pytest.raises(GameError, match="cannot read"):
        read_text(tmp_path / "none", 10)
