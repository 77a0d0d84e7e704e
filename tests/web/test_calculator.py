"""The bluff calculator, against `bluff`."""

import re

import pytest
from playwright.sync_api import expect

import neutralpoint as npt
from tests.web.browsing import clipped

ASKED = {"pot": "90", "bet": "60", "facing": "10", "hit": "9/46", "beaten": "5%", "seen": "40", "of": "50"}


def box(page, label):
    return page.get_by_label(label, exact=True)


def stat(page, label):
    return page.locator(f'[data-stat="{label}"] b')


def test_the_curves_are_the_librarys_and_the_best_size_is_their_top(client):
    shown, draw = client.get("bluff", params=ASKED).json()["draw"], npt.bluff(**ASKED).draw
    assert shown["curves"] == [list(map(float, gains)) for gains in draw.curves()]
    assert shown["best"]["bet"] == float(draw.best_bet)
    assert shown["best"]["gain"] == pytest.approx(max(row[2] for row in shown["curves"]))
    assert shown["quoted"]["gain"] == pytest.approx(max(row[1] for row in shown["curves"]))


def test_boxes_and_sliders_give_the_librarys_figures_and_survive_a_reload(page):
    page.goto("#/calculator")
    expect(page.locator('[data-figure="Bluffs, of all bets"] b')).to_have_text("30.0%")
    for label, text in {"Pot": "90", "Draw hits": "9/46", "Bets called": "50", "Bluffs seen": "40"}.items():
        box(page, label).fill(text)
    box(page, "Caller is unbeatable slider").fill("0.05")
    box(page, "Bet slider").fill("60")
    expect(page).to_have_url(re.compile("bet=60"))
    result = npt.bluff(**ASKED | {"facing": 0})
    for _ in range(2):
        expect(box(page, "Caller is unbeatable")).to_have_value("5%")
        expect(page.locator('[data-figure="Defence, of all hands"] b')).to_have_text(f"{float(result.defence):.1%}")
        expect(stat(page, "A miss bluffs")).to_have_text(f"{float(result.draw.bet_with_miss):.1%}")
        expect(stat(page, "Value of the draw")).to_have_text(f"{float(result.draw.value):.4g}")
        expect(page.locator(".plot")).to_contain_text(f"Best: {float(result.draw.best_bet):.4g}")
        expect(page.locator(".verdict")).to_have_text(result.evidence.verdict.capitalize())
        assert clipped(page) == []
        page.reload()
    page.get_by_role("button", name="Best size").click()
    expect(box(page, "Bet")).to_have_value(f"{float(result.draw.best_bet):.4g}")


def test_a_refusal_stands_beside_its_box_as_text(page):
    with pytest.raises(npt.InputError) as refused:
        npt.bluff(100, 75, hit="<b>x</b>", beaten=0)
    page.goto("#/calculator?beaten=0")
    expect(page.locator(".best")).to_contain_text("bigger is always better")
    box(page, "Draw hits").fill("<b>x</b>")
    expect(page.locator('[data-key="hit"] .error')).to_have_text(refused.value.message)
    expect(page.locator(".results.stale")).to_be_visible()
    box(page, "Draw hits").fill("0")
    expect(page.locator(".best")).to_have_text("No size gains anything")
    expect(page.locator(".invalid, .stale")).to_have_count(0)


def test_a_cleared_box_leaves_its_part_out_and_stays_clear(page):
    page.goto("#/calculator")
    for label in ("Draw hits", "Bluffs seen", "Bet faced"):
        box(page, label).fill("")
    box(page, "Bet").fill("100")
    page.wait_for_url("**bet=100*")
    page.reload()
    expect(page.locator(".figure b")).to_have_text(["33.3%", "50.0%", "33.3%"])
    expect(page.locator(".play")).to_contain_text("With no draw")
    expect(page.locator(".stale, .invalid")).to_have_count(0)
