"""From a key to the repaint: a 2048 board against a bare anywidget, in one JupyterLab."""

import sys
from statistics import median
from typing import Any

from tests.browser.lab import open_lab

TARGET = 1.3
KEYS = 60
REST_MS = 400
"""Between keys, so that no animation of one widget runs while the other is timed."""

BARE = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<div class="bare" tabindex="0" data-lm-suppress-shortcuts="true">0</div>';
        const box = el.firstChild;
        box.onkeydown = (event) => { event.preventDefault(); model.send({}); };
        const draw = () => { box.textContent = box.dataset.moves = model.get("moves"); };
        model.on("change:moves", draw);
    } }"""
    moves = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: bare.set_trait("moves", bare.moves + 1))
bare
'''
BOARD = "from gamelib import Board\nBoard('2048', seed=1)"

# A task that is posted from an animation frame runs once that frame has been painted.
STOPWATCH = """root => { window.lap = new Promise((resolve) => {
    let start;
    addEventListener("keydown", (key) => { start = key.timeStamp }, { capture: true, once: true });
    const stop = () => resolve(performance.now() - start);
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(stop));
    }).observe(root, { attributeFilter: ["data-moves"] });
}) }"""


def time_key(root: Any, focus: Any, key: str) -> float:
    """Milliseconds from `key` to the paint that shows its result."""
    focus.focus()
    root.page.wait_for_timeout(REST_MS)
    root.evaluate(STOPWATCH)
    root.page.keyboard.press(key)
    return float(root.page.evaluate("lap"))


def measure(lab: Any) -> tuple[float, float]:
    """The median times of the board and of the bare widget, which take turns."""
    lab.open(BOARD, BARE).run()
    board, bare = lab.widget(), lab.page.locator(".bare")
    ours, theirs = [], []
    for count in range(KEYS):
        key = ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp")[count % 4]
        ours.append(time_key(board.root, board.stage, key))
        theirs.append(time_key(bare, bare, key))
    return median(ours), median(theirs)


def main() -> None:
    with open_lab(height=1300) as lab:
        ours, theirs = measure(lab)
    print(f"key to repaint, median of {KEYS}: board {ours:.1f} ms, bare anywidget {theirs:.1f} ms")
    print(f"ratio {ours / theirs:.2f} (target: {TARGET} or less)")
    sys.exit(ours / theirs > TARGET)


if __name__ == "__main__":
    main()
