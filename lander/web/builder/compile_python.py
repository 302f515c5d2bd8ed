"""Turn zips of source into zips of bytecode, which halves the page's start. Pyodide runs this."""

import importlib.util
import marshal
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# These parts of the standard library are large, and neither Pyodide nor lander imports them.
LEFT_OUT = """
    _compat_pickle _markupbase _pydatetime _pydecimal _pyio _pyrepl _strptime argparse bdb cProfile
    calendar cmd code compileall configparser ctypes curses dbm difflib doctest email filecmp
    fileinput fractions ftplib getopt getpass gettext graphlib gzip hmac http imaplib mailbox
    mimetypes modulefinder multiprocessing netrc optparse pdb pickle pickletools pkgutil platform
    plistlib poplib pprint profile pstats pty py_compile pyclbr pydoc pydoc_data quopri rlcompleter
    runpy sched shelve smtplib socketserver sqlite3 statistics stringprep symtable sysconfig
    tabnanny tarfile timeit trace tracemalloc turtle unittest uuid wave wsgiref xml xmlrpc zipapp
    zoneinfo
""".split()  # noqa: SIM905
ALSO_LEFT_OUT = re.compile(
    r"encodings/(?!__init__|aliases|ascii|cp437|latin_1|utf_|unicode_|raw_)"
    r"|asyncio/(windows|proactor)|logging/(config|handlers)|urllib/(request|robotparser)"
    r"|_sysconfigdata|importlib/metadata|pyodide/console|html/parser|json/tool"
    r"|asyncio/(tools|__main__)|concurrent/(interpreters|futures/(process|interpreter))"
)
WITHOUT_DOCSTRINGS = 2  # This level of optimising leaves out assertions too.
# These are a .pyc header's flags and hash. They tell Python not to check it against any source.
HASH_NOT_CHECKED = (1).to_bytes(4, "little") + bytes(8)


def needs_docstrings(name: str, source: bytes) -> bool:
    """Whether a module must keep its docstrings. Most need not, which saves a sixth of the room.

    Pyodide and the emulators read theirs, and Python is slow to make one up for a dataclass.
    """
    return "pyodide" in name or name.startswith("emulators/") or b"\n@dataclass" in source


def compile_zip(source: Path, target: Path) -> None:
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            if name.split("/")[0].removesuffix(".py") in LEFT_OUT or ALSO_LEFT_OUT.match(name):
                continue
            data = old.read(name)
            if name.endswith(".py"):
                level = 0 if needs_docstrings(name, data) else WITHOUT_DOCSTRINGS
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name += "c"
                data = importlib.util.MAGIC_NUMBER + HASH_NOT_CHECKED + marshal.dumps(code)
            new.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)


if __name__ == "__main__":
    work = Path(__file__).parent
    if (work / "python_stdlib.zip").exists():
        compile_zip(work / "python_stdlib.zip", work / "stdlib.zip")
    compile_zip(work / "source.zip", work / "lander.zip")
