"""Labels every 8-puzzle board with its distance and all its optimal moves."""

import numpy

import tilebase

oracle = tilebase.Oracle()
boards = numpy.array(oracle.sample(all=True), dtype=numpy.uint8)
numpy.random.default_rng(1).shuffle(boards)

distances = oracle.distances(boards)
moves = oracle.optimal_moves(boards)  # The columns are D, L, R and U.
numpy.savez("puzzles.npz", boards=boards, distances=distances, moves=moves)

print(boards.shape, distances.shape, moves.shape)
print(f"{(moves.sum(axis=1) > 1).mean():.0%} of the boards have more than one optimal move")
