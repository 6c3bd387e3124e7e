"""Stands in for your solver. It searches once, backwards from the goal."""

from collections import deque

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def search_from_the_goal():
    paths = {GOAL: ""}
    queue = deque([GOAL])
    while queue:
        board = queue.popleft()
        blank = board.index(0)
        for way_back, cell in zip("DURL", (blank - 3, blank + 3, blank - 1, blank + 1)):
            if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
                before = list(board)
                before[blank], before[cell] = before[cell], 0
                if tuple(before) not in paths:
                    paths[tuple(before)] = way_back + paths[board]
                    queue.append(tuple(before))
    return paths


PATHS = search_from_the_goal()


def solve(tiles):
    """The blank's moves as letters, or None if the board is unsolvable."""
    return PATHS.get(tuple(tiles))
