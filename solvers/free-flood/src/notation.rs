//! Moves as people write them: `ROW,COL:COLOR` on a grid, from 0, and `VERTEX:COLOR` on a graph, from 1.

use anyhow::{Context, Result, anyhow};
use floodlab_core::Topology;
use floodlab_generator::Palette;

use crate::Move;

/// A cell as a move spells it.
pub fn place(topology: &Topology, cell: u32) -> String {
    match topology.grid().map(|grid| grid.width() as u32) {
        Some(width) => format!("{},{}", cell / width, cell % width),
        None => (cell + 1).to_string(),
    }
}

/// A cell in words.
pub fn place_in_words(topology: &Topology, cell: u32) -> String {
    let place = place(topology, cell);
    match place.split_once(',') {
        Some((row, column)) => format!("row {row}, column {column} (from 0)"),
        None => format!("vertex {place}"),
    }
}

/// What a program or a spreadsheet puts between moves, or in place of the comma in one.
fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || ",;|\"'".contains(mark)
}

/// The moves on `line`.
pub fn read_moves(topology: &Topology, line: &str, palette: &Palette) -> Result<Vec<Move>> {
    let (mut rest, mut moves) = (line.trim_matches(is_gap), Vec::new());
    while !rest.is_empty() {
        let (place, after) = rest.split_once(':').unwrap_or((rest, ""));
        let after = after.trim_start();
        let (color, after) = after.split_at(after.find(is_gap).unwrap_or(after.len()));
        let word = rest[..rest.len() - after.len()].trim_end();
        let step = read_move(topology, place, color, palette);
        moves.push(step.map_err(|cause| anyhow!("{:?}, {cause}", String::from_iter(word.chars().take(40))))?);
        rest = after.trim_start_matches(is_gap);
    }
    Ok(moves)
}

fn read_move(topology: &Topology, place: &str, color: &str, palette: &Palette) -> Result<Move> {
    let numbers: Option<Vec<usize>> =
        place.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
    let (width, height) = (topology.width(), topology.height());
    let cell = match (topology.grid(), numbers.as_deref().filter(|_| !color.is_empty())) {
        (Some(_), Some(&[row, column])) if row < height && column < width => Ok(row * width + column),
        (Some(_), Some(&[_, _])) => Err(anyhow!("which is outside a {width}x{height} board (ROW,COL count from 0)")),
        (Some(_), _) => Err(anyhow!("which is not ROW,COL:COLOR")),
        (None, Some(&[vertex])) if (1..=width).contains(&vertex) => Ok(vertex - 1),
        (None, Some(&[_])) => Err(anyhow!("but the vertices count from 1 to {width}")),
        (None, _) => Err(anyhow!("which is not VERTEX:COLOR")),
    }?;
    Ok((cell as u32, palette.find(color).with_context(|| format!("but the board's colors are {palette}"))?))
}
