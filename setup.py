"""With LANDER_COMPILE=1, the build passes the machines' busiest files through mypyc."""

import os
from importlib.util import find_spec

from setuptools import setup

FOCAL = """arithmetic commands control decimals expressions floating functions instructions
    interpreter memory scanner typing_in"""
PDP8 = "devices fast_loop processor"

if os.environ.get("LANDER_COMPILE") != "1":
    setup()
elif not find_spec("mypyc"):  # the installer is asking what the build will need
    setup(setup_requires=["mypy>=2.5,<3"])
else:
    from mypyc.build import mypycify

    files = [f"emulators/focal/{name}.py" for name in FOCAL.split()]
    files += [f"emulators/pdp8/{name}.py" for name in PDP8.split()]
    setup(
        setup_requires=["mypy>=2.5,<3"],
        ext_modules=mypycify(files, group_name="emulators.compiled"),
    )
