"""Chapter 15's game needs nothing but the interface and a drawing."""

from playwright.sync_api import expect

SETUP = """from gamelib import Board, Viewer, arena, use
Mine = use("connect4.state")
"""


def test_it_gets_the_board_the_search_the_viewer_and_the_arena(lab):
    board = lab.show(SETUP + "board = Board(Mine(), 'human', 'human')\nboard")
    for moves, column in enumerate("121212", start=1):
        board.click(column)
        board.expect(moves=moves)
    board.press("1")
    board.expect(over=True)
    expect(board.status).to_have_text("Game over: X wins")

    viewer = lab.show("Viewer(board.record)")
    viewer.root.get_by_role("slider").fill("2")
    expect(viewer.spoken).to_contain_text("....... / XO.....")

    threat = "Mine().apply(1).apply(7).apply(1).apply(7)"
    board = lab.show(f"Board({threat}, 'human', 'alphabeta:depth=2', seed=0)")
    board.click("1")
    board.expect(moves=2)
    expect(board.spoken).to_contain_text("O...... / X...... / X.....O / X.....O")

    lab.open(SETUP + "arena(Mine(), 'alphabeta:depth=2', 'random', games=4)").run()
    expect(lab.output(0)).to_contain_text("ConnectFour: 4 games")
