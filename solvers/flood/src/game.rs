//! Flood-It's boards in configs, files, requests and pictures.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use floodlab_core::{Budget, Fingerprint, Outcome, Search, Topology};
use floodlab_game::{About, Changes, Game, Generator, Input, Options, Playback, Reading};
use floodlab_generator::{ColorNames, Palette, Size};

use crate::rules::{START, keys};
use crate::{Board, Bound, Mosaic, Move, WALL, files, is_solvable, random, replay, search, testing};

impl Game for Board {
    const ABOUT: &'static About = &About {
        name: "flood",
        move_noun: "move",
        default_solver: "sweep",
        keys: &keys(START),
        columns: &["neighbors", "wrap", "start", "cells", "edges"],
        cell_columns: &["cells"],
        bound: Some(Bound::PARAMETER),
        fixed_colors: None,
        liftable_rule: None,
        rule_keeper: None,
        other_convention: Some(("start", "center")),
    };

    fn generator(size: Size, options: &Options) -> Result<Generator> {
        random::generator(size, options)
    }

    fn read(input: &Input, options: &Options) -> Result<Reading> {
        files::read(input, options)
    }

    fn search_with(&self, bound: &str, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
        search(self, Bound::named(bound), algorithm, budget)
    }

    fn outline(&self) -> (Topology, usize, &[u8]) {
        (self.topology().clone(), self.colors(), self.cells())
    }

    fn fingerprint(&self, origin: &str) -> Fingerprint {
        Mosaic::fingerprint(self, "flood", self.start()).and(origin)
    }

    fn to_request(&self) -> String {
        serde_json::to_string(&self.encoded(true)).expect("a board is plain data")
    }

    fn check(&self, solution: Option<&[Move]>) -> Result<()> {
        match solution {
            Some(moves) => drop(replay(self, moves)?),
            None => ensure!(!is_solvable(self), "it says unsolvable, but the flood can reach every cell"),
        }
        Ok(())
    }

    fn wasted(&self, solution: &[Move]) -> Result<usize> {
        let useful: HashSet<u32> = replay(self, solution)?.into_iter().filter(|&number| number > 0).collect();
        Ok(solution.len() - useful.len())
    }

    fn is_solved(&self) -> bool {
        self.cells().iter().all(|&color| color == WALL || color == self.cells()[self.start()]) && is_solvable(self)
    }

    fn is_hopeless(&self) -> bool {
        !is_solvable(self)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.touching_colors()
    }

    fn after(&self, moves: &[Move]) -> Result<Self> {
        let stray = moves.iter().find(|&&color| usize::from(color) >= self.colors());
        ensure!(stray.is_none(), "the board has only {} colors, counted from 0", self.colors());
        Ok(self.played(moves)?)
    }

    fn spell(&self, color: Move, palette: &Palette, text: &mut String) {
        text.push_str(palette.name(color));
    }

    fn read_move(&self, text: &str, palette: &Palette) -> Option<Move> {
        palette.color(text)
    }

    fn read_moves(&self, line: &str, palette: &Palette, names: &ColorNames) -> Result<Vec<Option<Move>>> {
        Ok(names.colors(line, palette)?)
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
