"""A Python function as an outside solver."""

import json
import random
import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import redirect_stdout
from typing import Any, TextIO, TypeAlias

from . import _native
from ._native import Board
from ._search import Move, Result

Answer: TypeAlias = Iterable[Move] | Mapping[str, Any] | Result | None

# What a request that is typed by hand may leave out.
_BY_HAND = {
    "puzzle": "flood",
    "board": "stdin",
    "seed": 1,
    "repetition": 0,
    "params": {},
}
_ANSWER_KEYS = ("moves", "lower_bound", "nodes", "metrics", "status", "error")


class Request(dict[str, Any]):
    """All that the runner sent with a board. The usual keys are attributes too."""

    @property
    def seed(self) -> int:
        """For all random choices. Every solver gets the same for one run of a board."""
        return int(self["seed"])

    @property
    def params(self) -> dict[str, Any]:
        """One value for each of the config's `params`."""
        return dict(self["params"])

    @property
    def repetition(self) -> int:
        """From 0."""
        return int(self["repetition"])

    @property
    def time_limit(self) -> float | None:
        """In seconds."""
        return self.get("time_limit_seconds")


def serve(
    solver: Callable[[Board, Request], Answer | Generator[Answer, None, Answer]],
) -> None:
    """Makes this script an outside solver: answers each board that the runner sends.

    `solver(board, request)` returns its moves, None if it gives up, a Result, or a dict
    with "moves" and other keys of the protocol, such as "metrics". A generator yields
    one of these for each improvement, and may run until the time limit stops it.

    `random` and `numpy.random` are seeded before each board. What the solver prints
    goes to standard error.
    """
    runner = sys.stdout
    with redirect_stdout(sys.stderr):
        for line in sys.stdin:
            request = Request({**_BY_HAND, **json.loads(line)})
            board = _native.restore(request["puzzle"], line, request["board"])
            random.seed(request.seed)
            if numpy := sys.modules.get("numpy"):
                numpy.random.seed(request.seed)
            answer = solver(board, request)
            if isinstance(answer, Generator):
                answer = _report_each(answer, board, runner)
            _send(answer, board, runner, final=True)


def _report_each(
    progress: Generator[Any, None, Answer], board: Board, runner: TextIO
) -> Answer:
    while True:
        try:
            answer = next(progress)
        except StopIteration as end:
            last: Answer = end.value
            return last
        if answer is not None:
            _send(answer, board, runner, final=False)


def _send(answer: Answer, board: Board, runner: TextIO, *, final: bool) -> None:
    fields: dict[str, Any]
    if isinstance(answer, Result):
        fields = {
            "moves": None if answer.length is None else answer.moves,
            "status": answer.status if final else None,
            "lower_bound": answer.lower_bound,
            "nodes": answer.nodes,
        }
    else:
        fields = dict(answer) if isinstance(answer, Mapping) else {"moves": answer}
    if unknown := [key for key in fields if key not in _ANSWER_KEYS]:
        raise ValueError(f"an answer may have the keys {_ANSWER_KEYS}, not {unknown}")
    moves = fields.pop("moves", None)
    if isinstance(moves, int | str):
        raise TypeError(f"expected a whole solution as a list of moves, not {moves!r}")
    # A metric may be one of numpy's numbers, or infinite, which JSON cannot say.
    text = json.dumps(fields, default=lambda value: value.tolist())
    fields = json.loads(text, parse_constant=lambda _: None)
    encoded = None if moves is None else json.loads(_native.encode(board, moves))
    line = json.dumps({**fields, "moves": encoded, "final": final})
    print(line, file=runner, flush=True)
