"""Draws boards, paths and reports as HTML.

The styles are inline, since notebooks drop style sheets. The colours come from the text's own, so
that a light and a dark theme both work, and nothing is told by colour alone.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from itertools import zip_longest
from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    from ._board import Board, Moves
    from ._reports import Bounds, Estimate, Grade, HeuristicReport, Hint, SearchReport, SolverReport

# A depth-first search's path has tens of thousands of boards.
MOST_MOVES_DRAWN = 80
MOST_CELLS_DRAWN = 2400

CELL = "height:1.8em;line-height:1.8em;text-align:center;border-radius:3px"
TILE = f"{CELL};background:rgba(128,128,128,.22)"
MOVED_TILE = f"{CELL};background:#1f4e8c;color:#fff;font-weight:bold"
FRAME = "display:inline-grid;gap:2px;padding:2px;border:1px solid gray;border-radius:5px"


def board(cells: Board, moved: int | None = None) -> str:
    """`moved` is the cell of the tile that has just slid, which is drawn dark."""
    shown, columns, part = _core.window(cells)
    tiles = (
        f'<span style="{MOVED_TILE if cell == moved else TILE}">{cells[cell]}</span>'
        if cells[cell]
        else f'<span style="{CELL}"></span>'
        for cell in shown
    )
    digits = len(str(len(cells) - 1))
    width = f"{0.6 * (digits + 1):.1f}em" if digits > 2 else "1.8em"
    style = f"{FRAME};grid-template-columns:repeat({columns},{width})"
    name = "{} of a {}x{} board".format(part, *cells.shape) if part else str(cells)
    grid = f'<div role="img" aria-label="{name}" style="{style}">{"".join(tiles)}</div>'
    return f'{grid}<div style="font-size:80%">{part}</div>' if part else grid


def figure(cells: Board, caption: str, moved: int | None = None) -> str:
    label = f'<div style="font-size:90%">{escape(caption)}</div>'
    return f'<div style="text-align:center">{board(cells, moved)}{label}</div>'


def row(figures: Iterable[str]) -> str:
    return (
        f'<div style="display:flex;flex-wrap:wrap;gap:.8em;margin:.5em 0">{"".join(figures)}</div>'
    )


def paragraph(text: str) -> str:
    return f'<p style="max-width:48em">{escape(text)}</p>'


def heading(text: str) -> str:
    return f"<p><b>{escape(text)}</b></p>"


def path(moves: Moves, first_wasted: int | None = None) -> str:
    most = min(MOST_MOVES_DRAWN, MOST_CELLS_DRAWN // len(_core.window(moves.start)[0]))
    by_number = moves.notation == "number"
    shown = moves.split(maxsplit=most)[:most] if by_number else list(moves[:most])
    boards = _core.replay(moves.start, " ".join(shown), moves.notation)
    figures = [figure(moves.start, "start")]
    for number, step in enumerate(shown, 1):
        caption = f"{number}: {step}{', wasted' if number == first_wasted else ''}"
        figures.append(figure(boards[number], caption, moved=boards[number - 1].index(0)))
    left = (moves.count(" ") + 1 if by_number and moves else len(moves)) - len(shown)
    return row(figures) + (paragraph(f"... and {left:,} more") if left else "")


def answer(start: Board, moves: Moves | None, first_wasted: int | None = None) -> str:
    return row([figure(start, "start")]) if moves is None else path(moves, first_wasted)


def around(text: str, picture: str) -> str:
    """Shows a report's first line and the picture, and keeps the whole text a click away."""
    whole = f"<details><summary>The whole report</summary><pre>{escape(text)}</pre></details>"
    # The classes keep a notebook from typesetting a user's text between dollar signs.
    plain = 'class="tex2jax_ignore mathjax_ignore"'
    return f"<div {plain}>{heading(text.splitlines()[0])}{picture}{whole}</div>"


def hint(report: Hint) -> str:
    blank = report.board.index(0)
    figures = [figure(report.board, "start")]
    for option in report.options:
        if option.distance is not None and report.distance is not None:
            best = ", best" if option.distance < report.distance else ""
            figures.append(figure(option.board, f"{option.move}: {option.distance}{best}", blank))
    summary = f"Distance: {report.distance}. Optimal solutions: {report.solution_count:,}."
    return f"<div>{heading(summary if report.solvable else 'Unsolvable.')}{row(figures)}</div>"


def bounds(report: Bounds) -> str:
    summary = "Unsolvable."
    if report.distance is not None:
        summary = f"Distance: {report.distance:,}."
    elif report.solvable:
        summary = f"Distance: at least {report.lower_bound:,} and at most {report.upper_bound:,}."
    return f"<div>{heading(summary)}{answer(report.board, report.found_moves)}</div>"


def search(report: SearchReport) -> str:
    name = ":".join(filter(None, [report.algorithm, report.heuristic]))
    result = report.outcome if report.length is None else f"a path of length {report.length:,}"
    truth = "" if report.distance is None else f" The distance is {report.distance}."
    work = (
        f"{report.expanded:,} expanded, {report.generated:,} generated, "
        f"{report.enqueued:,} enqueued, {report.max_frontier:,} on the frontier at most."
    )
    picture = answer(report.board, report.moves)
    return f"<div>{heading(f'{name}: {result}.{truth}')}{paragraph(work)}{picture}</div>"


def grade(report: Grade) -> str:
    picture = answer(report.board, report.moves, report.first_wasted_move)
    return around(report.text, picture + "".join(map(paragraph, report.hints)))


def solver_report(report: SolverReport) -> str:
    advice = zip_longest((f"{cause}: " for cause in report.causes), report.hints, fillvalue="")
    picture = "".join(paragraph(cause + hint) for cause, hint in advice)
    if failure := report.counterexample:
        distance = "unsolvable" if failure.distance is None else f"at distance {failure.distance}"
        picture += paragraph(f"The shallowest failure is {failure.verdict}, on a board {distance}:")
        picture += answer(failure.board, failure.moves, failure.first_wasted_move)
        picture += f"<pre>{escape(failure.traceback)}</pre>" if failure.traceback else ""
    return around(report.text, picture)


def estimate(each: Estimate) -> str:
    return figure(each.board, f"h = {each.estimate:g}, distance {each.distance}")


def heuristic_report(report: HeuristicReport) -> str:
    picture = paragraph(f"Likely cause: {report.likely_cause}.") if report.likely_cause else ""
    picture += paragraph(f"Mean estimate {report.mean:.2f}, mean error {report.mean_error:.2f}.")
    if report.counterexample:
        picture += paragraph("The shallowest overestimate:")
        picture += row([estimate(report.counterexample), figure(report.goal, "goal")])
    if drop := report.inconsistency:
        picture += paragraph("The shallowest move that lowers the estimate by more than 1:")
        picture += row([estimate(drop.before), estimate(drop.after)])
    return around(report.text, picture)
