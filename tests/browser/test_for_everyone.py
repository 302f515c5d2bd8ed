"""The page on any size of screen, by keyboard or screen reader, with sound, and at rest."""

import re

import pytest

from tests.browser.visitor import GOOD_LINK, expect

LONG_NAME = "W" * 60
TOO_WIDE = """(width) => {
  const scrollers = [...document.querySelectorAll("html, main, dialog")];
  const kinds = "a, button, input, select, textarea, [role=group]";
  const controls = [...document.querySelectorAll(kinds)];
  const sticksOut = ({ left, right }) => left < -0.5 || right > width + 0.5;
  return [
    ...scrollers.filter((each) => each.scrollWidth > Math.min(each.clientWidth, width)),
    ...controls.filter((each) => each.checkVisibility() && sticksOut(each.getBoundingClientRect())),
  ].map((each) => each.outerHTML.slice(0, 80));
}"""


def in_flight(visitor):
    visitor.follow(f"{GOOD_LINK}&name={LONG_NAME}&physics=fixed").press("Fly against it")
    expect(visitor.button("bug fixed: undo")).to_be_visible()
    visitor.burn("0 170")
    visitor.hears("20 seconds.")


def after_landing(visitor):
    visitor.burn("0 " * 12)
    visitor.hears("Down at")


def at_focals_prompt(visitor):
    visitor.type_to_focal("W 1")
    visitor.reads("01.20")


def the_bug(visitor):
    visitor.go_to("bug")


def the_calculator(visitor):
    visitor.go_to("calculator")


def inside_the_chip(visitor):
    visitor.go_to("calculator")
    visitor.press("Inside", "Pause")
    yield
    visitor.press("Outside")


def the_pdp8(visitor):
    visitor.go_to("PDP-8")
    visitor.press("Lesson")


def a_link(visitor):
    visitor.follow(f"{GOOD_LINK}&name={LONG_NAME}")


def a_damaged_link(visitor):
    visitor.follow(f"#v=1&rates=0&{LONG_NAME}=1")


def a_class(visitor):
    links = f"{GOOD_LINK}&name={LONG_NAME}\n#v=1&rates=0x12&name=Bo\n#v=2&rates=0"
    visitor.follow("#class").page.get_by_role("textbox", name="Paste").fill(links)
    visitor.hears("2 ranked.")


def the_logbook(visitor):
    in_flight(visitor)
    visitor.choose("logbook")
    visitor.sees_heading("Flights")


def the_menu(visitor):
    visitor.press("Menu")
    visitor.press(*map(visitor.dialog.get_by_text, ("Change the machine", "Try other physics")))


def sharing(visitor):
    visitor.burn("0")
    visitor.hears("10 seconds.")
    visitor.press("Share")
    expect(visitor.button("Copy the link")).to_be_visible()


def the_originals(visitor):
    visitor.choose("Download Storer's listing")
    visitor.sees_heading("The original programs")


def about(visitor):
    visitor.choose("About this page")
    visitor.sees_heading("About this page")


SIGHTS = [in_flight, after_landing, at_focals_prompt, the_bug, the_calculator, inside_the_chip]
SIGHTS += [the_pdp8, a_link, a_damaged_link, a_class, the_logbook, the_menu, sharing]
SIGHTS += [the_originals, about]


@pytest.mark.parametrize("show", SIGHTS)
def test_it_passes_axe_and_nothing_scrolls_sideways(visitor, axe, show):
    # A scene that must be tidied away afterwards is a generator, and yields first.
    steps = show(visitor) or iter(())
    next(steps, None)
    faults = visitor.wait_until("probe.isStill()").violations(axe)
    for width, height in visitor.device.sizes:
        visitor.resize(width, height)
        visitor.page.evaluate("probe.nextFrame().then(probe.nextFrame)")
        faults += [(width, each) for each in visitor.page.evaluate(TOO_WIDE, width)]
    assert faults == []
    next(steps, None)


def test_the_lander_and_the_field_are_both_in_sight_above_a_phones_keyboard(phone):
    phone.press(phone.rate)
    phone.resize(360, 330)
    sky = phone.page.locator("canvas")
    for each in (sky, phone.rate):
        expect(each).to_be_in_viewport(ratio=1)
    phone.page.keyboard.type("170\n")
    phone.hears("10 seconds.")
    expect(phone.rate).to_be_focused()
    above, below = sky.bounding_box(), phone.rate.bounding_box()
    assert above["y"] >= 0 and above["height"] > 330 / 2
    assert above["y"] + above["height"] <= below["y"] <= 330 - below["height"]


def tab_to(visitor, control, key):
    element = control.element_handle()
    for _ in range(80):
        if element.evaluate("control => control === document.activeElement"):
            return
        visitor.page.keyboard.press(key)
    raise AssertionError(f"Tab never reaches {control}")


def test_a_keyboard_alone_reaches_every_place(laptop):
    keys = laptop.page.keyboard

    def use(role, name, key="Enter"):
        is_in_header = role == "link" or name == "Menu"
        control = laptop.page.get_by_role(role, name=name).last
        tab_to(laptop, control, "Shift+Tab" if is_in_header else "Tab")
        keys.press(key)

    use("link", "The bug")
    use("slider", re.compile(r"Fuel rate 164\."), "End")
    laptop.sees_heading("It stops short of the Moon.")
    keys.press("Home")
    laptop.sees_heading("It lands at")

    use("link", "The calculator")
    expect(laptop.display).to_be_attached()
    use("button", "New game")
    keys.type("36")
    expect(laptop.display).to_have_text("Fuel 90, speed 21, height 258.")

    use("link", "The PDP-8")
    use("button", "Switch register, switch 4", "Space")
    expect(laptop.find("group", "Switch register")).to_contain_text("0200")
    use("button", "Lesson")
    laptop.hears("Lesson, word 1 of 3")

    use("link", "The game")
    expect(laptop.rate).to_be_focused()
    keys.press("ArrowUp")
    expect(laptop.rate).to_have_value("8")
    keys.type("\n" + "0\n" * 11)
    laptop.hears("Down at")
    use("button", "Menu")
    expect(laptop.dialog).to_be_visible()
    keys.press("Escape")
    expect(laptop.dialog).to_be_hidden()
    expect(laptop.button("Menu")).to_be_focused()
    use("button", "Fly again")
    expect(laptop.rate).to_be_focused()


def test_escape_closes_a_dialog_and_then_leaves_the_logbook_for_the_place_before(laptop):
    laptop.go_to("calculator")
    laptop.wait_for_rest().choose("logbook")
    laptop.sees_heading("Your logbook")
    laptop.press("Menu")
    laptop.page.keyboard.press("Escape")
    expect(laptop.dialog).to_be_hidden()
    assert laptop.wait_for_python().page.url.endswith("#logbook")
    laptop.page.keyboard.press("Escape")
    expect(laptop.place).to_contain_text("calculator")


def test_escape_goes_to_the_game_if_the_page_was_opened_at_the_logbook(newcomer):
    visitor = newcomer().open("#logbook")
    visitor.sees_heading("Your logbook")
    visitor.page.keyboard.press("Escape")
    expect(visitor.rate).to_be_visible()


def test_a_screen_reader_hears_each_turn_from_one_live_region(phone):
    region = phone.page.get_by_role("status").filter(has_text="0 seconds.").element_handle()
    heard = []
    for turn, rate in enumerate(["0", "0", "170"], 1):
        phone.burn(rate)
        phone.hears(f"{turn}0 seconds.")
        heard.append(region.evaluate("region => region.isConnected && region.textContent"))
    assert heard == [
        "10 seconds. Height 109 mi 5016 ft. Falling at 3636.00 MPH. Fuel 16000.0 lbs.",
        "20 seconds. Height 99 mi 4224 ft. Falling at 3672.00 MPH. Fuel 16000.0 lbs.",
        "30 seconds. Height 90 mi 154 ft. Falling at 3359.86 MPH. Fuel 14300.0 lbs.",
    ]


MOVING_STYLES = """() => [...document.querySelectorAll("*")].filter((each) =>
  [null, "::before", "::after"].map((part) => getComputedStyle(each, part)).some(
    (style) => style.animationName !== "none" || parseFloat(style.transitionDuration) > 0,
  ),
).length"""
# Each drawing of the sky starts by setting the pen's scale, and the last one is the picture.
COUNT_PICTURES = """() => {
  const sky = document.querySelector("canvas"), pen = sky.getContext("2d");
  const pictures = (probe.pictures = new Set());
  pen.setTransform = (...numbers) => {
    CanvasRenderingContext2D.prototype.setTransform.apply(pen, numbers);
    queueMicrotask(() => pictures.add(sky.toDataURL()));
  };
}"""


def test_with_reduced_motion_the_lander_jumps_and_no_style_moves(phone):
    sent = phone.page.evaluate("probe.sent")
    phone.page.emulate_media(reduced_motion="reduce")
    phone.wait_until(f"probe.sent > {sent} && probe.isStill()").page.evaluate(COUNT_PICTURES)
    phone.burn("0")
    # There are only the two heights, each with its pointers or without them.
    assert 1 <= phone.wait_until("probe.isStill()").page.evaluate("probe.pictures.size") <= 4
    for place in ("calculator", "PDP-8", "game"):
        phone.go_to(place)
        assert phone.page.evaluate(MOVING_STYLES) == 0
    phone.page.emulate_media(reduced_motion="no-preference")
    phone.go_to("PDP-8")
    assert phone.page.evaluate(MOVING_STYLES) > 0


UNHEARD_AUDIO = """() => {
  window.AudioContext = function () {
    probe.audio = new OfflineAudioContext(1, 44100, 44100);
    Object.assign(probe.audio, { close() {}, resume() {} });
    return Object.defineProperty(probe.audio, "state", { value: "running" });
  };
}"""
# An offline context's clock stands still, so every sound starts within its first half second.
LISTEN = """async () => {
  const samples = (await probe.audio.startRendering()).getChannelData(0);
  const peak = (part) => part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return { first: peak(samples.subarray(0, 22050)), later: peak(samples.subarray(22050)) };
}"""


def test_the_teletype_clatters_and_rings_but_only_once_sound_is_turned_on(laptop):
    def sound_of(*lines):
        switch = laptop.button("Sound, at a Teletype's pace")
        laptop.press(switch)
        expect(switch).to_have_attribute("aria-pressed", "true")
        laptop.type_to_focal(*lines)
        peaks = laptop.wait_until("probe.isStill()").page.evaluate(LISTEN)
        laptop.press(switch)
        expect(laptop.button("110 baud: undo")).to_be_hidden()
        return peaks

    laptop.page.evaluate(UNHEARD_AUDIO)
    laptop.type_to_focal("T 1")
    assert laptop.wait_for_rest().page.evaluate("'audio' in probe") is False
    assert sound_of() == {"first": 0, "later": 0}
    clatter, bell = sound_of("C"), sound_of('T "\a"')
    assert clatter["first"] > 0.05 and clatter["later"] < 0.001 < bell["later"]


WATCH_TIMERS = """() => {
  if (self.timers) return;
  const [set, clear] = [setTimeout.bind(self), clearTimeout.bind(self)];
  self.timers = new Set();
  self.setTimeout = (work, delay) => {
    const timer = set(() => (timers.delete(timer), work()), delay);
    timers.add(timer);
    return timer;
  };
  self.clearTimeout = (timer) => (timers.delete(timer), clear(timer));
}"""
ACTIVITY_IN_TEN_FRAMES = """async () => {
  const before = probe.messages + probe.frames;
  for (let n = 0; n < 10; n++) await probe.nextFrame();
  return probe.messages + probe.frames - before + document.getAnimations().length;
}"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.parametrize("show", [after_landing, the_bug, the_calculator, the_pdp8])
def test_when_nothing_moves_there_is_no_frame_no_message_and_no_timer(laptop, show):
    [worker] = laptop.page.workers
    worker.evaluate(WATCH_TIMERS)
    show(laptop)
    laptop.wait_until("probe.isStill() && !document.getAnimations().length")
    assert (laptop.page.evaluate(ACTIVITY_IN_TEN_FRAMES), worker.evaluate("timers.size")) == (0, 0)


def test_a_hidden_tab_stops_even_a_running_pdp8_until_it_is_shown(laptop):
    [worker] = laptop.page.workers
    worker.evaluate(WATCH_TIMERS)
    laptop.go_to("PDP-8")
    laptop.find("combobox", "Run a small program").select_option("A binary counter")
    laptop.wait_until("probe.hasAnswered() && probe.update.delay !== null")
    assert worker.evaluate("timers.size") == 1
    laptop.page.evaluate(SET_HIDDEN, True)
    # The worker takes one last step when it is told.
    assert any(worker.evaluate("timers.size") == 0 for _ in range(500))
    assert any(laptop.page.evaluate(ACTIVITY_IN_TEN_FRAMES) == 0 for _ in range(20))
    messages = laptop.page.evaluate("probe.messages")
    laptop.page.evaluate(SET_HIDDEN, False)
    laptop.wait_until(f"probe.messages > {messages} + 3")
