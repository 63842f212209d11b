"""Boards from files and seeds."""

from os import PathLike

from . import _native
from ._native import Board


def read(
    path: str | PathLike[str], *, puzzle: str = "flood", **options: object
) -> list[Board]:
    """The boards in a file, a folder or a glob.

    The keywords are the options of `floodlab solve`, such as `wall="#"`.
    """
    return _native.read(path, puzzle, **options)


def generate(
    size: int | str | tuple[int, int] = 14,
    colors: int | None = None,
    count: int = 1,
    seed: int = 1,
    *,
    puzzle: str = "flood",
    **options: object,
) -> list[Board]:
    """Random boards: the same that the command and a config make from these values.

    `size` is a side, or a width and a height. There are 6 colors by default, and 3 in
    Tricolor. The keywords are a config's, such as `clumping=0.5` or `start="center"`.
    """
    return _native.generate(size, count, seed, puzzle, colors=colors, **options)
