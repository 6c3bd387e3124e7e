"""Tries a heuristic of one's own in A*, and learns whether it is admissible."""

import tilebase

oracle = tilebase.Oracle()


def rows_and_columns(cells: tuple[int, ...]) -> int:
    """Counts the tiles that are in the wrong row, and those in the wrong column."""
    places = [(cell, tile - 1) for cell, tile in enumerate(cells) if tile]
    return sum((cell // 3 != home // 3) + (cell % 3 != home % 3) for cell, home in places)


report = oracle.check_heuristic(rows_and_columns)
print(f"admissible: {report.admissible}, never below: {report.dominates}")

boards = oracle.sample(count=20, distance=20)
for name, heuristic in [("mine", rows_and_columns), ("manhattan", "manhattan")]:
    expanded = sum(oracle.search(board, heuristic=heuristic).expanded for board in boards)
    print(f"{name}: {expanded / len(boards):.0f} boards expanded on average")
