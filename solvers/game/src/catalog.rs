//! Puzzles and solvers, chosen by name.

use std::sync::Arc;

use anyhow::{Context, Result};
use floodlab_core::Settings;
use floodlab_generator::Size;
use serde::de::IgnoredAny;

use crate::{About, AnyBoard, BuiltIn, Entry, Game, Generator, Input, Options, Reading};

type Shared = Arc<dyn AnyBoard>;

/// A [`Game`] with its types erased, and its solvers.
#[allow(missing_docs, reason = "`Game` describes them")]
pub struct AnyGame {
    pub about: &'static About,
    pub generator: fn(Size, &Options) -> Result<Generator>,
    pub read: fn(&Input, &Options) -> Result<Reading>,
    /// Ignores the keys that it does not know.
    pub from_json: fn(&str) -> Result<Shared>,
    pub small_boards: fn() -> Vec<(Shared, Option<usize>)>,
    pub hard_board: fn() -> Shared,
    pub solvers: Vec<Entry>,
}

impl AnyGame {
    /// The puzzle `G`, whose crate has this hash, with some `searches` and then its own solvers.
    pub fn of<G: Game>(source_hash: u64, searches: impl IntoIterator<Item = Entry>) -> Self {
        let with_puzzle = |entry: Entry| Entry { source_hash: entry.source_hash.wrapping_add(source_hash), ..entry };
        Self {
            about: G::ABOUT,
            generator: G::generator,
            read: G::read,
            from_json: |json| Ok(Arc::new(serde_json::from_str::<G>(json)?)),
            small_boards: || G::small_boards().into_iter().map(|(board, best)| (Arc::new(board) as _, best)).collect(),
            hard_board: || Arc::new(G::hard_board()),
            solvers: searches.into_iter().chain(G::solvers()).map(with_puzzle).collect(),
        }
    }

    /// The board with these names and texts of columns in `boards.csv`.
    pub fn restore<'a, 'b>(&self, columns: impl Iterator<Item = (&'a str, &'b str)>) -> Result<Shared> {
        let is_ours = |name| self.about.columns.contains(&name) || ["width", "height", "colors"].contains(&name);
        let pair = |(name, text): (&str, &str)| match serde_json::from_str::<IgnoredAny>(text) {
            _ if self.about.cell_columns.contains(&name) => format!("{name:?}:[{}]", text.replace(' ', ",")),
            Ok(_) => format!("{name:?}:{text}"),
            Err(_) => format!("{name:?}:{}", serde_json::Value::from(text)),
        };
        let pairs = Vec::from_iter(columns.filter(|&(name, text)| is_ours(name) && !text.is_empty()).map(pair));
        (self.from_json)(&format!("{{{}}}", pairs.join(",")))
    }
}

/// Every puzzle, with its solvers. The first is the default.
pub struct Catalog(pub Vec<AnyGame>);

impl Catalog {
    /// These puzzles, each with those of `solvers` that are for it added.
    pub fn new(games: impl Into<Vec<AnyGame>>, solvers: &[Entry]) -> Self {
        let mut games = games.into();
        for game in &mut games {
            game.solvers.extend(solvers.iter().filter(|entry| entry.puzzle == game.about.name).cloned());
        }
        Self(games)
    }

    /// The puzzle of a config or a command that names none.
    pub fn default_game(&self) -> &AnyGame {
        &self.0[0]
    }

    /// The puzzle called `name`, in any letter case.
    pub fn game(&self, name: &str) -> Result<&AnyGame> {
        let found = self.0.iter().find(|game| game.about.name.eq_ignore_ascii_case(name));
        found.with_context(|| unknown("puzzle", name, &distinct(self.0.iter().map(|game| game.about.name))))
    }

    /// Every solver, once for each of its puzzles.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().flat_map(|game| &game.solvers)
    }

    /// Every solver's name, once.
    pub fn solver_names(&self) -> Vec<&'static str> {
        distinct(self.entries().map(|entry| entry.declaration.name))
    }

    /// Every puzzle's own columns of `boards.csv`, each once.
    pub fn columns(&self) -> Vec<&'static str> {
        distinct(self.0.iter().flat_map(|game| game.about.columns).copied())
    }

    /// Reads `NAME` or `NAME:key=value,...` as a solver of `puzzle`.
    pub fn settings(&self, spec: &str, puzzle: &str) -> Result<(&Entry, Settings)> {
        let (name, pairs) = spec.split_once(':').unwrap_or((spec, ""));
        let named = || self.entries().filter(|entry| entry.declaration.name.eq_ignore_ascii_case(name.trim()));
        let entry = named().find(|entry| entry.puzzle == puzzle).with_context(|| match named().next() {
            Some(_) => format!("{name} does not solve {puzzle} boards (see `floodlab solvers`)"),
            None => unknown("solver", name.trim(), &self.solver_names()),
        })?;
        let mut settings = entry.defaults.clone();
        for pair in pairs.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (key, value) = pair.split_once('=').with_context(|| format!("expected key=value, not `{pair}`"))?;
            settings.set(key.trim(), value.trim())?;
        }
        Ok((entry, settings))
    }

    /// Builds the solver for a spec such as `greedy:depth=2`.
    pub fn build(&self, spec: &str, puzzle: &str) -> Result<BuiltIn> {
        self.settings(spec, puzzle).map(|(entry, settings)| (entry.build)(&settings))
    }
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}

/// The message for a `word` that is none of the `known` ones, with the likeliest of them.
pub fn unknown(kind: &str, word: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), name);
    let closest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.75);
    let hint = closest.map_or_default(|name| format!(": did you mean `{name}`?"));
    format!("unknown {kind} `{word}`{hint} (the choices are {})", known.join(", "))
}
