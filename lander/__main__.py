"""Where the `lander` command starts, and `python -m lander` too."""

import gc


def main() -> None:
    # Importing makes many objects and next to no garbage, so first have Python seldom look for any.
    gc.set_threshold(200_000)
    from lander.cli import run

    run()


if __name__ == "__main__":
    main()
