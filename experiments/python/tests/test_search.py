import os
import pickle
import signal
import threading

import floodlab
import pytest

[HOPELESS] = floodlab.generate(60, 12)


def test_solve_many_agrees_with_solve_in_order():
    boards = floodlab.generate(8, 5, 30)
    results = floodlab.solve_many(iter(boards), jobs=2)
    assert [r[:5] for r in results] == [floodlab.solve(b)[:5] for b in boards]
    assert pickle.loads(pickle.dumps(results)) == results
    assert floodlab.solve_many([]) == []


def test_a_limit_gives_the_best_so_far():
    result = floodlab.solve(HOPELESS, time_limit=0.05)
    assert result.status == "timeout"
    assert 0 < result.lower_bound < result.length == len(result.moves)


def test_an_unsolvable_board_has_no_length():
    board = floodlab.Board([[1, 2, None, 2]])
    assert floodlab.solve(board)[:3] == ("unsolvable", None, [])
    assert floodlab.move_values(board) == {2: None}


def test_the_seed_decides_a_randomized_solver():
    [board] = floodlab.generate()
    moves = [
        floodlab.solve(board, "monte-carlo:level=0", seed=s).moves for s in (1, 1, 2)
    ]
    assert moves[0] == moves[1] != moves[2]


@pytest.mark.parametrize(
    "search",
    [
        lambda: floodlab.solve(HOPELESS, jobs=2),
        lambda: floodlab.solve(HOPELESS, "branch-and-bound"),
        lambda: floodlab.solve_many([HOPELESS] * 3, jobs=2),
    ],
)
def test_ctrl_c_from_another_thread_stops_a_search_that_would_never_end(search):
    # The timer's thread runs only if the search has released the GIL.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        search()
    assert floodlab.solve(floodlab.Board.parse("12/21")).status == "optimal"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"solver": "swep"}, "sweep"),
        ({"solver": "free-sweep"}, "does not solve flood"),
        ({"solver": "beam:width=0"}, "width"),
        ({"time_limit": -1}, "time above 0"),
        ({"memory_limit": 5}, "needs a unit"),
        ({"jobs": 0}, "jobs"),
        ({"seed": 2**32}, "seed"),
    ],
)
def test_bad_arguments_say_why(arguments, message):
    with pytest.raises(ValueError, match=message):
        floodlab.solve(HOPELESS, **arguments)


def test_a_batch_has_one_puzzle():
    with pytest.raises(ValueError, match="one puzzle"):
        floodlab.solve_many([HOPELESS, *floodlab.generate(puzzle="free")])
