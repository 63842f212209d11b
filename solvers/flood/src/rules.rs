//! Flood-It's options, and the name of the variant that they make.

use floodlab_core::{Grid, Neighbors};
use floodlab_game::{Key, OptionError, Options, Scope};
use floodlab_generator::Start;

use crate::{Mosaic, WALL};

pub const START: Key = Key {
    name: "start",
    value: "START",
    scope: Scope::Rule,
    help: "top-left, top-right, bottom-left, bottom-right, center, ROW,COL from 0, or a graph's vertex from 1 [default: the file's, or top-left]",
};

/// The options of a puzzle that is played on a [`Mosaic`], with its own `rule` among them.
#[rustfmt::skip]
pub const fn keys(rule: Key) -> [Key; 10] { [
    Key { name: "colors", value: "N", scope: Scope::Random, help: "The number of colors [default: 6]" },
    Key { name: "weights", value: "W,W,...", scope: Scope::Random,
        help: "How often each color comes, such as 4,2,1,1, in place of the number of colors" },
    Key { name: "clumping", value: "CHANCE", scope: Scope::Random,
        help: "The chance, from 0 to 1, that a cell copies an earlier neighbor, which makes large regions [default: 0]" },
    Key { name: "walls", value: "SHARE", scope: Scope::Random,
        help: "The share of cells that are walls, written as #. The board stays connected [default: 0]" },

    rule,
    Key { name: "neighbors", value: "4|6|8", scope: Scope::Rule,
        help: "4 if cells touch by their sides, 6 for hexagons, 8 if also by their corners [default: 4]" },
    Key { name: "wrap", value: "", scope: Scope::Rule, help: "Opposite edges touch" },

    Key { name: "format", value: "FORMAT", scope: Scope::Files,
        help: "The format of the boards: lines, grid, header, tatham, colorfill, json, dimacs, contest, puchert [default: detected]" },
    Key { name: "wall", value: "TOKEN", scope: Scope::Files,
        help: "Cells with this token are walls, or `none` if every token is a color" },
    Key { name: "labels", value: "none|columns|rows|both", scope: Scope::Files,
        help: "Whether a grid's first row labels its columns, and its first column its rows" },
] }

/// The options that are for any board.
#[derive(Clone, Copy)]
pub struct Rules {
    pub start: Option<Start>,
    pub neighbors: Neighbors,
    pub wraps: bool,
}

impl Rules {
    pub fn of(options: &Options) -> Result<Self, OptionError> {
        let neighbors = options.get("neighbors")?.unwrap_or(Neighbors::Four);
        Ok(Self { start: options.get("start")?, neighbors, wraps: options.get("wrap")?.unwrap_or(false) })
    }
}

/// Such as `start center`, unless it is the default.
pub fn start_rule(start: Start) -> Option<String> {
    let is_default = [Start::TopLeft, Start::At { row: 0, column: 0 }, Start::Vertex(1)].contains(&start);
    (!is_default).then(|| format!("start {start}"))
}

/// The variant of a board from a file. The puzzle's own `rule` is named if it is not the default.
pub fn file_variant(mosaic: &Mosaic, rule: Option<String>) -> String {
    let mut rules = variant(mosaic.topology().grid(), rule);
    rules.extend(mosaic.cells().contains(&WALL).then(|| "walls".into()));
    rules.join(", ")
}

/// The rules that are not the defaults, such as `start center` and `8 neighbors`. A graph has no `grid`.
pub fn variant(grid: Option<Grid>, rule: Option<String>) -> Vec<String> {
    let neighbors = grid.map(|grid| grid.neighbors()).filter(|&neighbors| neighbors != Neighbors::Four);
    let parts = [
        grid.is_none().then(|| "graph".into()),
        rule,
        neighbors.map(|neighbors| format!("{} neighbors", neighbors as u8)),
        grid.is_some_and(|grid| grid.wraps()).then(|| "wrap".into()),
    ];
    parts.into_iter().flatten().collect()
}
