"""The page with no Python, in somebody's frame, translated, and after its site has gone."""

import re
import shutil

import pytest

from lander.web.builder.build import built_site
from tests.browser.visitor import PHONE, expect
from tests.recorded import INPUTS


def slider_in(page):
    return page.get_by_role("slider", name=re.compile("Fuel rate 1"))


def test_the_story_can_be_read_and_explored_while_python_is_withheld(newcomer, host):
    host.sends_python.clear()
    reader = newcomer(PHONE)
    reader.page.goto(f"{host.address}#Bug/")
    reader.sees_heading("What a schoolboy got right")
    slider_in(reader.page).fill("50")
    reader.sees_heading("It flies through the Moon!")
    reader.page.get_by_label("Computer").select_option("pdp8")
    reader.press("Softest landing")
    reader.sees_heading("It lands at 3.88 MPH.")
    reader.page.reload()
    reader.sees_heading("It lands at 3.88 MPH.")
    reader.press("Watch it fly")
    reader.hears("Loading the game")
    host.sends_python.set()
    reader.reads("IMPACT VELOCITY OF 3.88 M.P.H.")


def test_the_storys_words_need_no_script(browser, shared_host):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{shared_host.address}#bug")
    expect(page.get_by_role("heading", name="A bug that hid for 55 years")).to_be_in_viewport()
    page.close()


def test_a_link_says_whose_it_is_before_python_has_come(newcomer, host):
    host.sends_python.clear()
    reader = newcomer(PHONE)
    reader.page.goto(f"{host.address}#v=1&rates=0&name=%3Cb%3EAnn")
    reader.sees_heading("<b>Ann has sent you a Moon landing")


def framed(visitor, host, page, attributes):
    html = f'<iframe src="{host.address}{page}" {attributes}></iframe>'
    (host.folder / "article.html").write_text(html, "utf-8")
    visitor.page.goto(f"{host.origin}/article.html")
    return visitor.page.frame_locator("iframe")


@pytest.mark.parametrize(("width", "sandbox"), [(320, 'sandbox="allow-scripts"'), (700, "")])
def test_the_explorer_fits_a_column_and_asks_for_no_python(newcomer, host, width, sandbox):
    reader = newcomer()
    frame = framed(reader, host, "explorer.html", f'width="{width}" height="720" {sandbox}')
    slider_in(frame).fill("50")
    expect(frame.get_by_role("heading")).to_have_text("It flies through the Moon!")
    assert frame.locator("html").evaluate("it => [it.scrollWidth, it.scrollHeight]") == [width, 720]
    expect(frame.get_by_role("link")).to_have_attribute("href", re.compile(r"164\.31442"))
    assert not [path for path in host.requests if re.search("worker|pyodide|zip", path)]


def test_the_game_plays_in_a_sandbox_that_forbids_forms(newcomer, host):
    attributes = 'width="400" height="700" sandbox="allow-scripts allow-same-origin"'
    frame = framed(newcomer(), host, "", attributes)
    frame.get_by_role("textbox", name="Fuel rate").fill("50")
    frame.get_by_role("textbox", name="Fuel rate").press("Enter")
    frame.get_by_role("button", name=re.compile("^Burn(?! less| more)")).click()
    twice = re.compile("K=:50.*K=:50", re.DOTALL)
    expect(frame.get_by_role("group", name="Paper")).to_contain_text(twice)


def test_a_stricter_sandbox_is_told_what_it_lacks(newcomer, host):
    visitor = newcomer()
    visitor.expects_errors = True  # The tests' own script may not touch the service worker here.
    frame = framed(visitor, host, "", 'width="400" height="700" sandbox="allow-scripts"')
    expect(frame.get_by_role("dialog")).to_contain_text("needs allow-same-origin")


def test_a_translated_page_goes_on_changing(newcomer):
    player = newcomer().open()
    player.page.evaluate((INPUTS / "translator.js").read_text("utf-8"), True)
    for rate, height in (("0", "109 mi"), ("0", "99 mi")):
        expect(player.page.locator(".caption font").first).to_be_attached()
        player.burn(rate)
        expect(player.page.locator(".instruments")).to_contain_text(height)
    player.press("Hint")
    expect(player.page.locator(".caption")).to_have_text(
        re.compile(r"^Hint: burn 0\. There is no need to brake yet[^.]*\.$")
    )
    assert player.rates_on_paper == ["0", "0"]


def test_a_site_that_has_been_taken_down_stops_being_shown(newcomer, host):
    visitor = newcomer(keeps_site=True).open().wait_until("navigator.serviceWorker.controller")
    visitor.expects_errors = True
    shutil.rmtree(host.site)
    visitor.page.reload()
    gone = "async () => !(await navigator.serviceWorker.getRegistration())"
    while not visitor.page.evaluate(gone):
        visitor.page.wait_for_timeout(50)
    assert visitor.page.reload().status == 404


def test_two_copies_of_the_site_share_one_logbook_and_lose_nothing(newcomer, host):
    shutil.copytree(host.site, host.folder / "other")
    first = newcomer().open()
    first.burn("11")
    second = first.wait_for_rest().in_new_tab()
    second.page.goto(f"{host.origin}/other/")
    second.wait_for_rest().press("New game")
    second.wait_for_rest().burn("12 12")
    second.wait_for_rest()
    assert first.reload().wait_for_rest().rates_on_paper == ["11"]
    expect(first.follow("#logbook").page.get_by_role("button", name="Turn")).to_have_count(2)


# Faults that a newcomer found


def test_one_press_too_many_on_burn_does_nothing(phone):
    box = phone.button(re.compile("^Burn(?! less| more)")).bounding_box()
    phone.burn("0 " * 12)
    phone.hears("fatal")
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.wait_for_rest().hears("fatal")
    expect(phone.dialog).to_have_count(0)


def test_a_sum_that_is_typed_in_the_game_is_offered_and_enter_finishes_it(laptop):
    laptop.go_to("calculator")
    laptop.press("New game")
    laptop.wait_for_rest().page.keyboard.type("*34")
    laptop.hears("does no sums")
    expect(laptop.display).to_have_text("Fuel 99, speed 20, height 300.")
    laptop.press("SEL NXT")
    laptop.wait_for_rest().page.keyboard.type("12*34\n")
    expect(laptop.display).to_have_text("12x34= 408")


def test_the_menu_shows_which_switches_are_on(laptop):
    laptop.choose("Fix the bug")
    laptop.wait_for_rest().press("Menu")
    laptop.dialog.get_by_text("Change the machine").click()
    expect(laptop.dialog.get_by_role("button", pressed=True)).to_have_text("Fix the bug")


def test_the_games_menu_fits_a_phone(phone):
    phone.burn("0")
    phone.wait_for_rest().resize(390, 844)
    phone.press("Menu")
    expect(phone.button("About this page")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("place", ["game", "bug", "calculator", "pdp8", "class"])
@pytest.mark.parametrize(("width", "text_size"), [(320, "100%"), (390, "200%")])
def test_nothing_is_wider_than_a_small_phone_even_with_large_text(phone, place, width, text_size):
    phone.follow(f"#{place}").resize(width, 568)
    root = phone.page.locator("html")
    root.evaluate("(it, size) => { it.style.fontSize = size; }", text_size)
    widest = root.evaluate("async it => (await probe.nextFrame(), it.scrollWidth)")
    root.evaluate("it => { it.style.fontSize = ''; }")
    assert widest <= width


def test_a_short_phone_has_every_gauge_and_the_panels_fields(phone):
    phone.start_over().resize(360, 560)
    expect(phone.page.locator("dt", has_text="Fuel to spare")).to_be_in_viewport(ratio=1)
    phone.go_to("PDP-8")
    expect(phone.page.get_by_text("Data Field")).to_be_visible()
    expect(phone.find("group", "Fields")).to_be_visible()


def test_a_site_that_knows_its_address_gives_a_link_a_title_and_a_picture(site):
    site = built_site(print, "https://a.org/moon/")
    html = (site / "index.html").read_text("utf-8")
    picture = re.search(r'"og:image" content="https://a.org/moon/(.*?)"', html)[1]
    assert 'property="og:title"' in html and (site / picture).read_bytes().startswith(b"\xff\xd8")
