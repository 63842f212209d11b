//! The class `Board`.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};

use floodlab_catalog::CATALOG;
use floodlab_core::Topology;
use floodlab_game::{Changes, Game, Instance, Playback};
use floodlab_generator::{Palette, WALL};
use floodlab_picture::{MAX_DETAILED_SIDE, Picture};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::sources;
use crate::values::{Words, refusal, word};

/// A position of any puzzle. It never changes, and can be hashed, compared and pickled.
///
/// `rows` are lists of colors or a numpy array, with `None` for a wall. With `edges`, which are pairs of indexes of
/// cells, the board is that graph. The other keywords are the options of `floodlab solve`, such as `start="center"`.
#[pyclass(frozen, from_py_object, module = "floodlab")]
#[derive(Clone)]
pub struct Board(pub Instance);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (rows, *, edges = None, puzzle = "flood", **options))]
    fn new(
        rows: &Bound<PyAny>,
        edges: Option<&Bound<PyAny>>,
        puzzle: &str,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        sources::from_rows(rows, edges, puzzle, options)
    }

    /// The one board in `text`, in any format and with any option that `floodlab solve` takes.
    #[staticmethod]
    #[pyo3(signature = (text, *, puzzle = "flood", **options))]
    fn parse(text: String, puzzle: &str, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        sources::parse(text, puzzle, options)
    }

    /// "flood", "free" or "tricolor".
    #[getter]
    fn puzzle(&self) -> &'static str {
        self.0.board.about().name
    }

    /// Where it came from, as the `board` column of `runs.csv` says it.
    #[getter]
    fn id(&self) -> &str {
        &self.0.id
    }

    /// The number of columns, or of a graph's vertices.
    #[getter]
    fn width(&self) -> usize {
        self.topology().width()
    }

    /// The number of rows. A graph has one.
    #[getter]
    fn height(&self) -> usize {
        self.topology().height()
    }

    /// The colors: `int`s if all are whole numbers, and otherwise `str`s.
    #[getter]
    fn colors<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyAny>> {
        Words::of(&self.0.palette).colors(py)
    }

    /// The rows of colors, with `None` for a wall.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Vec<Vec<Option<Bound<'py, PyAny>>>> {
        let colors = self.colors(py);
        self.rows(self.0.board.outline().2, |color| colors.get(usize::from(color)).cloned())
    }

    /// Each pair of cells that touch and are no walls, by their indexes row by row.
    #[getter]
    fn edges(&self) -> Vec<(u32, u32)> {
        let (topology, _, cells) = self.0.board.outline();
        topology.edges_among(|cell| cells[cell] != WALL).into_iter().map(Into::into).collect()
    }

    /// In Flood-It, rows that say for each cell whether the flood has it.
    #[getter]
    fn flooded(&self) -> PyResult<Vec<Vec<bool>>> {
        Ok(self.rows(&self.of::<floodlab_flood::Board>()?.flooded(), |is_flooded| is_flooded))
    }

    /// In Flood-It, the index of the cell from which the flood spreads.
    #[getter]
    fn start(&self) -> PyResult<usize> {
        Ok(self.of::<floodlab_flood::Board>()?.start())
    }

    /// In Free-Flood-It, the color to end in, or `None` for any.
    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self.of::<floodlab_free_flood::Board>()?.target().map(|color| self.colors(py).swap_remove(color.into())))
    }

    /// In Tricolor, the rows to reach.
    #[getter]
    fn goal(&self) -> PyResult<Vec<Vec<&str>>> {
        let goal = self.of::<floodlab_restricted_click::Board>()?.goal();
        Ok(self.rows(goal.cells(), |color| self.0.palette.name(color)))
    }

    /// Whether it takes no more moves.
    #[getter]
    fn solved(&self) -> bool {
        self.0.board.is_solved()
    }

    /// The moves that are allowed and achieve something.
    fn legal_moves<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyAny>> {
        let words = Words::of(&self.0.palette);
        self.0.board.legal_moves(&self.0.palette).iter().map(|word| words.value(py, word)).collect()
    }

    /// The board after `move`: a color in Flood-It, "ROW,COL:COLOR" or "VERTEX:COLOR" in Free-Flood-It, and a
    /// square from 1 in Tricolor. A tuple such as `(row, column, color)` will do for the text.
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        self.0.play(&word(r#move)?).map(Self).map_err(refusal)
    }

    /// A picture of the board, or of a solution with these `moves`.
    #[pyo3(signature = (moves = None))]
    fn to_svg(&self, moves: Option<&Bound<PyAny>>) -> PyResult<String> {
        let (Instance { board, palette, id, .. }, start) = (&self.0, self.picture()?);
        let Some(moves) = moves else { return Ok(start.start_to_svg(id)) };
        let playback = board.playback(&line(moves)?, palette).map_err(refusal)?;
        Picture::new(playback, palette.names()).to_svg(id).map_err(refusal)
    }

    fn __str__(&self) -> String {
        let frame = self.picture().map_or_default(|picture| picture.to_terminal(false));
        format!("{}{}", self.__repr__(), frame.trim_end())
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.to_svg(None).ok()
    }

    fn __repr__(&self) -> String {
        let (topology, colors, _) = self.0.board.outline();
        let variant = if self.0.variant.is_empty() { String::new() } else { format!(", {}", self.0.variant) };
        let (puzzle, id, width, height) = (self.puzzle(), self.id(), topology.width(), topology.height());
        format!("<Board {id}: {puzzle}, {width}x{height}, {colors} colors{variant}>")
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.content() == other.content()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.board.fingerprint("").hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let Instance { id, variant, board, palette, .. } = &self.0;
        let arguments = (self.puzzle(), board.to_json(), id, variant, palette.names()).into_pyobject(py)?;
        Ok((py.import("floodlab._native")?.getattr("restore")?, arguments.into_any()))
    }
}

impl Board {
    /// The board as one of the puzzle `G`, for what only that has.
    fn of<G: Game>(&self) -> PyResult<&G> {
        let board = (&*self.0.board as &dyn Any).downcast_ref();
        board.ok_or_else(|| PyAttributeError::new_err(format!("only a board of the puzzle {} has this", G::ABOUT.name)))
    }

    /// With no moves.
    fn picture(&self) -> PyResult<Picture> {
        let grid = self.topology().grid().filter(|grid| grid.width().max(grid.height()) <= MAX_DETAILED_SIDE);
        let grid =
            grid.ok_or_else(|| refusal(format!("only grids with sides of up to {MAX_DETAILED_SIDE} cells are drawn")))?;
        let shades = self.0.board.about().fixed_colors.map_or(&[][..], |colors| colors.shades);
        let (cells, changes) = (self.0.board.outline().2.into(), Changes::Frames(Vec::new()));
        Ok(Picture::new(Playback { grid, cells, shades, changes }, self.0.palette.names()))
    }

    fn topology(&self) -> Topology {
        self.0.board.outline().0
    }

    /// All but where it came from. The fingerprint stands for the rules.
    fn content(&self) -> impl PartialEq {
        (self.0.board.outline(), self.0.board.fingerprint(""), &self.0.palette)
    }

    fn rows<Cell: Copy, Value>(&self, cells: &[Cell], value: impl Fn(Cell) -> Value) -> Vec<Vec<Value>> {
        cells.chunks(self.width()).map(|row| row.iter().map(|&cell| value(cell)).collect()).collect()
    }
}

/// Some moves as the command spells them.
fn line(moves: &Bound<PyAny>) -> PyResult<String> {
    Ok(moves.try_iter()?.map(|step| word(&step?)).collect::<PyResult<Vec<_>>>()?.join(" "))
}

/// The board with this JSON. Without `names`, its colors are the puzzle's own, or numbers from 0.
#[pyfunction]
#[pyo3(signature = (puzzle, json, id, variant = String::new(), names = None))]
pub fn restore(puzzle: &str, json: &str, id: String, variant: String, names: Option<Vec<String>>) -> PyResult<Board> {
    let board = CATALOG.game(puzzle).and_then(|game| (game.from_json)(json)).map_err(refusal)?;
    let palette = match (names, board.about().fixed_colors) {
        (Some(names), _) => Palette::new(names.into_iter()),
        (None, Some(colors)) => Palette::new(colors.names.iter().copied()),
        (None, None) => Palette::new((0..board.outline().1).map(|color| color.to_string())),
    };
    Ok(Board(Instance { origin: id.clone(), id, variant, board, palette, stated_optimum: None }))
}

/// The JSON with which a program answers these `moves`.
#[pyfunction]
pub fn encode(board: &Board, moves: &Bound<PyAny>) -> PyResult<String> {
    Ok(board.0.board.encode(&line(moves)?, &board.0.palette).map_err(refusal)?.get().into())
}

/// Each legal move with the board after it, unless they would take too much memory.
#[pyfunction]
pub fn openings<'py>(py: Python<'py>, board: &Board) -> PyResult<Vec<(Bound<'py, PyAny>, Board)>> {
    let (words, openings) = (Words::of(&board.0.palette), board.0.openings().map_err(refusal)?);
    Ok(openings.into_iter().map(|it| (words.value(py, &it.first_move), Board(it.position))).collect())
}
