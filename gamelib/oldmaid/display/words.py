"""Old Maid in words, for the terminal and for screen readers."""

from gamelib.oldmaid.cards import JOKER, spell
from gamelib.oldmaid.scene import Draw, Scene

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def table(scene: Scene) -> str:
    """A line for each seat, then what happens next."""
    lines = [f"{_seat(scene, seat):14}{_holding(scene, seat)}" for seat in range(len(scene.hands))]
    return "\n".join([*map(str.rstrip, lines), status(scene)])


def status(scene: Scene) -> str:
    """Who draws from whom or, at the end, the ranking."""
    if not any(scene.hands):
        return "The cards are about to be dealt."
    if scene.is_over:
        *safe, maid = (name(seat, scene.seat) for seat in scene.ranking)
        return f"Ranking: {', '.join(safe)}. Left with the joker: {maid}."
    if scene.choices:
        return f"Your turn: pick one of Seat {scene.giver}'s cards."
    return f"Next, {name(scene.drawer, scene.seat)} will draw from {name(scene.giver, scene.seat)}."


def report(draw: Draw, reader: int | None) -> str:
    """A draw, told to the seat `reader`."""
    drawer, giver = name(draw.drawer, reader), name(draw.giver, reader)
    pair = f" and put down {spell(draw.pair)}" if draw.pair else ""
    card = "the Joker" if draw.card == JOKER else draw.card or "a card"
    gone = [f" {name(seat, reader).capitalize()} went out." for seat in draw.gone]
    return f"{drawer.capitalize()} took {card} from {giver}{pair}.{''.join(gone)}"


def name(seat: int, reader: int | None) -> str:
    """What to call `seat` when speaking to `reader`."""
    return "you" if seat == reader else f"Seat {seat}"


def _seat(scene: Scene, seat: int) -> str:
    return f"Seat {seat} (you)" if seat == scene.seat else f"Seat {seat}"


def _holding(scene: Scene, seat: int) -> str:
    hand = scene.hands[seat]
    if seat in scene.ranking and not hand:
        return f"out, {PLACES[scene.ranking.index(seat)]}"
    if seat == scene.giver and scene.choices:
        return " ".join(f"[{place}]" for place in scene.choices)
    return spell(filter(None, hand)) if all(hand) else f"{len(hand)} face down"
