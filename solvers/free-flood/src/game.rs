//! Free-Flood-It's boards in configs, files, requests and pictures.

use std::fmt::Write;

use anyhow::{Context, Result};
use floodlab_core::{Declared, Fingerprint, Topology, ones};
use floodlab_flood::{Mosaic, keys};
use floodlab_game::{About, Changes, Entry, Frame, Game, Generator, Input, Options, Playback, Reading};
use floodlab_generator::{ColorNames, Palette, Size};

use crate::notation::{place, place_in_words, read_moves};
use crate::replay::Table;
use crate::{Board, FixedStart, FreeSweep, Move, Regions, replay, sources, testing};

impl Game for Board {
    const ABOUT: &'static About = &About {
        name: "free",
        move_noun: "move",
        default_solver: "free-sweep",
        keys: &keys(sources::TARGET),
        columns: &["neighbors", "wrap", "target", "cells", "edges"],
        cell_columns: &["cells"],
        bound: None,
        fixed_colors: None,
        liftable_rule: Some("a fixed start"),
        rule_keeper: Some(FixedStart::DECLARATION.name),
        other_convention: None,
    };

    fn generator(size: Size, options: &Options) -> Result<Generator> {
        sources::generator(size, options)
    }

    fn read(input: &Input, options: &Options) -> Result<Reading> {
        sources::read(input, options)
    }

    fn solvers() -> Vec<Entry> {
        vec![Entry::solver::<FixedStart, Self>(0), Entry::solver::<FreeSweep, Self>(0)]
    }

    fn outline(&self) -> (Topology, usize, &[u8]) {
        (self.topology().clone(), self.colors(), self.cells())
    }

    fn fingerprint(&self, origin: &str) -> Fingerprint {
        Mosaic::fingerprint(self, "free", self.target().map_or(0, |target| usize::from(target) + 1)).and(origin)
    }

    fn to_request(&self) -> String {
        serde_json::to_string(&self.encoded(true)).expect("a board is plain data")
    }

    fn check(&self, solution: Option<&[Move]>) -> Result<()> {
        self.wasted(solution.context("it says unsolvable, but every board has a solution")?).map(drop)
    }

    fn wasted(&self, solution: &[Move]) -> Result<usize> {
        Ok(replay(self, solution)?)
    }

    fn is_solved(&self) -> bool {
        self.colors_to_remove() == 0
    }

    /// The moves that join regions, and those that give a whole piece a color that the board may end in.
    fn legal_moves(&self) -> Vec<Move> {
        let (regions, ends) = (Regions::new(self), self.target().map_or(self.colors_present(), |target| 1 << target));
        let graph = &regions.graph;
        let moves = |region| {
            let touching = graph.neighbors(region).iter().fold(0, |set, &other| set | 1 << graph.color(other as usize));
            let (cell, colors) = (regions.cell(region), if touching == 0 { ends } else { touching });
            ones(colors & !(1 << graph.color(region))).map(move |color| (cell, color as u8))
        };
        let mut moves = Vec::from_iter((0..graph.regions()).flat_map(moves));
        moves.sort_unstable();
        moves
    }

    fn after(&self, moves: &[Move]) -> Result<Self> {
        let mut table = Table::new(self);
        moves.iter().try_for_each(|&step| table.play(step).map(drop))?;
        Ok(Self::new(Mosaic::new(self.topology().clone(), self.colors(), table.cells())?, self.target())?)
    }

    fn spell(&self, (cell, color): Move, palette: &Palette, text: &mut String) {
        _ = write!(text, "{}:{}", place(self.topology(), cell), palette.name(color));
    }

    fn instruction(&self, (cell, color): Move, palette: &Palette) -> Option<String> {
        Some(format!("Tap {} with color {}", place_in_words(self.topology(), cell), palette.name(color)))
    }

    fn read_move(&self, text: &str, palette: &Palette) -> Option<Move> {
        let [step] = read_moves(self.topology(), text, palette).ok()?.try_into().ok()?;
        Some(step)
    }

    fn read_moves(&self, line: &str, palette: &Palette, _: &ColorNames) -> Result<Vec<Option<Move>>> {
        Ok(read_moves(self.topology(), line, palette)?.into_iter().map(Some).collect())
    }

    fn playback(&self, moves: &[Move]) -> Result<Playback> {
        let (grid, mut table) = (self.topology().grid().context("a graph cannot be drawn")?, Table::new(self));
        let frame = |(&step, number): (&Move, usize)| {
            table.play(step)?;
            let title = format!("{number}. tap {}", place(self.topology(), step.0));
            Ok(Frame { title, mark: step.0 as usize, cells: table.cells() })
        };
        let changes = Changes::frames(grid, moves.len(), moves.iter().zip(1..).map(frame))?;
        Ok(Playback { grid, cells: self.cells().into(), shades: &[], changes })
    }

    fn small_boards() -> Vec<(Self, Option<usize>)> {
        testing::small_boards().map(|board| (board.clone(), Some(testing::brute_force(&board)))).collect()
    }

    fn hard_board() -> Self {
        testing::board("01213/23031/11203")
    }
}
