"""Web Serial, on a stand-in for a port. Firefox's own mock port is in test_other_browsers.py."""

import pytest

from tests.browser.visitor import expect

# Its one port can stall, and can be unplugged after any number of bytes.
STAND_IN = """
window.wire = { sent: [], asked: 0, room: Infinity, stalled: null };
const serial = new EventTarget();
const port = {
  getInfo: () => ({ usbVendorId: 1 }),
  async open(settings) {
    if (wire.room < 0) throw new DOMException("Failed to open.", "NetworkError");
    wire.settings = settings;
    port.readable = new ReadableStream({ start: (keys) => void (wire.keys = keys) });
    port.writable = new WritableStream({
      async write(bytes) {
        await wire.stalled;
        if (wire.room-- <= 0) throw wire.unplug();
        wire.sent.push(...bytes);
      },
    });
  },
  async close() { port.readable = port.writable = null; },
};
serial.requestPort = async () => (wire.asked++, port);
wire.type = (text) => wire.keys.enqueue(new TextEncoder().encode(text));
wire.text = () => String.fromCharCode(...wire.sent.map((byte) => byte & 127)).replaceAll("\\0", "");
wire.unplug = () => {
  const error = new DOMException("The device has been lost.", "NetworkError");
  port.readable = null;
  wire.room = -1;
  wire.keys.error(error);
  return error;
};
wire.plugIn = () => {
  wire.room = Infinity;
  serial.dispatchEvent(Object.defineProperty(new Event("connect"), "target", { value: port }));
};
Object.defineProperty(navigator, "serial", { value: serial });
"""


@pytest.fixture
def owner(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script(STAND_IN)
    return visitor.open()


def connect(owner, terminal):
    owner.choose("Connect a real terminal")
    owner.page.get_by_label("Terminal", exact=True).select_option(terminal)
    assert owner.page.evaluate("wire.asked") == 0
    owner.press("Choose a port…")
    owner.wait_until("wire.text().endsWith('K=:')")


def test_each_character_is_sent_once_though_the_port_stalls_and_is_unplugged(owner):
    connect(owner, "vt100")
    page = owner.page
    page.evaluate("void (wire.stalled = new Promise((go) => (wire.go = go)))")
    page.evaluate("wire.room = 30, wire.type('0\\r170\\r200\\r')")
    owner.reads("K=:0")
    assert page.evaluate("wire.text()").endswith("K=:")
    page.evaluate("wire.go()")
    owner.hears("The machine waits for the real terminal: line lost")
    page.evaluate("wire.plugIn()")
    owner.hears("30 seconds.")
    owner.wait_until("wire.text().split('K=:').length === 5")
    rows = page.evaluate("wire.text()").split("\r\n")[1:]
    assert rows == list(map(str.rstrip, owner.paper.inner_text().splitlines()[-4:]))


def test_a_teletype_has_its_parity_and_talks_to_the_pdp8_until_it_is_let_go(owner):
    owner.page.set_default_timeout(60_000)
    owner.go_to("PDP-8")
    owner.page.get_by_label("Run a small program").select_option("A typewriter")
    owner.choose("Connect a real terminal")
    owner.press("Choose a port…")
    owner.wait_until("wire.keys").page.evaluate("wire.type('hi')")
    owner.wait_until("wire.text().endsWith('HI')").reads("HI")
    assert owner.page.evaluate("[wire.settings, wire.sent.slice(-2)]") == [
        {"baudRate": 110, "stopBits": 2},
        [0o310, 0o311],
    ]
    owner.page.evaluate("void wire.unplug()")
    owner.press("Go on without it")
    expect(owner.page.get_by_text("The machine waits")).to_have_count(0)


def test_a_browser_with_no_web_serial_is_told_which_have_it(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script("delete Navigator.prototype.serial")
    visitor.open().choose("Connect a real terminal")
    expect(visitor.dialog).to_contain_text("Chrome, Edge and Firefox 151")
