"""Sharing a flight, and opening other people's."""

import re
from urllib.parse import quote_plus

from tests.browser.visitor import GOOD_LINK, Visitor, expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_shared_link_opens_in_a_new_tab_and_leaves_the_friends_own_flight(laptop):
    laptop.burn("0 " * 12)
    laptop.press("Share")
    laptop.find("textbox", "Your name, for a league or a rival").fill("Zoë & Co")
    expect(laptop.find("textbox", "The link")).to_have_value(re.compile("Co$"))
    laptop.press("Copy the link")
    laptop.hears("Copied.")
    link = laptop.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{laptop.host.address}#v=1&") and "name=Zo%C3%AB+%26+Co" in link
    laptop.start_over().burn("170")
    laptop.hears("10 seconds.")
    laptop.wait_for_rest()

    with laptop.page.context.new_page() as tab:
        friend = Visitor(tab, laptop.host, laptop.device)
        tab.goto(link)
        friend.sees_heading("Zoë & Co's flight ends in a fatal")
        expect(tab.get_by_role("main")).to_contain_text("4008.79 MPH")
        friend.go_to("game")
        friend.hears("10 seconds.")
        friend.check_conduct()


def test_a_link_is_replayed_and_the_back_button_returns_to_it(phone):
    phone.go_to("calculator")
    phone.follow("#v=1&rates=0+170&name=Bo")
    phone.press("Replay it")
    phone.hears("20 seconds.")
    assert phone.rates_on_paper == ["0", "170"] and phone.page.url.endswith("#game")
    phone.page.go_back()
    phone.sees_heading("Bo's flight is not over yet")
    phone.page.go_back()
    expect(phone.display).to_be_attached()
    phone.page.go_forward()
    phone.page.go_forward()
    phone.hears("20 seconds.")


def test_one_link_after_another_in_the_same_tab_and_a_damaged_one(laptop):
    laptop.follow(f"{GOOD_LINK}&name=Ann").sees_heading("Ann's flight")
    laptop.follow(f"{GOOD_LINK}&name=Bo").sees_heading("Bo's flight")
    laptop.follow("#v=2&rates=0").sees_heading("This link cannot be flown")
    laptop.press(laptop.find("link", "Fly your own"))
    expect(laptop.rate).to_be_visible()


def test_a_name_stays_text_wherever_it_is_shown(laptop):
    link, main = f"{GOOD_LINK}&name={quote_plus(MARKUP)}", laptop.page.get_by_role("main")

    def check():
        expect(main).to_contain_text(MARKUP)
        assert main.locator("img").count() == 0

    laptop.follow(link).sees_heading("good landing")
    check()
    laptop.press("Fly against it")
    expect(laptop.rate).to_be_visible()
    check()
    laptop.follow("#class").page.get_by_role("textbox", name="Paste").fill(link)
    laptop.hears("1 ranked.")
    check()


def test_a_pasted_class_gets_its_table_and_its_descents(visitor):
    visitor.choose("Rank a class's flights")
    visitor.page.get_by_role("textbox", name="Paste").fill(
        f"Oops: {visitor.host.address}#v=1&rates=0x12&name=Bo\n{GOOD_LINK}&name=Ann\n#v=2&rates=0"
    )
    visitor.hears("2 ranked.")
    rows = visitor.page.get_by_role("row")
    expect(rows).to_contain_text(["Name", re.compile("Ann.*5.58"), re.compile("Bo.*4008.79")])
    expect(visitor.page.get_by_role("img", name="The descents")).to_be_visible()
    visitor.sees_heading("Not ranked")
