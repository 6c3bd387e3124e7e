"""Stands in for your solver."""

from collections import deque

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def solve(tiles):
    """The blank's moves as a list of letters, or None if the board is unsolvable."""
    queue = deque([(tuple(tiles), [])])
    seen = {tuple(tiles)}
    while queue:
        board, moves = queue.popleft()
        if board == GOAL:
            return moves
        blank = board.index(0)
        for move, cell in zip("UDLR", (blank - 3, blank + 3, blank - 1, blank + 1)):
            if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
                after = list(board)
                after[blank], after[cell] = after[cell], 0
                if tuple(after) not in seen:
                    seen.add(tuple(after))
                    queue.append((tuple(after), moves + [move]))
    return None
