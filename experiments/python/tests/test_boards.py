import copy
import pickle
import random

import floodlab
import numpy
import pytest
from floodlab import Board

PATH = "p edge 3 2\nn 1 a\nn 2 b\nn 3 a\ne 1 2\ne 2 3\n"


def every_kind():
    yield from floodlab.generate((4, 3), 3, 3, walls=0.1)
    yield from floodlab.generate(4, 4, 3, neighbors=6, wrap=True, start="center")
    yield from floodlab.generate(3, 12, 2, neighbors=8)
    yield from floodlab.generate(4, 3, 3, puzzle="free", target=1)
    yield from floodlab.generate(3, count=3, puzzle="tricolor")
    yield Board.parse(PATH)
    yield Board.parse(PATH, puzzle="free")


def test_text_rows_and_arrays_give_one_board():
    rows = [[1, 2, 3], [1, 1, 2]]
    board = Board.parse("123/112")
    assert board.cells == rows and board.colors == [1, 2, 3]
    for same in rows, ["123", "112"], numpy.array(rows), numpy.array(rows, float):
        assert Board(same) == board and hash(Board(same)) == hash(board)
    assert board != Board(rows, start=(1, 1))
    assert board != Board(rows, puzzle="free")
    assert board != Board.parse("abc/aab")
    assert board != "123/112"


def test_walls_and_graphs_come_back_as_they_were_given():
    walled = Board([[1, None], [2, 1]])
    assert walled.cells == [[1, None], [2, 1]] and walled.edges == [(0, 2), (2, 3)]
    assert walled == Board.parse("1#/21", wall="#")
    assert Board([[1, 0, None]], wall=0).cells == [[1, None, None]]
    assert Board(["aba"], edges=numpy.array([[0, 1], [2, 1]])) == Board.parse(PATH)


def test_a_move_is_an_int_only_if_every_color_is():
    assert Board.parse("1,10\n2,1").legal_moves() == [2, 10]
    assert Board([[1, "x"], [2, 1]]).legal_moves() == ["2", "x"]
    assert Board.parse("12/", puzzle="free").legal_moves() == ["0,0:2", "0,1:1"]


def test_play_leaves_the_board_alone():
    board = Board.parse("123/112/322")
    later = board.play(2)
    assert later.cells == [[2, 2, 3], [2, 2, 2], [3, 2, 2]] and board.cells[0][0] == 1
    assert later.flooded == [[color == 2 for color in row] for row in later.cells]
    assert not later.solved and later.play(numpy.int64(3)).solved


def test_each_puzzle_tells_its_own_rule():
    free = Board(["ab", "ba"], puzzle="free", target="b")
    assert free.target == "b" and not hasattr(free, "start")
    assert free.play((0, 1, "a")) == free.play("0,1:a")
    assert Board(["12", "21"], start=(1, 0)).start == 2
    assert Board(["RW"], puzzle="tricolor", goal="W").goal == [["W", "W"]]
    assert "a b" in str(free) and Board(["12"]).play(2.0).solved


def test_tricolor_remembers_the_last_click():
    later = Board(["RW", "BW"], puzzle="tricolor").play(2)
    assert later.legal_moves() == [1, 3, 4] and later.cells == [["W", "W"], ["R", "B"]]
    with pytest.raises(ValueError, match="twice in a row"):
        pickle.loads(pickle.dumps(later)).play(2)


def test_every_kind_of_board_is_pickled_whole():
    for board in every_kind():
        for same in pickle.loads(pickle.dumps(board)), copy.deepcopy(board):
            assert (same, hash(same), repr(same)) == (board, hash(board), repr(board))


def test_solutions_play_out_and_start_with_a_best_move():
    for board in every_kind():
        result, values = floodlab.solve(board), floodlab.move_values(board)
        assert result.status == "optimal" and list(values) == board.legal_moves()
        assert min(filter(None, values.values())) == result.length
        for move in result.moves:
            assert not board.solved
            board = board.play(move)
        assert board.solved


def test_a_seed_gives_the_boards_of_the_command():
    [board] = floodlab.generate(size="4x3", colors=6, seed=1)
    assert board.cells == Board.parse("5433/3512/1300").cells


def test_files_and_folders_are_read(tmp_path):
    (tmp_path / "b10.txt").write_bytes(b"\xef\xbb\xbf1;2\r\n2;3\r\n")
    (tmp_path / "b2.txt").write_text("12/21\n21/12\n")
    firsts = [board.cells[1] for board in floodlab.read(tmp_path)]
    assert firsts == [[2, 1], [1, 2], [2, 3]]


def test_pictures_keep_text_as_text(tmp_path):
    (tmp_path / "<b>.txt").write_text("12/21")
    [board] = floodlab.read(tmp_path)
    for svg in board._repr_svg_(), board.to_svg([2, 1]):
        assert "&lt;b&gt;" in svg and "<b>" not in svg
    assert Board.parse(PATH)._repr_svg_() is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Board([[1, 2], [1]]), "line 2"),
        (lambda: Board([1, 2]), "expected rows"),
        (lambda: Board("12/21"), "Board.parse"),
        (lambda: Board([]), "line 1"),
        (lambda: Board([[1, 2]], edges=[(0, 2)]), "edges must be"),
        (lambda: Board([[1, 2]], edges=[(0, -1)]), "edges must be"),
        (lambda: Board.parse("12/21\n21/12"), "has 2 boards"),
        (lambda: Board.parse("12/21", puzzle="fred"), "free"),
        (lambda: Board.parse("12/21", target=1), "--target is no option"),
        (lambda: Board.parse("12/21", colors=2), "only for generated"),
        (lambda: Board.parse("12/21", start=(5, 5)), "5,5"),
        (lambda: Board.parse("12/21").play(7), "7"),
        (lambda: Board.parse("12/21").play(21), "21"),
        (lambda: Board(["12"], puzzle="free").play("0,0:2 0,0:1"), "not one"),
        (lambda: floodlab.move_values(*floodlab.generate(300, puzzle="free")), "limit"),
        (lambda: Board.parse("12/21").to_svg([2]), "not flooded"),
        (lambda: floodlab.read("no-such-file"), "cannot read no-such-file"),
        (lambda: floodlab.generate(size=0), "size"),
        (lambda: floodlab.generate(colors=65), "from 1 to 64"),
        (lambda: floodlab.generate(count=10**12), "count"),
        (lambda: floodlab.generate(seed=-1), "seed"),
    ],
)
def test_bad_input_says_why(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_no_text_makes_it_panic():
    draw, read = random.Random(1), 0
    for _ in range(3000):
        text = "".join(draw.choices('0112RWB#/,\n []"-é', k=draw.randrange(12)))
        try:
            board = Board.parse(text, puzzle=draw.choice(["flood", "free", "tricolor"]))
            read += floodlab.solve(board, "greedy").status != ""
            board.play(text[:3])
        except ValueError:
            pass
    assert read > 100
