"""Runs scripts under the floodlab command that FLOODLAB names."""

import csv
import json
import os
import random
import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path):
    def run(script, boards="sizes = [4]", solver=""):
        (tmp_path / "mine.py").write_text(f"import floodlab, random, time\n{script}")
        command = json.dumps([sys.executable, "mine.py"])
        (tmp_path / "mine.toml").write_text(
            f"[boards]\ncount = 2\n{boards}\n[limits]\ntime = '1s'\n"
            f"[[solvers]]\nname = 'mine'\ncommand = {command}\n{solver}"
        )
        arguments = ["run", "mine.toml", "--out", "out"]
        floodlab = os.environ.get("FLOODLAB", "floodlab")
        subprocess.run([floodlab, *arguments], cwd=tmp_path, check=False)
        with open(tmp_path / "out/runs.csv") as rows:
            return list(csv.DictReader(rows))

    return run


@pytest.mark.parametrize(
    "boards",
    [
        "sizes = [5]\ncolors = [12]\nwalls = 0.1\nneighbors = 6\nwrap = true",
        "sizes = [4]\npuzzle = 'free'\ntarget = 2",
        "sizes = [3]\npuzzle = 'tricolor'",
    ],
)
def test_a_function_solves_any_puzzle(run, boards):
    rows = run("floodlab.serve(lambda b, _: print(b) or floodlab.solve(b))", boards)
    assert [row["status"] for row in rows] == ["optimal"] * 2


def test_it_gets_its_seed_and_parameters(run):
    script = """
def solver(board, request):
    metrics = {"heat": request.params["heat"], "draw": random.random(), "best": 1e999}
    return {"moves": floodlab.solve(board).moves, "metrics": metrics}
floodlab.serve(solver)"""
    rows = run(script, solver="params = { heat = 3 }\nrepetitions = 2")
    assert len(rows) == 4
    for row in rows:
        draw = random.Random(int(row["seed"])).random()
        assert json.loads(row["metrics"]) == {
            "heat": 3,
            "draw": pytest.approx(draw),
            "best": None,
        }


@pytest.mark.parametrize(
    ("end", "status"), [("", "feasible"), ("time.sleep(60)", "timeout")]
)
def test_a_generator_keeps_its_best_solution(run, end, status):
    script = f"""
def solver(board, request):
    yield board.colors * 20
    yield floodlab.solve(board).moves
    {end}
floodlab.serve(solver)"""
    for row in run(script):
        assert row["status"] == status and int(row["length"]) < 16 and row["trace"]


@pytest.mark.parametrize("answer", ["['mauve']", "{'mauve': [1]}"])
def test_a_wrong_move_or_key_is_named(run, answer):
    for row in run(f"floodlab.serve(lambda board, _: {answer})"):
        assert row["status"] == "crashed" and "mauve" in row["error"]


def test_a_request_can_be_typed_by_hand():
    script = "import floodlab; floodlab.serve(lambda board, _: board.legal_moves())"
    request = '{"width":2,"height":1,"colors":2,"cells":[0,1],"start":0,"neighbors":4}'
    answer = subprocess.check_output(
        [sys.executable, "-c", script], input=request, text=True
    )
    assert json.loads(answer)["moves"] == [1]
