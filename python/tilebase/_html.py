"""The pieces of HTML in which boards, paths and reports draw themselves in a notebook.

The styles are inline, since notebooks drop style sheets. The colours come from the text's own, so
that a light and a dark theme both work, and nothing is told by colour alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

# The cells that a picture shows, how many of them make a row, and the name of that part.
Window: TypeAlias = tuple[list[int], int, str]

CELL = "height:1.8em;line-height:1.8em;text-align:center;border-radius:3px"
TILE = f"{CELL};background:rgba(128,128,128,.22)"
MOVED_TILE = f"{CELL};background:#1f4e8c;color:#fff;font-weight:bold"
FRAME = "display:inline-grid;gap:2px;padding:2px;border:1px solid gray;border-radius:5px"


def grid(cells: Sequence[int], shape: tuple[int, int], window: Window, moved: int | None) -> str:
    """`moved` is the cell of the tile that has just slid, which is drawn dark."""
    shown, columns, part = window
    tiles = (
        f'<span style="{MOVED_TILE if cell == moved else TILE}">{cells[cell]}</span>'
        if cells[cell]
        else f'<span style="{CELL}"></span>'
        for cell in shown
    )
    digits = len(str(len(cells) - 1))
    width = f"{0.6 * (digits + 1):.1f}em" if digits > 2 else "1.8em"
    style = f"{FRAME};grid-template-columns:repeat({columns},{width})"
    name = "{} of a {}x{} board".format(part, *shape) if part else str(cells)
    drawn = f'<div role="img" aria-label="{name}" style="{style}">{"".join(tiles)}</div>'
    return f'{drawn}<div style="font-size:80%">{part}</div>' if part else drawn


def figure(picture: str, caption: str) -> str:
    label = f'<div style="font-size:90%">{escape(caption)}</div>'
    return f'<div style="text-align:center">{picture}{label}</div>'


def row(figures: Iterable[str]) -> str:
    style = "display:flex;flex-wrap:wrap;gap:.8em;margin:.5em 0"
    return f'<div style="{style}">{"".join(figures)}</div>'


def paragraph(text: str) -> str:
    return f'<p style="max-width:48em">{escape(text)}</p>'


def heading(text: str) -> str:
    return f"<p><b>{escape(text)}</b></p>"


def around(text: str, picture: str) -> str:
    """Shows a report's first line and the picture, and keeps the whole text a click away."""
    whole = f"<details><summary>The whole report</summary><pre>{escape(text)}</pre></details>"
    # The classes keep a notebook from typesetting a user's text between dollar signs.
    plain = 'class="tex2jax_ignore mathjax_ignore"'
    return f"<div {plain}>{heading(text.splitlines()[0])}{picture}{whole}</div>"
