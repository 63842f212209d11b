//! Tricolor's boards in configs, files, requests and pictures.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Result, anyhow, ensure};
use floodlab_core::text::{counted, id_suffix};
use floodlab_core::{Fingerprint, Topology};
use floodlab_game::{
    About, Changes, Entry, FixedColors, Frame, Game, Generator, Input, Instance, Key, OptionError, Playback, Reading,
    Scope,
};
use floodlab_generator::{Palette, Size, random_cells};

use crate::replay::play;
use crate::{Board, Exact, LETTERS, Layout, Move, Options, TwoHalves, replay, testing};

const SHADES: &[u32] = &[0xD7301F, 0xF4F4F4, 0x2166AC];

const KEYS: &[Key] = &[
    Key { name: "colors", value: "3", help: "Always 3", scope: Scope::Random },
    Key {
        name: "goal",
        value: "GOAL",
        help: "The board to reach, or R, W or B for all squares [default: R]",
        scope: Scope::Rule,
    },
    Key {
        name: "neighbors",
        value: "4|8",
        help: "8 if squares touch by their corners too [default: 8]",
        scope: Scope::Rule,
    },
    Key {
        name: "clicks",
        value: "CLICKS",
        help: "unrestricted, restricted or hybrid [default: unrestricted]",
        scope: Scope::Rule,
    },
    Key { name: "allow_repeats", value: "", help: "Allow a square to be clicked twice in a row", scope: Scope::Rule },
];

/// The goal and the rules.
fn rules(given: &floodlab_game::Options) -> Result<(Layout, Options)> {
    let default = Options::default();
    let options = Options {
        neighbors: given.get("neighbors")?.unwrap_or(default.neighbors),
        clicks: given.get("clicks")?.unwrap_or(default.clicks),
        allow_repeats: given.get("allow_repeats")?.unwrap_or(default.allow_repeats),
    };
    options.check().map_err(|cause| OptionError::new("neighbors", cause))?;
    // A plain goal is the same whether it is one letter or many.
    Ok((given.get("goal")?.as_ref().map_or("R".into(), Layout::goal_name).parse()?, options))
}

impl Layout {
    /// The starts in a file.
    pub fn read_file(input: &Input) -> Result<Vec<Self>> {
        Self::read_all(&encoding_rs::UTF_8.decode(&input.bytes).0).map_err(|cause| anyhow!("{}, {cause}", input.label))
    }

    /// Such as "2 boards, 4x4".
    pub fn describe(starts: &[Self]) -> String {
        let sizes = BTreeSet::from_iter(starts.iter().map(|start| format!("{}x{}", start.width(), start.height())));
        format!("{}, {}", counted(starts.len(), "board"), Vec::from_iter(sizes).join(", "))
    }
}

impl Board {
    /// This board with an id.
    pub fn into_instance(self, origin: String) -> Instance {
        Instance::new(origin, self.variant(), self, Palette::new(LETTERS.into_iter()))
    }
}

impl Game for Board {
    const ABOUT: &'static About = &About {
        name: "tricolor",
        move_noun: "click",
        default_solver: "exact",
        keys: KEYS,
        columns: &["neighbors", "goal", "clicks", "allow_repeats", "cells"],
        cell_columns: &["goal", "cells"],
        bound: None,
        fixed_colors: Some(FixedColors { names: &LETTERS, shades: SHADES }),
        liftable_rule: Some("the rule on repeats"),
        rule_keeper: None,
        other_convention: None,
    };

    fn generator(size @ Size { width, height }: Size, given: &floodlab_game::Options) -> Result<Generator> {
        given.count("colors", 3..=3)?;
        let (goal, options) = rules(given)?;
        let goal = goal.as_goal(width, height)?;
        Ok(Box::new(move |seed, index| {
            let start = Layout::new(width, height, random_cells(seed, width, height, 3, index));
            let board = start.and_then(|start| Self::new(&start, &goal, options)).expect("the size was checked");
            board.into_instance(format!("{size}-s{seed}-{index}"))
        }))
    }

    fn read(input: &Input, given: &floodlab_game::Options) -> Result<Reading> {
        let ((goal, options), starts) = (rules(given)?, Layout::read_file(input)?);
        let description = Layout::describe(&starts);
        let instance = |(start, number)| Ok(Self::new(start, &goal, options)?.into_instance(input.id(number)));
        Ok(Reading { boards: starts.iter().zip(1..).map(instance).collect::<Result<_>>()?, description })
    }

    fn solvers() -> Vec<Entry> {
        vec![Entry::solver::<TwoHalves, Self>(0), Entry::solver::<Exact, Self>(0)]
    }

    fn outline(&self) -> (Topology, usize, &[u8]) {
        (self.grid().into(), LETTERS.len(), self.start().cells())
    }

    fn fingerprint(&self, origin: &str) -> Fingerprint {
        let last_click = self.last_click().map_or(0, |square| usize::from(square) + 1);
        let (shape, variant) =
            ([self.start().width(), self.options().neighbors as usize, 3, last_click], self.variant());
        let content = Fingerprint::of("tricolor").and(&variant).and(self.start().cells()).and_numbers(shape);
        content.and(origin.to_owned() + &id_suffix(&variant))
    }

    fn relaxes(&self, origin: &str) -> Option<String> {
        let strict = Self::new(self.start(), self.goal(), Options { allow_repeats: false, ..self.options() }).ok()?;
        self.options().allow_repeats.then(|| origin.to_owned() + &id_suffix(&strict.variant()))
    }

    fn check(&self, solution: Option<&[Move]>) -> Result<()> {
        solution.map(|clicks| replay(self, clicks)).transpose()?;
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.start() == self.goal()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let cells = self.start().cells();
        (0..cells.len() as Move)
            .filter(|&square| self.last_click() != Some(square) && play(self, cells, square.into()).is_some())
            .collect()
    }

    fn after(&self, clicks: &[Move]) -> Result<Self> {
        clicks.iter().try_fold(self.clone(), |board, &click| {
            let (square, start) = (usize::from(click), board.start());
            ensure!(board.last_click() != Some(click), "square {} may not be clicked twice in a row", square + 1);
            let cells = play(self, start.cells(), square)
                .with_context(|| format!("square {} may not be clicked", square + 1))?;
            let next = Self::new(&Layout::new(start.width(), start.height(), cells)?, self.goal(), self.options())?;
            Ok(next.reached_by(Some(click)))
        })
    }

    fn spell(&self, square: Move, _: &Palette, text: &mut String) {
        _ = write!(text, "{}", square + 1);
    }

    fn read_move(&self, text: &str, _: &Palette) -> Option<Move> {
        text.parse::<Move>().ok()?.checked_sub(1)
    }

    fn playback(&self, clicks: &[Move]) -> Result<Playback> {
        let frame =
            |(&square, cells): (&Move, _)| Frame { title: format!("click {}", square + 1), mark: square.into(), cells };
        let changes =
            Changes::Frames(clicks.iter().zip(replay(self, clicks)?.into_iter().skip(1)).map(frame).collect());
        Ok(Playback { grid: self.grid(), cells: self.start().cells().into(), shades: SHADES, changes })
    }

    fn small_boards() -> Vec<(Self, Option<usize>)> {
        testing::small_boards().map(|board| (board.clone(), testing::brute_force(&board))).collect()
    }

    fn hard_board() -> Self {
        let [start, goal] = [1, 2].map(|seed| testing::scrambled_layout(4, 3, seed));
        Self::new(&start, &goal, Options::default()).expect("the sizes agree")
    }
}
