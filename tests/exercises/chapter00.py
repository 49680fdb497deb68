from tests.exercises import Answers
from tests.exercises.cells2048 import starter

HEAD = "def can_merge(first, second):\n    "

ANSWERS = {
    "2048.can_merge": Answers(
        good=[
            HEAD + "return first == second != 0",
            HEAD + "return first and first == second",
            """
            def can_merge(first, second):
                if first == 0 or second == 0:
                    return False
                elif first == second:
                    return True
                else:
                    return False
            """,
        ],
        wrong=[
            (HEAD + "return first == second", "Two empty cells"),
            (HEAD + "print(first == second != 0)", "`return` missing"),
            (HEAD + "return first == second and first in (2, 4, 8, 16, 32, 64, 128)", "any size"),
            (HEAD + "return first != 0 and first is second", "any size"),
            (starter("can_merge", "== 64 and second == 64", "== second != 0"), "complexity"),
        ],
    )
}
