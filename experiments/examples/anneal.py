"""Simulated annealing for Flood-It, on any board."""

import random
from collections.abc import Generator
from typing import Any

import floodlab
from floodlab import Board, Move, Request


def repair(board: Board, wishes: list[Move]) -> list[Move]:
    """The wishes that flood something, and then random moves until all is flooded."""
    moves = []
    while legal := board.legal_moves():
        move = wishes.pop(0) if wishes else random.choice(legal)
        if move in legal:
            board = board.play(move)
            moves.append(move)
    return moves


def anneal(board: Board, request: Request) -> Generator[list[Move], None, Any]:
    steps, accepted = request.params["steps"], 0
    now = best = repair(board, [])
    for step in range(steps):
        cut = random.randint(0, len(now))
        patch = random.choices(board.colors, k=step % 3)
        new = repair(board, now[:cut] + patch + now[cut + 1 :])
        heat = request.params["heat"] * (1 - step / steps)
        if len(new) - len(now) <= heat * random.expovariate(1):
            now, accepted = new, accepted + 1
        if len(now) < len(best):
            yield (best := now)
    return {"moves": best, "metrics": {"accepted": accepted}}


floodlab.serve(anneal)
