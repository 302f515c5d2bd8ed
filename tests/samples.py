"""How many cases a generated test tries: all under `.ci/run`, and otherwise a third, for speed."""

import math
import os


def some(count):
    return count if os.environ.get("LANDER_ALL_SAMPLES") else math.ceil(count / 3)
