"""Polling between requests, since each request makes the kernel's indicator blink.

A view asks once, and is answered when there is news. Until then a timer on the kernel's own event
loop polls the folder. It needs no thread, and it stops when no view is waiting.
"""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from gamelib.workshops.panel.controls import Controls
from gamelib.workshops.watching import POLL_SECONDS

LONGEST_WAIT = 30
"""Seconds. A view that is still there asks again."""


class Waiter(NamedTuple):
    """A view that has seen one version, and wants the next."""

    seen: int
    since: float
    answer: Callable[[], None]
    say_checking: Callable[[], None]


class Waiting:
    """The views that wait for a save in one folder."""

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self._waiters: dict[object, Waiter] = {}
        self._timer: asyncio.TimerHandle | None = None

    def add(self, view: object, waiter: Waiter) -> None:
        """Poll until there is news for `view`."""
        self._waiters[view] = waiter
        self._poll_soon()

    def remove(self, view: object) -> None:
        """Forget a view's request, if it has one."""
        self._waiters.pop(view, None)

    def _poll_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._waiters:
            self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if not self._waiters:
            return
        try:
            self.controls.poll(self._say_checking)
            for view, waiter in list(self._waiters.items()):
                is_due = time.monotonic() > waiter.since + LONGEST_WAIT
                if is_due or waiter.seen != self.controls.version:
                    self.remove(view)
                    waiter.answer()
        finally:
            self._poll_soon()

    def _say_checking(self) -> None:
        for waiter in list(self._waiters.values()):
            waiter.say_checking()
