"""A right submission. Its three searches differ only in which board leaves the queue next."""

import heapq
import sys

GOAL = "123456780"


def manhattan(board: str) -> int:
    pairs = [(cell, int(tile) - 1) for cell, tile in enumerate(board) if tile != "0"]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in pairs)


def successors(board: str) -> list[tuple[str, str]]:
    row, column = divmod(board.index("0"), 3)
    cells = {"U": (row - 1, column), "D": (row + 1, column)}
    cells |= {"L": (row, column - 1), "R": (row, column + 1)}
    tiles = {move: board[3 * r + c] for move, (r, c) in cells.items() if 0 <= r < 3 and 0 <= c < 3}
    return [(move, board.translate(str.maketrans("0" + t, t + "0"))) for move, t in tiles.items()]


def search(start: str, algorithm: str) -> tuple[str, int]:
    queue = [(0, 0, start, "", "")]
    reached: dict[str, tuple[str, str]] = {}
    while queue:
        _, g, board, parent, move = heapq.heappop(queue)
        if board in reached:
            continue
        reached[board] = parent, move
        if board == GOAL:
            moves = []
            while board:
                board, move = reached[board]
                moves.append(move)
            return "".join(reversed(moves)), len(reached) - 1
        for move, child in successors(board):
            f = g + 1 + (0 if algorithm == "bfs" else manhattan(child))
            priority = (-g << 6) + manhattan(child) if algorithm == "dfs" else f
            heapq.heappush(queue, (priority, g + 1, child, board, move))
    return "unsolvable", len(reached)


if sys.argv[1] == "manhattan":
    for line in sys.stdin:
        print(manhattan(line.strip()))
else:
    print("{}\nNodes expanded: {}".format(*search(sys.argv[2], sys.argv[1])))
