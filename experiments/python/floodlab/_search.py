"""The built-in solvers."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from . import _native
from ._native import Board

Move: TypeAlias = int | str


class Result(NamedTuple):
    """A solver's answer, which has been replayed."""

    status: str
    """Such as "optimal", "feasible", "timeout" or "unsolvable"."""
    length: int | None
    """The number of moves, or None without a solution."""
    moves: list[Move]
    """The best solution found. It is empty without one."""
    lower_bound: int
    """It is proved that no solution is shorter."""
    nodes: int
    """The states that were expanded."""
    seconds: float
    """The solver's own time."""


def solve(
    board: Board,
    solver: str | None = None,
    time_limit: float | str | None = None,
    *,
    memory_limit: int | str | None = None,
    jobs: int | None = None,
    seed: int = 1,
) -> Result:
    """Solves a board. It releases the GIL, and Ctrl-C stops it.

    `solver` is a spec such as "greedy:depth=2", by default the puzzle's fastest exact
    one. The limits are seconds and bytes, or text such as "500ms" and "2GiB". By default
    it may use any time, half of the memory and all cores.
    """
    arguments = (solver, time_limit, memory_limit, jobs, seed)
    return Result._make(_native.solve(board, arguments))


def solve_many(
    boards: Iterable[Board],
    solver: str | None = None,
    time_limit: float | str | None = None,
    *,
    memory_limit: int | str | None = None,
    jobs: int | None = None,
    seed: int = 1,
) -> list[Result]:
    """Like `solve` for each of the boards, `jobs` at a time. The limits are for each."""
    arguments = (solver, time_limit, memory_limit, jobs, seed)
    return list(map(Result._make, _native.solve_many(list(boards), arguments)))


def move_values(
    board: Board, time_limit: float | str | None = None, *, jobs: int | None = None
) -> dict[Move, int | None]:
    """For each legal move, the length of the shortest solution that starts with it.

    It is None if there is none. A value that is not proved within `time_limit`, which is
    for each move, raises RuntimeError.
    """
    positions = dict(_native.openings(board))
    results = dict(
        zip(positions, solve_many(positions.values(), None, time_limit, jobs=jobs))
    )
    for move, result in results.items():
        if result.status not in ("optimal", "unsolvable"):
            raise RuntimeError(f"no proof for the move {move}: {result.status}")
    return {
        move: None if result.length is None else result.length + 1
        for move, result in results.items()
    }
