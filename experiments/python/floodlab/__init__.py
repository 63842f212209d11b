"""Solve, play and generate boards of Flood-It, Free-Flood-It and Tricolor.

>>> import floodlab
>>> floodlab.solve(floodlab.Board.parse("123/112/322")).moves
[2, 3]

Bad input raises ValueError, with the message that the floodlab command gives.
"""

from ._boards import generate, read
from ._native import VERSION, Board
from ._search import Move, Result, move_values, solve, solve_many
from ._serve import Request, serve

__version__ = VERSION
__all__ = [
    "Board",
    "Move",
    "Request",
    "Result",
    "generate",
    "move_values",
    "read",
    "serve",
    "solve",
    "solve_many",
]
