"""The learner's loop in JupyterLab: edit an answer, run it, and see its check change colour."""

from playwright.sync_api import expect

RED, GREEN = "rgb(229, 72, 77)", "rgb(46, 158, 79)"
NEVER_MERGES = """def slide_row(row):
    tiles = [tile for tile in row if tile]
    return tiles + [0] * (len(row) - len(tiles))"""
CORRECT = """def slide_row(row):
    tiles, slid = [tile for tile in row if tile], []
    while tiles:
        pair = tiles[1:2] == tiles[:1]
        slid.append(sum(tiles[: 1 + pair]))
        del tiles[: 1 + pair]
    return slid + [0] * (len(row) - len(slid))"""


def test_editing_an_answer_turns_its_check_from_red_to_green(lab):
    lab.open(NEVER_MERGES, "from gamelib import check\ncheck('2048.slide_row', slide_row)").run()
    report = lab.output(1).locator(".gamelib-report")
    expect(report).to_contain_text("not yet")
    expect(report).to_have_css("border-left-color", RED)
    lab.edit(0, CORRECT)
    lab.page.keyboard.press("Shift+Enter")
    lab.page.keyboard.press("Shift+Enter")
    expect(report).to_have_css("border-left-color", GREEN)
