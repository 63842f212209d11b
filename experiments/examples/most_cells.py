"""A Flood-It solver for floodlab: plays the color that floods the most cells."""

import json
import sys
from typing import Any


def edges(board: dict[str, Any]) -> list[list[int]]:
    """The pairs of cells that touch. A request lists them unless the board is a plain rectangle."""
    if "edges" in board:
        return list(board["edges"])
    width, height = board["width"], board["height"]
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)][: board["neighbors"] // 2]
    return [
        [row * width + column, (row + down) * width + column + right]
        for row in range(height)
        for column in range(width)
        for down, right in steps
        if row + down < height and 0 <= column + right < width
    ]


def solve(board: dict[str, Any]) -> list[int]:
    cells = board["cells"]
    around: list[list[int]] = [[] for _ in cells]
    for a, b in edges(board):
        around[a].append(b)
        around[b].append(a)

    def flooded(flood: set[int], color: int) -> set[int]:
        flood, waiting = set(flood), list(flood)
        while waiting:
            for cell in around[waiting.pop()]:
                if cell not in flood and cells[cell] == color:
                    flood.add(cell)
                    waiting.append(cell)
        return flood

    flood = flooded({board["start"]}, cells[board["start"]])
    moves: list[int] = []
    while True:
        floods = [flooded(flood, color) for color in range(board["colors"])]
        largest = max(floods, key=len)
        if largest == flood:
            return moves
        flood = largest
        moves.append(floods.index(flood))


for line in sys.stdin:
    print(json.dumps({"moves": solve(json.loads(line))}), flush=True)
