//! Shows a solved board: in the terminal, and in the file of `--picture`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use floodlab_game::Instance;
use floodlab_picture::{MAX_SIDE, Picture, svg_to_png};
use floodlab_results::Run;

/// The picture of a row's solution, if it has one and the board is small enough to draw.
pub fn picture_of(board: &Instance, row: &Run) -> Result<Option<Picture>> {
    if row.length.is_none() || !fits(board) {
        return Ok(None);
    }
    Ok(Some(Picture::new(board.board.playback(&row.moves, &board.palette)?, board.palette.names())))
}

fn fits(board: &Instance) -> bool {
    board.board.outline().0.grid().is_some_and(|grid| grid.width().max(grid.height()) <= MAX_SIDE)
}

/// Where a picture goes, and in what format.
#[derive(Clone)]
pub struct PictureFile {
    path: PathBuf,
    draw: fn(&Picture, &str) -> Result<Vec<u8>>,
}

impl PictureFile {
    pub fn parse(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        let draw = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => |picture: &Picture, caption: &str| Ok(picture.to_svg(caption).into_bytes()),
            Some("png") => |picture: &Picture, caption: &str| svg_to_png(&picture.to_svg(caption), 2.0),
            Some("gif") => |picture: &Picture, _: &str| picture.to_gif(),
            _ => bail!("the name must end in .svg, .png or .gif"),
        };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(|folder| folder.is_dir()), "its folder does not exist");
        Ok(Self { path, draw })
    }

    /// Refuses, before any time is spent, what could not be drawn.
    pub fn check(&self, boards: &[Instance]) -> Result<()> {
        let [board] = boards else { bail!("--picture draws one board, and there are {}", boards.len()) };
        ensure!(fits(board), "--picture draws grids of up to {MAX_SIDE}x{MAX_SIDE}, and no graphs");
        Ok(())
    }

    pub fn write(&self, picture: &Picture, caption: &str) -> Result<()> {
        std::fs::write(&self.path, (self.draw)(picture, caption)?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
