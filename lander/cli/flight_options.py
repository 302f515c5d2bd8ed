"""What `compare`, `sweep` and `solve lunar` share: a schedule, and the models that fly it."""

import re
import shutil
import textwrap
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import click

from emulators.focal.arithmetic import Arithmetic
from lander import as_one_argument, printable
from lander.cli.options import FILE, GETTING_A_LISTING, as_usage_errors, notice
from lander.lunar.bug import names
from lander.lunar.flight.models import Model, exact_model, models_for, usual_models
from lander.lunar.flight.options import model_with
from lander.lunar.formats import schedule
from lander.lunar.formats.links import FlightLink
from lander.lunar.listing.constants import LIMITS, as_arguments
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.variations import UNVARIED
from lander.lunar.pilot.bounds import about_a_hopeless_start
from lander.units import Units

file_option = click.option(
    "--file",
    type=FILE,
    help="Read the schedule from a column, a table, the game's paper, a link, or saved results.",
)
program_option = click.option(
    "--program",
    metavar="NAME|FILE",
    help=f"Fly this listing too, with the other models at its constants. {GETTING_A_LISTING}",
)


class GivenFlight(NamedTuple):
    """What the command line says of a flight."""

    rates: list[Decimal] | None
    rules: Rules
    """The rules of a link, of the paper or of saved results, with any options on top."""
    link: FlightLink | None = None


def given_flight(
    burns: tuple[str, ...], file: Path | None, options: Mapping[str, object], program: str | None
) -> GivenFlight:
    # Martin used IEEE doubles, so his schedule is flown on them unless an option says otherwise.
    on_doubles = Rules(arithmetic=Arithmetic.IEEE).with_options(options)
    if not burns and not file:
        return GivenFlight(None, on_doubles)
    from lander.lunar.formats import schedule_files  # It is slow to import.

    if burns and file:
        raise click.UsageError("give the schedule as BURNS or with --file, not both")
    rules = Rules().with_options(options)
    if file:
        own_models = own_listing_models(program, rules) if program else []
        found = schedule_files.read(file, rules, own_models)
        notice("\n".join(found.notices))
    else:
        with as_usage_errors(burns) as text:
            found = schedule_files.from_text(text)
    if found.rules:
        rules = found.rules.with_options(options)
        # The listing decides whether the bug is fixed, so the flight's own choice is dropped.
        if program and not found.rules.has_margin_or_tolerance:
            rules = rules._replace(physics=Physics.AS_IN_1969)
    elif schedule.abbreviate(found.rates) == schedule.ONE_DIGIT_MORE:
        rules = on_doubles
    return GivenFlight(found.rates, rules, found.link)


def about_the_schedule(abbreviated: str) -> str:
    """Give a schedule, and explain its first repeat, since 0x7 looks like hexadecimal."""
    words = f"Schedule: {abbreviated}\nThat is the fuel rate for each turn."
    if repeat := re.search(r"(\S+)x(\d+)", abbreviated):
        words += f" {repeat[0]} means {repeat[2]} turns of {repeat[1]}."
    return words


def about_the_link(link: FlightLink) -> str:
    words = f"To see the flight {names.in_full(link.model)}, paste this link into the game:"
    return f"{textwrap.fill(words, shutil.get_terminal_size().columns)}\n{link.as_text()}"


def models_to_compare(rules: Rules, program: str | None, units: Units) -> list[Model]:
    """Return the usual five models, and any for the user's listing or a changed formula."""
    if not program:
        models = models_for(rules)
        notice(units.spell(about_a_hopeless_start(models[0])))
        return models
    own = own_listing_models(program, rules)
    notice_if_hopeless(own, units)
    return [*usual_models(own[0].variation, {each.arithmetic: each.start for each in own}), *own]


def own_model(models: Sequence[Model], rules: Rules) -> Model:
    """Return the model that the user asked about: their listing, or the game of these rules."""
    alike = [model for model in models if model.arithmetic is rules.arithmetic]
    asked_for = [model for model in alike if not names.is_usual(model)]
    return next(iter(asked_for or (model for model in alike if model.physics == rules.physics)))


def exact_beside(own: Sequence[Model]) -> Model:
    """Return the exact model that starts as the user's listing does."""
    [on_doubles] = (model for model in own if model.arithmetic is Arithmetic.IEEE)
    return exact_model(on_doubles.variation, on_doubles.start)


def notice_if_hopeless(own: Sequence[Model], units: Units) -> None:
    """Warn if the constants of the user's listing make a good landing impossible.

    The check uses the usual equations, and the warning says so, since a listing may have others.
    """
    if hopeless := units.spell(about_a_hopeless_start(exact_beside(own))):
        notice(f"{hopeless} That holds unless your listing changes the equations.")


def advise_solving(program: str, rules: Rules) -> None:
    """Say how to find a schedule for a listing that the default one does not suit."""
    words = [
        "lander solve lunar --program",
        as_one_argument(program),
        as_arguments(rules.constants),
    ]
    notice(
        "The usual schedule is made for Storer's equations, and does not suit your listing. "
        f"To find one that does, run `{' '.join(filter(None, words))}`."
    )


def about_the_rows(models: Sequence[Model], rules: Rules, program: str | None) -> list[str]:
    """Return sentences that say what sets these models apart from the usual ones."""
    sentences = []
    if varied := models[0].variation.options:
        changes = (f"--{name} {value} ({LIMITS[name].unit})" for name, value in varied.items())
        sentences.append(f"Every model has {', '.join(changes)}.")
    if program:
        sentences.append(f"Your listing is {printable(program)}.")
        sentences.append("Every model starts with its height, speed and fuel.")
        if rules.has_margin_or_tolerance:
            own_constants = as_arguments(rules._replace(variation=UNVARIED).constants)
            sentences.append(f"Only yours has {own_constants}.")
    elif rules.has_margin_or_tolerance:
        constants = rules.reference
        sentences.append(
            f"The tuned formula has a margin of {constants.margin:g} s, "
            f"and a tolerance of {constants.tolerance:g} s."
        )
    return sentences


def own_listing_models(program: str, rules: Rules, physics: str | None = None) -> list[Model]:
    """Return a model of the user's listing for each arithmetic.

    `physics` is the value of --physics, if that option was given.
    """
    physics = physics or (rules.physics if rules.physics is Physics.FIXED else None)
    options = {**rules.constants, "program": program, "physics": physics}
    return [model_with(options | {"arithmetic": arithmetic}) for arithmetic in Arithmetic]
