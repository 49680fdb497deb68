"""Where a piece can go: a breadth-first search, so tucks and spins need no rule of their own."""

from collections import deque
from collections.abc import Callable, Collection

from gamelib.hatetris.pieces import BOX, Kind, Piece, moved, neighbours
from gamelib.hatetris.well import DEPTH, Well, fits, height, lock

Search = Callable[[Well, Kind], Collection[Well]]
"""`outcomes`, or a faster function that finds the same wells."""


def routes(well: Well, start: Piece) -> dict[Piece, str]:
    """Every position that the piece can reach, with the fewest keys that take it there."""
    found = {start: ""}
    frontier = deque([start])
    while frontier:
        piece = frontier.popleft()
        for key, step in neighbours(piece):
            if step not in found and fits(well, step):
                found[step] = found[piece] + key
                frontier.append(step)
    return found


def landings(well: Well, start: Piece) -> dict[Piece, str]:
    """Every position in which the piece can lock, with the keys that take it there and lock it.

    >>> from gamelib.hatetris.well import EMPTY
    >>> landings(EMPTY, Piece("O"))[Piece("O", x=1, y=17)]
    'DDDDDDDDDDDDDDDDLLDD'
    """
    # Above the stack one row is like the next, so the search can begin just over it.
    fall = max(0, DEPTH - height(well) - BOX - start.y)
    found = routes(well, start._replace(y=start.y + fall))
    return {
        piece: "D" * fall + keys + "D"
        for piece, keys in found.items()
        if moved(piece, "D") not in found
    }


def outcomes(well: Well, kind: Kind) -> set[Well]:
    """Every well that a new piece of this kind can leave behind."""
    return {lock(well, piece)[0] for piece in landings(well, Piece(kind))}


def best_height(well: Well, kind: Kind) -> int:
    """The lowest that the stack can be after a piece of this kind."""
    return min(map(height, outcomes(well, kind)))
