"""Looking ahead in any game without secrets.

Each search says what `state` is worth to `seat`, looking `depth` moves ahead. The state says whose
turn it is, so a pass, or a second move in a row, needs no special case.
"""

from math import inf
from typing import Any

from gamelib.ai.evaluation import Evaluation, judge, lead
from gamelib.core import CHANCE, GameError, State


def minimax(state: State[Any], seat: int, depth: int, evaluate: Evaluation = lead) -> float:
    """The best that `seat` can be sure of, when everyone else plays against it."""
    if depth == 0 or state.is_over:
        return judge(state, seat, depth, evaluate)
    choose = max if _mover(state) == seat else min
    return choose(
        minimax(state.apply(action), seat, depth - 1, evaluate) for action in state.actions()
    )


def alphabeta(
    state: State[Any],
    seat: int,
    depth: int,
    evaluate: Evaluation = lead,
    alpha: float = -inf,
    beta: float = inf,
) -> float:
    """The same answer as `minimax`, without looking at moves that cannot change it.

    `seat` can already get `alpha` elsewhere, and its rivals can already hold it to `beta`. Once
    the two meet, one side or the other will steer clear of this state.
    """
    if depth == 0 or state.is_over:
        return judge(state, seat, depth, evaluate)
    is_mine = _mover(state) == seat
    for action in state.actions():
        value = alphabeta(state.apply(action), seat, depth - 1, evaluate, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if is_mine else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if is_mine else beta


def expectimax(state: State[Any], seat: int, depth: int, evaluate: Evaluation = lead) -> float:
    """Like `minimax`, but luck's turn is worth its average, and does not count as a move."""
    if depth == 0 or state.is_over:
        return judge(state, seat, depth, evaluate)
    if state.turn == CHANCE:
        return sum(
            chance * expectimax(state.apply(action), seat, depth, evaluate)
            for action, chance in state.chances()
        )
    choose = max if state.turn == seat else min
    return choose(
        expectimax(state.apply(action), seat, depth - 1, evaluate) for action in state.actions()
    )


def _mover(state: State[Any]) -> int:
    if state.turn == CHANCE:
        raise GameError("this game has luck in it, which only expectimax can weigh")
    return state.turn
