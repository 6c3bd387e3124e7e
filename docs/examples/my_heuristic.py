"""Misplaced tiles, with a common fault: it counts the blank."""
import sys
for line in sys.stdin:
    print(sum(tile != home for tile, home in zip(line, "123456780")))
