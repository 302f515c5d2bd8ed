"""Sharing a flight from the terminal app, and pasting one into it."""

import pytest
from textual.events import Key

from lander.lunar.formats.links import parse_link
from lander.tui.dialogs import LinkDialog
from tests.lander.tui.user import in_the_app


@in_the_app()
async def test_the_link_follows_the_name_and_is_copied(user):
    await user.choose("Share this flight")
    await user.rest()
    assert "Fly a turn first" in user.reads and not isinstance(user.app.screen, LinkDialog)
    await user.type("0\r170\r")
    await user.choose("Share this flight")
    await user.press(*"[b]A")
    assert "&rates=0+170&help=preview&name=%5Bb%5DA" in user.sees
    await user.press("enter")
    assert parse_link(user.app.clipboard).name == "[b]A" and "Copied" in user.sees
    await user.press("escape")
    await user.type("8\r")
    assert user.player.game.flight.log.rates == [0, 170, 8]
    await user.choose("Share this flight")
    assert "&rates=0+170+8&help=preview&name=%5Bb%5DA" in user.sees


@pytest.mark.parametrize("key", ["ctrl+я", "ctrl+ζ"])
def test_a_control_key_works_in_another_layout(key):
    @in_the_app()
    async def press(user):
        await user.type("0\r")
        user.app.post_message(Key(key, None))
        await user.press("8")
        await user.rest()
        assert user.player.game.flight.log.rates == []

    press()


@in_the_app()
async def test_a_pasted_link_is_opened_and_a_damaged_one_is_not_typed(user):
    await user.paste("Beat this: https://any.site/#v=1&rates=0x7+164.3152+200x7&name=%5Bb%5DA.")
    assert "[b]A's flight ends in a good landing, at 3.88 MPH" in user.reads
    paper = user.player.paper
    await user.paste("#v=1&rates=0x7+16\n&physics=fixed")
    assert "pieces of one" in user.reads and user.player.paper == paper
    await user.paste("#v=2&rates=0")
    assert "later lander" in user.reads and user.player.paper == paper


@in_the_app()
async def test_the_row_of_changed_settings_wraps(user):
    options = "fuel=17000&gravity=.0011&cutoff=5&margin=.01&physics=fixed&arithmetic=ieee"
    await user.paste(f"#v=1&rates=0&{options}&name=Ann")
    assert all(label in user.reads for label in ("flown by Ann", "modern arithmetic"))


@pytest.mark.parametrize(
    ("help", "offered"),
    [("preview", []), ("hints", ["^T", "^Z"]), ("autopilot", ["^T", "^Z", "^A"])],
)
def test_the_footer_offers_only_the_help_that_a_challenge_allows(help, offered):
    @in_the_app()
    async def look(user):
        await user.paste(f"#v=1&help={help}")
        await user.until(lambda: "^O Menu" in user.sees)
        assert [key for key in ("^T", "^Z", "^A") if key in user.sees] == offered

    look()
