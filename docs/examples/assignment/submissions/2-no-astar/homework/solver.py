"""A submission that lies one folder down. It answers every part by breadth-first search."""

import sys
from collections import deque

if sys.argv[1] == "manhattan":
    sys.exit("not written yet")

paths = {sys.argv[2]: ""}
queue = deque(paths)
expanded = 0
while (board := queue.popleft()) != "123456780":
    expanded += 1
    blank = board.index("0")
    for move, cell in zip("UDLR", [blank - 3, blank + 3, blank - 1, blank + 1], strict=True):
        if 0 <= cell < 9 and (move in "UD" or cell // 3 == blank // 3):
            child = board.replace("0", "_").replace(board[cell], "0").replace("_", board[cell])
            if child not in paths:
                paths[child] = paths[board] + move
                queue.append(child)
print(f"path: {paths[board]}\nexpanded {expanded} states")
