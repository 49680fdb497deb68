"""The solved notebooks of version 1.0, without their outputs. They run, and keep their marks."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

SOLVED = Path(__file__).with_name("1.0") / "solved"
MARKS = json.loads(SOLVED.with_name("solved-marks.json").read_bytes())


def test_every_answer_keeps_its_mark_out_of_the_same_total(cli):
    graded = cli("grade", SOLVED, "--json").json["submissions"]
    for points in "score", "max_score":
        assert {s["chapter"]: {e["id"]: e[points] for e in s["exercises"]} for s in graded} == MARKS


@pytest.mark.parametrize("chapter", MARKS)
def test_it_runs_from_top_to_bottom_and_every_check_passes(chapter, tmp_path):
    notebook = nbformat.read(SOLVED / f"{chapter}.ipynb", 4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    assert set(re.findall(r"(?m)^(\S+): passed$", shown)) == MARKS[chapter].keys()
