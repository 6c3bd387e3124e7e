from my_solver import solve

import tilebase


def test_the_solver_is_optimal():
    tilebase.Oracle().check_solver(solve, count=300).assert_passed()
