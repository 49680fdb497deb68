"""`gamelib replay` on the 3,711-line record, against the readable engine on the same game.

python -m benchmarks.hatetris_replay [FILE]

FILE holds a replay. Without one, the record is taken from ../shared/oracles.
"""

import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter

from gamelib.files import read_text
from gamelib.hatetris import decode, read_replay

TARGET_SECONDS = 10
SAMPLE_KEYS = 7_500
"""The readable engine plays only so many: about 500 pieces."""
ORACLE = Path(__file__).resolve().parents[2] / "shared" / "oracles" / "hatetris_replays.json"


def record() -> str:
    if sys.argv[1:]:
        return read_text(Path(sys.argv[1]), 16_000_000)
    if not ORACLE.exists():
        sys.exit("Name a file that holds the record's replay.")
    games = json.loads(ORACLE.read_text(encoding="utf-8"))["replays"]
    return str(max(games, key=lambda game: game["lines"])["string"])


def run_command(text: str) -> tuple[float, dict[str, int]]:
    command = [sys.executable, "-m", "gamelib", "replay", "hatetris", "-", "--json"]
    started = perf_counter()
    ran = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    return perf_counter() - started, json.loads(ran.stdout)["games"][0]


def readable_seconds_a_piece(text: str) -> float:
    started = perf_counter()
    replay = read_replay("".join(decode(text)[:SAMPLE_KEYS]), compiled=False)
    return (perf_counter() - started) / len(replay.actions)


def main() -> None:
    text = record()
    run_command(text)  # The first run may have to compile.
    seconds, game = run_command(text)
    plain = readable_seconds_a_piece(text)
    print(f"{game['lines']:,} lines in {game['pieces']:,} pieces")
    print(f"readable engine: {plain * 1000:.1f} ms a piece")
    print(f"gamelib replay:  {seconds:.1f} s (target: under {TARGET_SECONDS})")
    print(f"{plain * game['pieces'] / seconds:.0f} times as fast, start-up included")
    sys.exit(seconds >= TARGET_SECONDS)


if __name__ == "__main__":
    main()
