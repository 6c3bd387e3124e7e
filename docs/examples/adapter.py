import sys
from my_solver import solve
for line in sys.stdin:
    moves = solve([int(digit) for digit in line.strip()])
    print("unsolvable" if moves is None else "".join(moves), flush=True)
