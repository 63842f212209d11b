//! Flood-It's boards in configs, files, requests and pictures.

use anyhow::{Context, Result, ensure};
use floodlab_core::{Budget, Fingerprint, Grid, Neighbors, Outcome, Search, Topology};
use floodlab_game::{
    About, Changes, Game, Generator, Input, Instance, Key, OptionError, Options, Playback, Reading, Scope,
};
use floodlab_generator::{FileBoard, Palette, ReadOptions, Size, Start, random_cells, read_boards};

use crate::board::Encoded;
use crate::{Board, Bound, MAX_COLORS, Move, is_solvable, replay, search, testing};

const KEYS: &[Key] = &[
    Key { name: "colors", value: "N", help: "The number of colors [default: 6]", scope: Scope::Random },
    Key {
        name: "start",
        value: "START",
        help: "top-left, top-right, bottom-left, bottom-right, center, or ROW,COL from 0 [default: the file's, or top-left]",
        scope: Scope::Rule,
    },
    Key {
        name: "neighbors",
        value: "4|8",
        help: "4 if cells touch by their sides, 8 if also by their corners [default: 4]",
        scope: Scope::Rule,
    },
    Key {
        name: "format",
        value: "FORMAT",
        help: "The format of the boards: lines, grid, header, tatham, colorfill [default: detected]",
        scope: Scope::Files,
    },
];

/// What Flood-It's options say about a file of boards.
fn read_options(options: &Options) -> Result<ReadOptions, OptionError> {
    let neighbors = options.get("neighbors")?.unwrap_or(Neighbors::Four);
    Ok(ReadOptions { format: options.get("format")?, start: options.get("start")?, neighbors })
}

/// The rules that are not the defaults, such as `start center, 8 neighbors`.
fn variant(grid: Grid, start: Start) -> String {
    let is_default = [Start::TopLeft, Start::At { row: 0, column: 0 }].contains(&start);
    let start = (!is_default).then(|| format!("start {start}"));
    let neighbors = (grid.neighbors() != Neighbors::Four).then(|| format!("{} neighbors", grid.neighbors() as u8));
    Vec::from_iter(start.into_iter().chain(neighbors)).join(", ")
}

impl Game for Board {
    const ABOUT: &'static About = &About {
        name: "flood",
        move_noun: "move",
        default_solver: "sweep",
        keys: KEYS,
        columns: &["neighbors", "wrap", "start", "cells", "edges"],
        cell_columns: &["cells"],
        bound: Some(Bound::PARAMETER),
        has_fixed_colors: false,
        liftable_rule: None,
    };

    fn generator(size: Size, options: &Options) -> Result<Generator> {
        let (rules, colors) = (read_options(options)?, options.count("colors", 1..=MAX_COLORS)?.unwrap_or(6));
        let (grid, palette) = (Grid::new(size.width, size.height, rules.neighbors)?, Palette::numbered(colors));
        let (start, variant) = (rules.start.unwrap_or_default(), variant(grid, rules.start.unwrap_or_default()));
        let start = start.cell(grid).map_err(|cause| OptionError::new("start", cause))?;
        Ok(Box::new(move |seed, index| {
            let cells = random_cells(seed, size.width, size.height, colors, index);
            let board = Self::new(grid, colors, cells, start).expect("the options were checked");
            Instance::new(format!("{size}-c{colors}-s{seed}-{index}"), variant.clone(), board, palette.clone())
        }))
    }

    fn read(input: &Input, options: &Options) -> Result<Reading> {
        let file = read_boards(&input.label, &input.bytes, &read_options(options)?)?;
        let description = format!("{} ({})", file.describe(), file.format);
        let instance = |(FileBoard { grid, cells, start, palette, stated_optimum, .. }, number)| {
            let board = Self::new(grid, palette.names().len(), cells, start.cell(grid)?)?;
            Ok(Instance { stated_optimum, ..Instance::new(input.id(number), variant(grid, start), board, palette) })
        };
        Ok(Reading { boards: file.boards.into_iter().zip(1..).map(instance).collect::<Result<_>>()?, description })
    }

    fn search_with(&self, bound: &str, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
        search(self, Bound::named(bound), algorithm, budget)
    }

    fn outline(&self) -> (Topology, usize, &[u8]) {
        (self.topology().clone(), self.colors(), self.cells())
    }

    fn fingerprint(&self, origin: &str) -> Fingerprint {
        let (topology, grid) = (self.topology(), self.topology().grid());
        let shape = [topology.width(), grid.map_or(0, |grid| grid.neighbors() as usize), self.colors(), self.start()];
        let wrap = if grid.is_some_and(|grid| grid.wraps()) { "wrap" } else { "" };
        let edges = if grid.is_none() { topology.edges() } else { Vec::new() };
        let content = Fingerprint::of("flood").and(wrap).and(self.cells()).and_numbers(shape);
        content.and_numbers(edges.as_flattened().iter().map(|&cell| cell as usize)).and(origin)
    }

    fn to_request(&self) -> String {
        serde_json::to_string(&Encoded::new(self, true)).expect("a board is plain data")
    }

    fn check(&self, solution: Option<&[Move]>) -> Result<()> {
        match solution {
            Some(moves) => drop(replay(self, moves)?),
            None => ensure!(!is_solvable(self), "it says unsolvable, but the flood can reach every cell"),
        }
        Ok(())
    }

    fn spell(&self, color: Move, palette: &Palette, text: &mut String) {
        text.push_str(palette.name(color));
    }

    fn read_move(&self, text: &str, palette: &Palette) -> Option<Move> {
        palette.color(text)
    }

    fn playback(&self, moves: &[Move]) -> Result<Playback> {
        let grid = self.topology().grid().context("a graph cannot be drawn")?;
        let changes = Changes::Growth { start: self.start(), colors: moves.into(), taken_by: replay(self, moves)? };
        Ok(Playback { grid, cells: self.cells().into(), shades: &[], changes })
    }

    fn small_boards() -> Vec<(Self, Option<usize>)> {
        let with_optimum = |board: Self| (board.clone(), is_solvable(&board).then(|| testing::brute_force(&board)));
        testing::small_boards_of_any_kind().map(with_optimum).collect()
    }

    fn hard_board() -> Self {
        testing::scrambled_board(12, 12, 6, 1)
    }
}
