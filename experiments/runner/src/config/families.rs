//! The `[[boards]]` tables, each of which is a family.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::Result;
use floodlab_game::{AnyGame, Catalog, Input};

use super::boards::Source;
use super::known;
use super::tree::Node;
use crate::boards::{Families, Family};

const MAX_FAMILIES: usize = 1000;

/// The puzzle, which all families share as they share the solvers.
pub fn game(node: Node, catalog: &'static Catalog) -> Result<&'static AnyGame> {
    let mut first = None;
    for item in node.items()? {
        let named = item.open_table()?.get("puzzle");
        let game = named.map_or(Ok(catalog.default_game()), |puzzle| puzzle.blame(catalog.game(&puzzle.text()?)))?;
        let (ours, theirs) = (game.about.name, first.get_or_insert(game).about.name);
        if ours != theirs {
            return Err(named
                .unwrap_or(item)
                .error(format!("this is {ours}, but the first family's puzzle is {theirs}")));
        }
    }
    Ok(first.unwrap_or(catalog.default_game()))
}

pub fn read(node: Node, source: &mut Source) -> Result<Families> {
    let (items, mut families, mut boards_by_id) = (node.items()?, Vec::<Family>::new(), HashMap::new());
    if let Some(extra) = items.get(MAX_FAMILIES) {
        return Err(extra.error(format!("this is over the limit of {MAX_FAMILIES} families")));
    }
    for &item in &items {
        let (boards, table) = (source.boards(item)?, item.open_table()?);
        let name = table.read("name", Node::caption)?.unwrap_or_default();
        if items.len() > 1 {
            let node = table.get("name").ok_or_else(|| item.error("each of several families needs a `name`"))?;
            if families.iter().any(|family| family.name == name) {
                return Err(node.error(format!("an earlier family is named `{name}` too")));
            }
            for board in boards.samples() {
                let ours = board.fingerprint();
                let (theirs, family) = *boards_by_id.entry(board.id.clone()).or_insert((ours, families.len()));
                if theirs != ours {
                    let (id, family) = (&board.id, &families[family].name);
                    return Err(item.error(format!("the family `{family}` reads {id} as another board: copy the file")));
                }
            }
        }
        let mut known = BTreeMap::new();
        if let Some(file) = table.get("best_known") {
            let note;
            (known, note) = file.convert(|path| known::read(&Input::read(source.folder, Path::new(path))?, &boards))?;
            source.listing.notes.push(note);
            source.listing.paths.push(file.text()?.into());
        }
        families.push(Family { name, boards, known });
    }
    Ok(Families(families))
}
