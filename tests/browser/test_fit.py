"""Every screen fits a small phone, with its main control and all that its caption names in view."""

import re

import pytest

from lander.storage.originals import DOWNLOADABLE
from tests.browser.test_loading import FORBID_STORAGE
from tests.browser.test_real_terminal import STAND_IN, connect
from tests.browser.visitor import GOOD_LINK, PATIENCE_MILLISECONDS, PHONE, expect

SMALL_PHONE, ON_ITS_SIDE = (360, 560), (740, 360)
LONG_NAME = "W" * 60
MANY_SETTINGS = "physics=fixed&arithmetic=ieee&fuel=17000&gravity=.0011&cutoff=5&margin=.01"
THROUGH_THE_MOON = "0 " * 7 + "164.3153" + " 200" * 7
LONG_CAPTION = "These words are longer than any caption that the game has. " * 5
# An observer allows for whatever clips a part. Two points show whether another lies over it.
IS_WHOLE = """(part) => new Promise((answer) => {
  new IntersectionObserver(([{ intersectionRect: seen, boundingClientRect: box }]) => {
    const isOnTop = (y) => part.contains(document.elementFromPoint(box.x + box.width / 2, y));
    const isAll = seen.width > box.width - 1 && seen.height > box.height - 1;
    answer(isAll && [0.25, 0.75].every((share) => isOnTop(box.top + share * box.height)));
  }).observe(part);
})"""
SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("*")]
  .filter((it) => it.matches("html") || /auto|scroll/.test(getComputedStyle(it).overflowX))
  .filter((it) => it.scrollWidth > it.clientWidth)
  .map((it) => `${it.scrollWidth} wide: ${it.outerHTML.slice(0, 80)}`)"""
LINES_IN_EACH = """(cells) => cells.map((cell) => {
  const words = new Range();
  words.selectNodeContents(cell);
  return new Set([...words.getClientRects()].map((box) => box.top)).size;
})"""
SAFARI = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"


def out_of_view(visitor, *controls):
    """List what scrolls sideways, and any of these, the caption or the toolbar that is cut."""
    for control in controls:
        expect(control.first).to_be_attached()
    visitor.page.evaluate("probe.nextFrame().then(probe.nextFrame)")
    on_top = visitor.dialog if visitor.dialog.count() else visitor.page
    always = on_top.locator(".caption, .caption button, .toolbar button")
    parts = [part for control in (*controls, always) for part in control.all()]
    cut = [part.evaluate("it => it.outerHTML") for part in parts if not part.evaluate(IS_WHOLE)]
    return cut + visitor.page.evaluate(SCROLLS_SIDEWAYS)


def whole_dialog(visitor):
    return [visitor.page.locator(".dialog-body")]


def throttle(visitor):
    return [visitor.rate, visitor.page.locator(".burn"), visitor.find("slider", "Throttle")]


def the_game(visitor):
    yield throttle(visitor)
    visitor.burn("0 " * 12)
    visitor.hears("Down at")
    yield [visitor.page.locator(".after-landing button")]
    visitor.type_to_focal("W 1")
    yield [visitor.find("textbox", "Type to FOCAL")]


def a_rival_with_many_settings(visitor):
    visitor.follow(f"{GOOD_LINK}&name={LONG_NAME}&{MANY_SETTINGS}")
    yield [visitor.button("Fly against it")]
    visitor.press("Fly against it")
    expect(visitor.button("bug fixed: undo")).to_be_attached()
    yield throttle(visitor)
    visitor.burn("0 170")
    visitor.hears("20 seconds.")
    yield throttle(visitor)


def the_explorer(visitor):
    visitor.go_to("bug")
    cliff = visitor.find("region", "The cliff")
    outcome, fix = cliff.get_by_role("heading"), cliff.get_by_role("switch")
    visitor.page.evaluate("scrollTo(0, 0)")
    yield [outcome, cliff.get_by_role("slider"), fix]
    for control in (fix, visitor.button("Softest landing"), fix):
        visitor.press(control)
        yield [outcome, control]


def the_lesson(visitor):
    visitor.go_to("PDP-8")
    parts = [visitor.page.locator(".rocker, .lamps .ac"), visitor.paper]
    yield parts
    visitor.press("Lesson")
    visitor.hears("Lesson")
    for _ in range(6):
        yield parts
        visitor.press(visitor.page.locator(".caption button").first)
        visitor.wait_for_rest()
    line = visitor.paper.locator("pre").evaluate("it => getComputedStyle(it).lineHeight")
    assert visitor.paper.bounding_box()["height"] > 4.5 * float(line.removesuffix("px"))


def the_calculator(visitor):
    visitor.go_to("calculator")
    parts = [visitor.page.locator(".display, .keys")]
    yield parts
    visitor.press("Hint")
    yield parts
    visitor.press("Inside", "Pause", "Step")
    yield [visitor.page.locator(".display, .next-instruction")]
    visitor.press("Run", "Outside")


def the_class(visitor):
    paste = visitor.follow("#class").page.get_by_role("textbox", name="Paste")
    yield [paste]
    paste.fill(pupils(30) + "\n#v=2&rates=0" * 5)
    visitor.hears("30 ranked")
    yield [paste, visitor.page.locator("tbody td").first]
    widest = f"#v=1&rates=200x7&help=instruments&name={LONG_NAME}"
    paste.fill(f"{widest}\n#v=1&rates=0&help=autopilot&name=Bo\n{pupils(3)}")
    visitor.hears("5 ranked")
    for unit in ("m/s", "MPH"):
        visitor.press(visitor.page.get_by_role("switch"))
        expect(visitor.page.locator("thead")).to_contain_text(unit)
        visitor.page.locator("table").evaluate("it => it.scrollIntoView({ block: 'center' })")
        yield [visitor.page.locator("th, td")]


def the_logbook(visitor):
    visitor.burn("0 " * 7 + "164.3 " + "200 " * 7)
    visitor.hears("Down at")
    visitor.wait_for_rest().choose("logbook")
    yield [visitor.page.locator(".logbook .stands-out").first]


def the_cards_of_links(visitor):
    for link, controls in (
        (f"{GOOD_LINK}&name=Ann", ".buttons button"),
        (f"#v=1&rates=0x3&name={LONG_NAME}&{MANY_SETTINGS}", ".buttons button"),
        ("#v=1&help=preview&units=si&name=Class+7", ".primary"),
        (f"#v=1&name={LONG_NAME}&{MANY_SETTINGS}", ".primary"),
        (f"#v=1&rates=0&{LONG_NAME}=1", ".primary"),
    ):
        visitor.follow(link).wait_for_rest()
        yield [visitor.page.locator(f".sheet :is(h1, {controls})")]


def the_menus(visitor):
    """A menu is a list, which may scroll downward. Its cross stays in view."""
    for place in ("game", "bug", "calculator", "PDP-8"):
        visitor.go_to(place)
        visitor.wait_for_python().press("Menu")
        yield [visitor.button("Close"), visitor.dialog.locator(".groups button").first]
        for submenu in visitor.dialog.locator("summary").all():
            visitor.press(submenu)
            choices = submenu.locator("xpath=following-sibling::*").all()
            yield [visitor.button("Close"), submenu, *choices[:3]]
        visitor.press("Close")


def sharing(visitor):
    visitor.follow(f"{GOOD_LINK}&{MANY_SETTINGS}").press("Fly against it")
    expect(visitor.button("bug fixed: undo")).to_be_attached()
    visitor.burn("0")
    visitor.hears("10 seconds.")
    for item in ("Share this flight", "To be flown with any help"):
        visitor.choose(item)
        visitor.press("Copy the link")
        visitor.hears("Copied.")
        yield whole_dialog(visitor)
        visitor.press("Close")


def the_other_dialogs(visitor):
    for item in ("Connect a real terminal", "How to play", "About this page", "emulated PDP-8/I"):
        visitor.choose(item)
        yield whole_dialog(visitor)
        visitor.press("Close")


SCREENS = [the_game, a_rival_with_many_settings, the_explorer, the_calculator, the_lesson]
SCREENS += [the_class, the_logbook, the_cards_of_links, the_menus, sharing, the_other_dialogs]


@pytest.mark.parametrize("screen", SCREENS)
def test_the_main_control_and_all_that_the_caption_names_are_in_view(phone, screen):
    phone.resize(*SMALL_PHONE)
    for state, controls in enumerate(screen(phone)):
        assert out_of_view(phone, *controls) == [], f"in state {state}"


@pytest.mark.parametrize(
    "screen", [the_game, a_rival_with_many_settings, the_calculator, the_lesson]
)
def test_the_machines_fit_a_phone_on_its_side(phone, screen):
    phone.resize(*ON_ITS_SIDE)
    for state, controls in enumerate(screen(phone)):
        assert out_of_view(phone, *controls) == [], f"in state {state}"


def the_second_lesson(learner):
    parts = [learner.page.locator(".rocker, .lamps .ac, .single-keys"), learner.paper]
    learner.choose("Lesson 2")
    learner.hears("This lesson needs")
    yield parts
    learner.press("The game")
    files = {f"original{n}": each.read() for n, each in enumerate(DOWNLOADABLE)}
    learner.give_files(lambda: learner.press("Choose my own copies…"), **files)
    learner.press("Done")
    learner.hears("the machine needs a loader")
    learner.choose("Hurry the machine")
    caption = learner.page.locator(".caption")
    while "This is Storer's game" not in caption.inner_text():
        yield parts
        learner.press(caption.get_by_role("button").last)
        learner.wait_for_rest().page.evaluate("probe.nextFrame()")
    yield parts


def test_each_step_of_the_second_lesson_fits_either_way_up(tape, cold_start_tapes, newcomer):
    learner = newcomer(PHONE).open("#pdp8")
    learner.page.set_default_timeout(5 * PATIENCE_MILLISECONDS)  # FOCAL's tape is slow to read.
    for step, controls in enumerate(the_second_lesson(learner)):
        for size in (SMALL_PHONE, ON_ITS_SIDE):
            learner.resize(*size)
            assert out_of_view(learner, *controls) == [], f"in step {step}, at {size}"


def test_what_an_iphone_is_told_about_its_storage_fits(newcomer):
    reader = newcomer(PHONE)
    reader.page.context.new_cdp_session(reader.page).send(
        "Emulation.setUserAgentOverride", {"userAgent": SAFARI}
    )
    reader.open("#logbook").resize(*SMALL_PHONE)
    assert out_of_view(reader, reader.find("link", "Go and fly")) == []
    reader.choose("About this page")
    expect(reader.dialog).to_contain_text("Safari")
    assert out_of_view(reader, *whole_dialog(reader)) == []


def test_the_dialog_fits_that_says_the_game_did_not_load(newcomer, host):
    (host.assets / "lander.zip").unlink()
    reader = newcomer(PHONE)
    reader.resize(*SMALL_PHONE)
    reader.page.goto(host.address)
    assert out_of_view(reader, *whole_dialog(reader)) == []


@pytest.mark.parametrize("page", ["slides.html", "handout.html", "explorer.html"])
def test_the_other_pages_do_not_scroll_sideways(newcomer, host, page):
    reader = newcomer(PHONE)
    reader.resize(*SMALL_PHONE)
    reader.page.goto(host.address + page)
    assert out_of_view(reader, reader.page.get_by_role("heading").first) == []


def test_no_heading_or_value_in_the_handouts_table_is_broken_on_a_phone(newcomer, host):
    reader = newcomer(PHONE)
    reader.page.goto(f"{host.address}handout.html")
    lines = reader.page.locator("th, td:last-child").evaluate_all(LINES_IN_EACH)
    assert set(lines) == {1}


def with_no_storage(owner, link):
    owner.page.add_init_script(FORBID_STORAGE)
    owner.open(link).press("Fly against it")
    owner.hears("will not let the page keep anything")
    return owner.page.locator(".warning")


def with_an_unplugged_terminal(owner, link):
    owner.page.add_init_script(STAND_IN)
    owner.open(link).press("Fly against it")
    expect(owner.rate).to_be_visible()
    connect(owner, "vt100")
    owner.page.evaluate("void wire.unplug()")
    owner.hears("The terminal is unplugged")
    return owner.button("Disconnect")


@pytest.mark.parametrize("warn", [with_no_storage, with_an_unplugged_terminal])
def test_controls_and_gauges_are_whole_with_a_warning_many_settings_and_a_long_caption(
    newcomer, warn
):
    owner = newcomer(PHONE)
    warning = warn(owner, f"{GOOD_LINK}&name={LONG_NAME}&{MANY_SETTINGS}")
    owner.resize(*SMALL_PHONE)
    gauges = owner.page.locator(".instruments dl")
    expect(gauges.locator("dt")).to_have_count(5)
    caption = owner.wait_for_python().page.locator(".caption span")
    caption.evaluate("(it, words) => it.replaceChildren(words)", LONG_CAPTION)
    assert out_of_view(owner, *throttle(owner), warning, gauges) == []


# Each drawing of the sky starts by setting the pen's scale. The Earth is its one clipped part.
NOTE_BOXES = """() => {
  const pen = CanvasRenderingContext2D.prototype, { setTransform, fillText, clip } = pen;
  pen.setTransform = function (...numbers) {
    probe.boxes = [];
    setTransform.apply(this, numbers);
  };
  pen.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const [left, right] = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
    const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    probe.boxes.push([text, left, right, top, bottom]);
    fillText.call(this, text, x, y);
  };
  pen.clip = function (path) {
    const { a, e, f } = this.getTransform(), radius = 100 * a;
    if (radius < 20) probe.boxes.push(["Earth", e - radius, e + radius, f - radius, f + radius]);
    clip.call(this, path);
  };
}"""


def test_no_label_in_the_sky_touches_another_or_the_earth(newcomer):
    pilot = newcomer(PHONE).open(f"{GOOD_LINK}&name=Annabella")
    pilot.resize(*SMALL_PHONE)
    pilot.page.evaluate(NOTE_BOXES)
    pilot.press("Fly against it")
    for rate in ["0"] * 7 + ["170"] + ["200"] * 5:
        pilot.burn(rate)
        boxes = pilot.wait_until("probe.isStill()").page.evaluate("probe.boxes")
        assert len(boxes) > 2 and "Earth" in [name for name, *_ in boxes]
        for n, (name, left, right, top, bottom) in enumerate(boxes):
            for other, *box in boxes[:n]:
                is_over = left < box[1] and box[0] < right and top < box[3] and box[2] < bottom
                assert not is_over, (name, other)


def test_in_a_short_sky_the_label_of_the_lower_line_is_the_lower(newcomer):
    pilot = newcomer(PHONE).open(f"{GOOD_LINK}&{MANY_SETTINGS}")
    pilot.resize(*SMALL_PHONE)
    pilot.page.evaluate(NOTE_BOXES)
    pilot.press("Fly against it")
    for rate in ["10", "40", "0", "0", "0"]:
        pilot.burn(rate)
        boxes = pilot.wait_until("probe.isStill()").page.evaluate("probe.boxes")
        tops = {name: top for name, _, _, top, _ in boxes}
        assert tops["in 10 s"] < tops["could stop"]


def test_the_story_opens_at_the_readers_own_picture_wherever_it_was_left(newcomer):
    reader = newcomer(PHONE).open("#bug")
    reader.resize(*SMALL_PHONE)
    for _ in range(2):
        reader.page.get_by_role("heading", name="Try the variations").click()
        reader.go_to("game")
        reader.press("New game")
        reader.wait_for_rest().burn(THROUGH_THE_MOON)
        reader.hears("150 seconds.")
        reader.wait_for_rest().press("The bug")
        assert out_of_view(reader, reader.page.get_by_role("img", name="Your own flight")) == []


def test_the_narrowest_explorer_shows_its_line_and_its_switch_matters_at_once(newcomer, host):
    reader = newcomer()
    reader.resize(320, 720)
    reader.page.goto(f"{host.address}explorer.html")
    reader.sees_heading("It flies through the Moon!")
    assert out_of_view(reader, reader.page.get_by_role("mark")) == []
    reader.page.get_by_role("switch").click()
    reader.sees_heading("It lands at 1.66 MPH.")


def test_the_slides_follow_the_arrows_and_page_down(newcomer, host):
    teacher = newcomer()
    teacher.page.goto(f"{host.address}slides.html")
    teacher.sees_heading("Land on the Moon")
    for key, slide in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("PageDown", 2)):
        teacher.page.keyboard.press(key)
        teacher.wait_until(f"scrollY === {slide} * innerHeight")
        expect(teacher.page.get_by_role("heading").nth(slide)).to_be_in_viewport(ratio=1)


def pupils(count):
    """The first three fly the same best flight."""
    rates = ["164.314"] * 3 + [f"164.{n:02}" for n in range(count - 3)]
    names = (f"Pupil+Longname-Smith+{n}" for n in range(count))
    return "\n".join(
        f"#v=1&rates=0x7+{rate}+200x7&name={name}" for rate, name in zip(rates, names, strict=True)
    )


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
def test_a_projector_shows_all_of_thirty_pupils_and_marks_all_who_tie_for_first(laptop, size):
    laptop.resize(*size)
    laptop.follow("#class").page.get_by_role("textbox", name="Paste").fill(pupils(30))
    rows = laptop.page.locator("tbody tr")
    expect(rows).to_have_count(30)
    laptop.press(re.compile("Fill the screen"))
    laptop.wait_until("document.fullscreenElement")
    assert out_of_view(laptop, rows) == []
    colours = rows.evaluate_all("rows => rows.map((row) => getComputedStyle(row).color)")
    assert [colour == colours[0] for colour in colours] == [True] * 3 + [False] * 27
    laptop.page.evaluate("document.exitFullscreen()")
