//! The boards of one family: files, or sizes and a count, and the puzzle's own keys. Lists make every combination.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use floodlab_core::text::{counted, grouped};
use floodlab_game::{AnyGame, FilesRead, Input, Instance, Key, OptionError, Options, Scope, files_of};
use floodlab_generator::Size;
use floodlab_results::MAX_RUNS;

use super::tree::{Node, Table};
use crate::boards::Boards;

/// In all the boards together, as each cell takes room in `boards.csv`.
const MAX_TOTAL_CELLS: usize = 10_000_000_000;
const MAX_COMBINATIONS: usize = 100_000;

/// What the rest of the config says about the boards, and what the families so far have come to.
pub struct Source<'a> {
    pub game: &'a AnyGame,
    pub folder: &'a Path,
    pub seed: u64,
    pub runs_per_board: usize,
    pub listing: Listing,
}

#[derive(Default)]
pub struct Listing {
    /// The files that `files` and `best_known` stand for.
    pub paths: Vec<PathBuf>,
    /// What was read from the former.
    pub read: FilesRead,
    /// And from the latter.
    pub notes: Vec<String>,
    boards: usize,
    random_cells: usize,
}

/// One value for each of the puzzle's keys that the table has.
struct Combination<'a> {
    options: Options,
    nodes: Vec<Node<'a>>,
}

impl Combination<'_> {
    /// Gives a failure the line of the option at fault, or else that of `node`.
    fn blame<T>(&self, node: Node, result: Result<T>) -> Result<T> {
        let key = result.as_ref().err().and_then(|error| Some(error.downcast_ref::<OptionError>()?.key));
        self.nodes.iter().copied().find(|node| Some(node.key) == key).unwrap_or(node).blame(result)
    }
}

impl Source<'_> {
    pub fn boards(&mut self, node: Node) -> Result<Boards> {
        let all = self.game.about.keys;
        let keys = |scope: Option<Scope>| {
            all.iter().filter(move |key| scope.is_none_or(|scope| key.scope == scope)).map(|key| key.name)
        };
        let shared = ["name", "puzzle", "sizes", "count", "files", "best_known"];
        let table = node.table(&Vec::from_iter(shared.into_iter().chain(keys(None))))?;
        let boards = if let Some(files) = table.get("files") {
            table.refuse(["sizes"].into_iter().chain(keys(Some(Scope::Random))), "cannot be given with `files`")?;
            self.listed(files, &table)?
        } else {
            table.refuse(keys(Some(Scope::Files)), "is only for `files`")?;
            self.random(&table)?
        };
        self.listing.boards += boards.len();
        Ok(boards)
    }

    fn listed(&mut self, files: Node, table: &Table) -> Result<Boards> {
        let count = table.read("count", |node| Ok((node, node.integer(1..=MAX_RUNS as u64)? as usize)))?;
        let (mut boards, mut seen, combinations) = (Vec::new(), HashSet::new(), self.combinations(table)?);
        let mut wanted = vec![count.map_or(usize::MAX, |(_, count)| count); combinations.len()];
        for (file, path) in self.files(files)? {
            self.listing.paths.push(path.clone());
            if wanted.iter().all(|&left| left == 0) {
                continue;
            }
            let input = file.blame(Input::read(self.folder, &path))?;
            for (index, combination) in combinations.iter().enumerate() {
                let mut read = combination.blame(file, (self.game.read)(&input, &combination.options))?;
                check_new(&mut seen, &read.boards[0], file)?;
                self.listing.read.0.extend((index == 0).then(|| (input.label.clone(), read.description)));
                read.boards.truncate(wanted[index]);
                wanted[index] -= read.boards.len();
                boards.extend(read.boards);
                self.check_runs(file, boards.len())?;
            }
        }
        match count.filter(|_| wanted[0] > 0) {
            Some((node, count)) => {
                Err(node.error(format!("count: the files hold only {}", counted(count - wanted[0], "board"))))
            }
            None => Ok(Boards::Listed(boards)),
        }
    }

    /// Each file that the items of `list` stand for, with its item.
    fn files<'a>(&self, list: Node<'a>) -> Result<Vec<(Node<'a>, PathBuf)>> {
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        for (item, name) in list.distinct(Node::text)? {
            for path in item.blame(files_of(self.folder, name.as_ref()))? {
                let real = self.folder.join(&path).canonicalize();
                if !seen.insert(
                    item.blame(real.map_err(|cause| format!("files: cannot read {}: {cause}", path.display())))?,
                ) {
                    return Err(item.error(format!("files: this lists {} twice", path.display())));
                }
                files.push((item, path));
            }
        }
        Ok(files)
    }

    fn random(&mut self, table: &Table) -> Result<Boards> {
        let sizes = table.require("sizes")?.distinct(|size| size.convert(str::parse::<Size>))?;
        let count_node = table.require("count")?;
        let (count, combinations) = (count_node.integer(1..=MAX_RUNS as u64)? as usize, self.combinations(table)?);
        self.check_runs(count_node, sizes.len() * combinations.len() * count)?;
        let cells: usize = sizes.iter().map(|(_, size)| size.width * size.height).sum();
        let total = &mut self.listing.random_cells;
        *total = total.saturating_add(cells.saturating_mul(combinations.len() * count));
        if *total > MAX_TOTAL_CELLS {
            return Err(count_node.error("the boards are over the limit of 10 billion cells in all"));
        }
        let (mut generators, mut seen) = (Vec::new(), HashSet::new());
        for (node, size) in sizes {
            for combination in &combinations {
                let generator = combination.blame(node, (self.game.generator)(size, &combination.options))?;
                check_new(&mut seen, &generator(self.seed, 0), node)?;
                generators.push(generator);
            }
        }
        Ok(Boards::Random { seed: self.seed, count, generators })
    }

    fn combinations<'a>(&self, table: &Table<'a>) -> Result<Vec<Combination<'a>>> {
        let mut combinations = vec![Combination { options: Options::default(), nodes: Vec::new() }];
        for (key @ &Key { name, .. }, list) in
            self.game.about.keys.iter().filter_map(|key| Some((key, table.get(key.name)?)))
        {
            let items = if key.takes_list() { lists(list)? } else { list.distinct(Node::text)? };
            if combinations.len() * items.len() > MAX_COMBINATIONS {
                return Err(list.error(format!("this is over the limit of {} combinations", grouped(MAX_COMBINATIONS))));
            }
            let extend = |before: &Combination<'a>, (node, text): &(Node<'a>, String)| Combination {
                options: Options([&before.options.0[..], &[(name, text.clone())]].concat()),
                nodes: [&before.nodes[..], &[*node]].concat(),
            };
            combinations =
                combinations.iter().flat_map(|before| items.iter().map(|item| extend(before, item))).collect();
        }
        Ok(combinations)
    }

    fn check_runs(&self, node: Node, boards: usize) -> Result<()> {
        match (self.listing.boards + boards).saturating_mul(self.runs_per_board) {
            ..=MAX_RUNS => Ok(()),
            runs => Err(node.error(format!("{} runs are over the limit of {}", grouped(runs), grouped(MAX_RUNS)))),
        }
    }
}

/// The values of a key that takes a list, as typed on the command line. `[4, 2]` is one, and `[[4, 2], [3, 1]]` two.
fn lists(node: Node) -> Result<Vec<(Node, String)>> {
    let is_one = node.items()?.iter().all(|item| item.text().is_ok_and(|text| !text.contains(',')));
    let joined = |list: Node| list.items()?.into_iter().map(Node::text).collect::<Result<Vec<_>>>();
    let lists = if is_one { vec![node] } else { node.items()? };
    lists.into_iter().map(|list| Ok((list, joined(list)?.join(",")))).collect()
}

/// Two spellings of one value, such as `R` and `red`, show only in the boards that they make.
fn check_new(seen: &mut HashSet<String>, first: &Instance, node: Node) -> Result<()> {
    match seen.insert(first.id.clone()) && seen.insert(first.fingerprint().to_string()) {
        true => Ok(()),
        false => Err(node.error(format!("a list repeats a value, so the board {} comes twice", first.id))),
    }
}
