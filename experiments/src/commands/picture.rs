//! Shows a solved board: in the terminal, and in the file of `--picture`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use floodlab_game::Instance;
use floodlab_picture::{MAX_DETAILED_SIDE, MAX_SIDE, MAX_TERMINAL_SIDE, Picture};
use floodlab_results::Run;

/// The picture of a row's solution, if it has one and the board is small enough to draw.
pub fn picture_of(board: &Instance, row: &Run) -> Result<Option<Picture>> {
    if row.length.is_none() || longer_side(board).is_none_or(|side| side > MAX_SIDE) {
        return Ok(None);
    }
    Ok(Some(Picture::new(board.board.playback(&row.moves, &board.palette)?, board.palette.names())))
}

/// A graph has none.
fn longer_side(board: &Instance) -> Option<usize> {
    board.board.outline().0.grid().map(|grid| grid.width().max(grid.height()))
}

/// The same for a terminal, which spares a large board the replay.
pub fn small_picture_of(board: &Instance, row: &Run) -> Result<Option<Picture>> {
    if longer_side(board) > Some(MAX_TERMINAL_SIDE) { Ok(None) } else { picture_of(board, row) }
}

/// A numbered line for each move that needs explaining, unless they are more than a person would play.
pub fn instructions(board: &Instance, row: &Run) -> String {
    const MOST_MOVES: usize = 100;
    let moves = if row.length <= Some(MOST_MOVES) { &row.moves[..] } else { "" };
    (1..)
        .zip(board.board.instructions(moves, &board.palette))
        .map(|(number, line)| format!("{number:3}. {line}\n"))
        .collect()
}

/// Where a picture goes, and in what format.
#[derive(Clone)]
pub struct PictureFile {
    path: PathBuf,
    draw: Draw,
    max_side: usize,
}

type Draw = fn(&Picture, &str) -> Result<Vec<u8>>;

impl PictureFile {
    pub fn parse(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        let (draw, max_side): (Draw, _) = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => (|picture, caption| Ok(picture.to_svg(caption)?.into_bytes()), MAX_DETAILED_SIDE),
            Some("png") => (Picture::to_png, MAX_SIDE),
            Some("gif") => (|picture, _| picture.to_gif(), MAX_SIDE),
            _ => bail!("the name must end in .svg, .png or .gif"),
        };
        let folder = path.parent().filter(|folder| !folder.is_empty());
        ensure!(folder.is_none_or(|folder| folder.is_dir()), "its folder does not exist");
        Ok(Self { path, draw, max_side })
    }

    /// Refuses, before any time is spent, what could not be drawn.
    pub fn check(&self, boards: &[Instance]) -> Result<()> {
        let [board] = boards else { bail!("--picture draws one board, and there are {}", boards.len()) };
        let side = longer_side(board).context("--picture draws grids, and this board is a graph")?;
        ensure!(
            side <= self.max_side,
            "--picture draws sides of up to {MAX_DETAILED_SIDE} cells as .svg and {MAX_SIDE} as .png or .gif, not {side}"
        );
        Ok(())
    }

    pub fn write(&self, picture: &Picture, caption: &str) -> Result<()> {
        std::fs::write(&self.path, (self.draw)(picture, caption)?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
