"""A* for the 8-puzzle, with a common bug: it ignores a cheaper path to a board that is queued."""

import heapq
import sys

GOAL = "123456780"


def manhattan(board: str) -> int:
    places = [(cell, int(tile) - 1) for cell, tile in enumerate(board) if tile != "0"]
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in places)


def solve(start: str) -> str:
    frontier, seen = [(manhattan(start), start, "")], {start}
    while frontier:
        _, board, path = heapq.heappop(frontier)
        if board == GOAL:
            return path
        blank = board.index("0")
        for move, cell in zip("UDLR", (blank - 3, blank + 3, blank - 1, blank + 1), strict=True):
            if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
                after = board.translate(str.maketrans("0" + board[cell], board[cell] + "0"))
                if after not in seen:  # The bug: the first path to a board need not be the best.
                    seen.add(after)
                    heapq.heappush(frontier, (len(path) + 1 + manhattan(after), after, path + move))
    return "unsolvable"


print(solve(sys.argv[1]))
