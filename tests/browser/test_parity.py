"""The built site's own Python, from its own files, against what DEC's FOCAL printed."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests import recorded

START_PYTHON = """async (source) => {
  const here = new URL(".", location.href).href;
  const { loadPyodide } = await import(`${here}pyodide.js`);
  const { default: createPyodideModule } = await import(`${here}pyodide.asm.js`);
  const stdLibURL = `${here}stdlib.zip`;
  window.python = await loadPyodide({ createPyodideModule, indexURL: here, stdLibURL });
  python.unpackArchive(await (await fetch(`${here}lander.zip`)).arrayBuffer(), "zip");
  python.runPython(source);
}"""


@pytest.fixture(scope="module")
def in_browser(browser, shared_host):
    """Return a function that applies one of the functions in in_pyodide.py to each of a list."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{shared_host.address}{shared_host.assets.name}/licences.txt")
        page.evaluate(START_PYTHON, Path(__file__).with_name("in_pyodide.py").read_text("utf-8"))

        def apply_to_each(function, items):
            call = "([name, items]) => python.globals.get('apply_to_each')(name, items)"
            return json.loads(page.evaluate(call, [function, json.dumps(items)]))

        assert apply_to_each("platform", [None]) == ["emscripten"]
        yield apply_to_each


def test_every_module_imports(in_browser, shared_host):
    with ZipFile(shared_host.assets / "lander.zip") as archive:
        paths = [name.removesuffix(".pyc") for name in archive.namelist() if name.endswith(".pyc")]
    modules = [path.removesuffix("/__init__").replace("/", ".") for path in paths]
    assert "lander.web.bridge" in modules
    assert list(filter(None, in_browser("failure_to_import", modules))) == []


def test_every_dialogue_gives_the_recorded_paper(in_browser):
    papers = in_browser("paper_of_dialogue", recorded.DIALOGUES)
    assert papers == [f"*{dialogue['paper']}" for dialogue in recorded.DIALOGUES]


@pytest.mark.parametrize("name", ["FLIGHTS", "TUNED_FLIGHTS", "VARIED_FLIGHTS"])
def test_every_flight_gives_the_recorded_paper(in_browser, name):
    flights = getattr(recorded, name)
    papers = in_browser("paper_of_flight", flights)
    for flight, paper in zip(flights, papers, strict=True):
        assert flight["paper"] in paper, flight["name"]
