"""The `lander compare` command, which shows what the bug does to one schedule."""

import json
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console

from lander.charts.chart import Chart
from lander.cli import chart_options, flight_options
from lander.cli.options import (
    DASHES_ALLOWED,
    FILE,
    check_outputs,
    constant_options,
    json_option,
    notice,
    units_option,
)
from lander.cli.repeated_options import OneOfEachOption
from lander.drawing import plot_files
from lander.drawing.text import draw_marked_line, draw_table
from lander.lunar.bug import endings, findings, names, tables
from lander.lunar.bug.altitude_charts import landing_chart
from lander.lunar.bug.buggy_line import THE_WHOLE_FIX, buggy_line, listing_with_the_bug
from lander.lunar.bug.cliffs import just_past_the_cliff
from lander.lunar.bug.descent_charts import descent_charts
from lander.lunar.bug.side_by_side import Comparison
from lander.lunar.flight.models import EXACT, Model
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import records, schedule
from lander.lunar.formats.links import FlightLink
from lander.lunar.listing.rules import Physics
from lander.storage.saving import write_whole
from lander.units import SMALL_UNIT, SPEED_UNIT, Units


@click.command(cls=OneOfEachOption, context_settings=DASHES_ALLOWED)
@click.argument("burns", nargs=-1)
@flight_options.file_option
@flight_options.program_option
@constant_options
@click.option(
    "--arithmetic",
    type=click.Choice(["pdp8", "ieee"]),
    help="The one for the text and the link.  [default: a link's, ieee for Martin's, or pdp8]",
)
@click.option("--all", "shows_all", is_flag=True, help="Show both arithmetics in the text.")
@click.option("--turns", is_flag=True, help="Add each model's error at the start of each turn.")
@click.option("--track", type=FILE, metavar="FILE.csv", help="Write each model's whole path here.")
@click.option("--descent", is_flag=True, help="Chart the whole descent: altitude, speed and fuel.")
@click.option(
    "--model",
    "model_name",
    metavar="NAME",
    help="Track and chart only this one, such as 1969-pdp8, fixed-ieee or exact.",
)
@units_option
@chart_options.plot_option
@json_option
@chart_options.csv_option
def compare(
    burns: tuple[str, ...],
    file: Path | None,
    program: str | None,
    shows_all: bool,
    turns: bool,
    track: Path | None,
    descent: bool,
    model_name: str | None,
    units_name: str,
    plot: Path | None,
    as_json: bool,
    as_csv: bool,
    **options: object,
) -> None:
    """Fly one schedule with the bug, with the fix, and exactly.

    BURNS are fuel rates, one for each turn, or a link; 200x7 repeats a rate. With none, it
    flies Martin's flight, with the smallest rate at which the 1969 code misses the ground.
    --program adds rows for your listing. --margin and --tolerance change only those rows, or
    add their own if there is no --program. The other constants change every row.

    \b
    Examples:
      lander compare
      lander compare 0x7 164.31426784 200x7 --all
      lander compare 0x7 164.3157 200x7 --margin .0005 --tolerance .0001
      lander compare --cutoff 20
      lander compare --program mine.fc
      lander compare --descent --model exact --units si --plot descent.png
    """
    chart_options.check_one_format(as_json, as_csv)
    units = Units(units_name)
    given, rules, came_in = flight_options.given_flight(burns, file, options, program)
    check_outputs([track, plot], [file, Path(program) if program else None])
    models = flight_options.models_to_compare(rules, program, units)
    only = None if model_name is None else _model_named(model_name, models)
    if only and only.physics != EXACT.physics:
        if options["arithmetic"] not in (None, only.arithmetic):
            raise click.UsageError("--model already names an arithmetic, so leave out --arithmetic")
        rules = rules.on(only.arithmetic)
    if turns and as_csv:
        raise click.UsageError("--csv cannot show --turns; use --json, which has every turn")
    if (as_json or as_csv) and not plot and (descent or (only and not track)):
        option = "--descent" if descent else "--model"
        raise click.UsageError(f"{option} is for a chart, and JSON and CSV have none; add --plot")
    rates = given or just_past_the_cliff(models)
    # If the flight came as a link, the link that we print keeps the pilot's name and the record of
    # what help they had.
    passed_on = came_in or FlightLink(tuple(rates))
    link = None if program else passed_on._replace(rules=rules.without_usual_values())
    comparison = Comparison(rates, models)
    if program and not given and findings.own_listing_lands_apart(comparison):
        flight_options.advise_solving(program, rules)
    paths = comparison.paths_of(only)
    if track:
        write_whole(track, records.track_csv(paths, units).encode())
    burnt = schedule.abbreviate(rates)[:60]
    if plot and descent:
        plot_files.write_stack(units.spell(descent_charts(paths)), plot, f"The descent of {burnt}")
    elif plot:
        plot_files.write(units.spell(landing_chart(paths)), plot, f"The landing of {burnt}")
    if as_json:
        document = {
            "models": [records.record(flight) for flight in comparison.flights],
            "findings": _divergences(comparison, Units.IMPERIAL),
            "notes": findings.notes(comparison),
            "link": link and link.as_text(),
        }
        click.echo(json.dumps(document, indent=2))
    elif as_csv:
        click.echo(records.outcomes_csv(comparison.flights, link), nl=False)
        notice("\n".join(findings.notes(comparison)))
    else:
        own = flight_options.own_model(models, rules)
        shown = comparison if shows_all else comparison.on(own.arithmetic)
        console = Console(markup=False, highlight=False, emoji=False)
        _show_result(console, shown, own, units)
        if not given:
            console.print("You gave no rates, so these were chosen to show the bug.")
        for sentence in flight_options.about_the_rows(models, rules, program):
            console.print(sentence, soft_wrap=True)
        _show_cause(console, shown, own, units, line_is_asked_for=not given and not program)
        if other := findings.on_the_other_arithmetic(comparison, own):
            if not shows_all:
                computer = names.COMPUTERS[own.arithmetic]
                other = f"The flights above are {computer}. {other} Add --all to see both."
            console.print(f"\n{units.spell(other)}")
        if descent:
            descents = descent_charts(paths) if only or shows_all else _named_descents(shown, own)
            console.print()
            chart_options.print_stack(console, units.spell(descents))
        elif chart := landing_chart(paths) if only else _chart_of_the_difference(shown, own):
            console.print()
            chart_options.print_chart(console, units.spell(chart))
        _show_details(console, shown, turns, units)
        if link:
            click.echo(f"\n{flight_options.about_the_link(link)}")


def _model_named(name: str, models: Sequence[Model]) -> Model:
    """Find a model by its name in the table, whatever the case, with dashes or with spaces."""

    def plain(text: str) -> str:
        return "-".join(text.lower().replace("pdp-8", "pdp8").split())

    by_name = {plain(model.name): model for model in models}
    if plain(name) not in by_name:
        raise click.BadParameter(
            f"there is no model {name[:40]!r}; choose from {', '.join(by_name)}",
            param_hint="'--model'",
        )
    return by_name[plain(name)]


def _divergences(comparison: Comparison, units: Units) -> list[str]:
    return [words for words in map(units.spell, findings.divergences(comparison)) if words]


def _show_result(console: Console, comparison: Comparison, own: Model, units: Units) -> None:
    """Print how the user's own flight ends, and then the table, with its key."""
    answer = endings.contrast(comparison.path_of(own), comparison.beside(own))
    flights = sorted(comparison.flights, key=lambda flight: names.is_usual(flight.model))
    console.print(f"{units.spell(answer)}\n")
    console.print(draw_table(units.spell(tables.outcome_table(flights))), "", crop=False)
    console.print(names.key_to_the_table([flight.model for flight in flights]))
    console.print(flight_options.about_the_schedule(schedule.abbreviate(comparison.schedule)))


def _show_cause(
    console: Console, comparison: Comparison, own: Model, units: Units, line_is_asked_for: bool
) -> None:
    path = comparison.path_of(own)
    console.print(f"\n{units.spell(findings.divergence(path, comparison.truth).words)}")
    if line_is_asked_for or path.met_the_bug:
        listing = listing_with_the_bug()
        console.print(
            f"\nThe bug is a missing 2, in the line of {listing.name} that says when to probe:",
            draw_marked_line(buggy_line(listing)),
            THE_WHOLE_FIX,
            sep="\n\n",
        )


def _named_pair(comparison: Comparison, own: Model) -> list[tuple[FlightPath, str]]:
    """Return the user's flight and the one that it is compared with, each with its curve's name."""
    beside = comparison.beside(own)
    ours = (comparison.path_of(own), names.phrase_for(own))
    theirs = (beside, names.phrase_beside(own, beside.flight.model))
    # The first curve is red, which is the bug's colour.
    return [ours, theirs] if names.version_of(own) == Physics.AS_IN_1969 else [theirs, ours]


def _named_descents(comparison: Comparison, own: Model) -> Sequence[Chart]:
    paths, labels = zip(*_named_pair(comparison, own), (comparison.truth, EXACT.name), strict=True)
    return descent_charts(paths, labels)


def _chart_of_the_difference(comparison: Comparison, own: Model) -> Chart | None:
    """Chart the user's flight beside another that looks different, if there is one.

    The other version of the game is tried first, and then the true flight. If both look the same as
    the user's, that is charted alone, but only if it dips under the ground.
    """
    path, pair = comparison.path_of(own), _named_pair(comparison, own)
    with_the_truth = [(path, "in the game"), (comparison.truth, names.phrase_for(EXACT))]
    for curves in (pair, with_the_truth):
        paths, labels = zip(*curves, strict=True)
        chart = landing_chart(paths, names=labels)
        if len(chart_options.as_printed(chart).curves) > 1:
            return chart
    return landing_chart([path], names=["the lander"]) if path.dips() else None


def _show_details(console: Console, comparison: Comparison, turns: bool, units: Units) -> None:
    if turns:
        errors = ((False, "altitude", SMALL_UNIT), (True, "speed", SPEED_UNIT))
        for speed, what, unit in units.spell(errors):
            table = draw_table(units.spell(tables.difference_table(comparison, speed)))
            console.print(
                f"\nEach model's {what} minus the exact one, in {unit}:\n", table, crop=False
            )
    for sentence in findings.notes(comparison):
        console.print(f"\n{sentence}")
