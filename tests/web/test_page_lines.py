import pytest
from playwright.sync_api import expect

from gridsolve import lines
from tests.web.driving import copied, paste

pytestmark = pytest.mark.browser


def test_a_whole_game_shows_its_lines(page):
    page.click("[data-view=lines]")
    page.select_option("#lines-player", "house")
    for stones in range(0, 27, 2):
        expect(page.locator(".squares .empty")).to_have_count(27 - stones)
        page.locator(".squares .empty").first.click()
    expect(page.locator(".squares .empty")).to_have_count(0)
    end = lines.Position(copied(page, "#lines-text"))
    for side, count in zip("XO", end.counts, strict=True):
        expect(page.locator(f"#lines-{side.lower()}")).to_have_text(str(count))
        expect(page.locator(f"#strokes .{side}")).to_have_count(count)
    page.click("#lines-undo")
    expect(page.locator(".squares .empty")).to_have_count(1)


def test_a_pasted_position_shows_the_value_of_each_cell(page, visit):
    position = lines.Position("XO..X...O" + "...O.X..." + "X...O....")
    paste(page, position.cells)
    values = [value for value in lines.best(position, all=True).values if value is not None]
    texts = [f"{value:+d}".replace("-", "−") if value else "0" for value in values]
    expect(page.locator(".squares .empty")).to_have_text(texts)

    link = copied(page, "#lines-link")
    assert link.endswith(f"/#v=1&lines={position.cells}&game=3dttt")
    expect(visit(link).locator(".squares .X")).to_have_count(4)


def test_the_keyboard_crosses_the_layers(page):
    page.click("[data-view=lines]")
    page.get_by_label("2,1,0: empty").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_label("0,1,1: X")).to_be_focused()
