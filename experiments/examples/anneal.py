"""Simulated annealing for Flood-It on a plain rectangle. A set of cells is an int."""

import json
import random
import sys


def grow(area: int, mask: int, row: int) -> int:
    while new := mask & ~area & (area << 1 | area >> 1 | area << row | area >> row):
        area |= new
    return area


def play(wishes: list[int], masks: list[int], row: int, area: int) -> list[int]:
    """The wishes that flood something, and then random colors until all is flooded."""
    moves, full = [], sum(masks)
    while area != full:
        color = wishes.pop(0) if wishes else random.randrange(len(masks))
        area, before = grow(area, masks[color], row), area
        moves += [color] if area != before else []
    return moves


for request in map(json.loads, sys.stdin):
    random.seed(request["seed"])
    cells, start, row = request["cells"], request["start"], request["width"] + 1
    bits = [1 << (i + i // (row - 1)) for i in range(len(cells))]  # a gap ends each row
    colors, params, accepted = range(request["colors"]), request["params"], 0
    masks = [sum(b for b, c in zip(bits, cells) if c == color) for color in colors]
    area = grow(bits[start], masks[cells[start]], row)
    now = best = play([], masks, row, area)
    for step in range(params["steps"]):
        cut, patch = random.randint(0, len(now)), random.choices(colors, k=step % 3)
        new = play(now[:cut] + patch + now[cut + 1 :], masks, row, area)
        heat = params["heat"] * (1 - step / params["steps"])
        if len(new) - len(now) <= heat * random.expovariate(1):
            now, accepted = new, accepted + 1
        if len(now) < len(best):
            best = now
            print(json.dumps({"moves": best, "final": False}), flush=True)
    print(json.dumps({"moves": best, "metrics": {"accepted": accepted}}), flush=True)
