import json

import pytest

from gamelib.ai.weights import MAX_BYTES, load_weights, save_weights
from gamelib.core import GameError

VERSION_1 = """{"format": "gamelib-weights", "version": 1, "kind": "toy",
"note": "", "weights": {"height": -0.5, "holes": 2}}"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my weights (1).json"


def test_weights_come_back_exactly(file):
    weights = {"height": 0.1 + 0.2, "höhe": -1e-300}
    save_weights(file, "toy", weights, note="by hand")
    assert load_weights(str(file), "toy") == weights


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_version_1_file_opens_however_it_was_saved(file, encoding):
    file.write_bytes(VERSION_1.replace("\n", "\r\n").encode(encoding))
    assert load_weights(file, "toy") == {"height": -0.5, "holes": 2.0}


def test_names_set_the_order_and_must_all_be_there(file):
    file.write_text(VERSION_1, encoding="utf-8")
    assert list(load_weights(file, "toy", ["holes", "height"]).values()) == [2.0, -0.5]
    with pytest.raises(GameError, match="lacks the weight 'wells'"):
        load_weights(file, "toy", ["holes", "height", "wells"])
    with pytest.raises(GameError, match="unknown weight 'height'"):
        load_weights(file, "toy", ["holes"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"kind": "other"}, "'other', not 'toy'"),
        ({"format": None}, "not a weights file"),
        ({"weights": [1, 2]}, "no .weights. table"),
        *[
            ({"weights": {"holes": bad}}, "'holes' is not a finite number")
            for bad in ("1", None, True, float("nan"), float("inf"), 10**400)
        ],
    ],
)
def test_wrong_content_is_refused_with_its_cause(file, change, cause):
    file.write_text(json.dumps(json.loads(VERSION_1) | change), encoding="utf-8")
    with pytest.raises(GameError, match=cause):
        load_weights(file, "toy")


@pytest.mark.parametrize("text", ["", VERSION_1[:50], "[" * 100_000], ids=len)
def test_a_broken_file_is_refused(file, text):
    file.write_text(text, encoding="utf-8")
    with pytest.raises(GameError, match="is not JSON"):
        load_weights(file, "toy")


def test_missing_and_oversized_files_are_refused(file):
    with pytest.raises(GameError, match="cannot read"):
        load_weights(file, "toy")
    file.write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(GameError, match="limit"):
        load_weights(file, "toy")


def test_saving_replaces_only_weights_of_the_same_kind(file):
    save_weights(file, "toy", {"a": 1})
    save_weights(file, "toy", {"a": 2})
    with pytest.raises(GameError, match="choose another name"):
        save_weights(file, "other", {"a": 3})
    with pytest.raises(GameError, match="finite"):
        save_weights(file, "toy", {"a": float("nan")})
    assert load_weights(file, "toy") == {"a": 2.0}
