"""A progress bar that appears only for slow work, and leaves nothing behind."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import Any, TypeVar

from tqdm import tqdm

from gamelib.host import is_unattended, notebook_kernel

T = TypeVar("T")

PATIENCE = 0.5
"""Seconds before a bar appears, and between its repaints in a notebook."""


def metered(items: Sequence[T], unit: str = "step") -> Iterator[T]:
    """Each of `items`, with a bar in the notebook, or on standard error if that is a terminal."""
    if notebook_kernel() is None:
        yield from tqdm(items, unit=unit, delay=PATIENCE, leave=False, disable=None)
    else:
        yield from items if is_unattended() else _in_notebook(items, unit)


def _in_notebook(items: Sequence[T], unit: str) -> Iterator[T]:
    # tqdm's own notebook bar is a widget, which a saved notebook reopens as an error.
    from IPython.display import DisplayHandle

    handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    started = painted = monotonic()
    try:
        for done, item in enumerate(items):
            if (now := monotonic()) - painted >= PATIENCE:
                paint = handle.display if painted == started else handle.update
                paint(_bar(done, len(items), now - started, unit), raw=True)
                painted = now
            yield item
    finally:
        if painted != started:
            handle.update({"text/plain": "", "text/html": ""}, raw=True)


def _bar(done: int, total: int, seconds: float, unit: str) -> dict[str, str]:
    layout = f"{{n}} of {{total}} {unit}s, {{remaining}} to go"
    words = tqdm.format_meter(done, total, seconds, bar_format=layout)
    bar = f'<progress value="{done}" max="{total}"></progress>'
    return {"text/plain": words, "text/html": f"{bar} {words}"}
