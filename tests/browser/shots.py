"""Screenshots of a notebook in JupyterLab, a page at a time from top to bottom.

python -m tests.browser.shots NOTEBOOK OUTDIR [--dark | --both] [--no-run]
"""

import argparse
from itertools import count
from pathlib import Path

from tests.browser.lab import open_lab

OVERLAP = 80
SCROLL = """(pane, top) => {
    pane.scrollTop = top;
    return top + pane.clientHeight >= pane.scrollHeight;
}"""


def shoot(lab, folder, stem):
    """Save the open notebook as STEM-01.png and so on, and yield each path."""
    pane = lab.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    stride = pane.bounding_box()["height"] - OVERLAP
    for page in count():
        is_last = pane.evaluate(SCROLL, page * stride)
        # Editors and outputs are laid out only once they come into view.
        lab.page.wait_for_timeout(300)
        path = folder / f"{stem}-{page + 1:02}.png"
        pane.screenshot(path=path, animations="disabled")
        yield path
        if is_last:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--both", action="store_true", help="use each theme in turn")
    parser.add_argument("--no-run", action="store_true", help="show it as it first opens")
    given = parser.parse_args()
    if not given.notebook.is_file():
        parser.error(f"there is no notebook {given.notebook}")
    given.folder.mkdir(parents=True, exist_ok=True)
    with open_lab(width=1100, height=1400) as lab:
        lab.open(given.notebook)
        if not given.no_run:
            lab.run()
        lab.page.wait_for_timeout(1500)
        for dark in [False, True] if given.both else [given.dark]:
            lab.set_dark(dark)
            stem = given.notebook.stem + "-dark" * dark + "-unrun" * given.no_run
            print(*shoot(lab, given.folder, stem), sep="\n")
        for error in lab.errors:
            print(f"A widget's script failed: {error}")


if __name__ == "__main__":
    main()
