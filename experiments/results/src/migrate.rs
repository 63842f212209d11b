//! Brings what an earlier release wrote up to date, as it is read.
//!
//! Format 1 kept some structure only inside names. It had two puzzles, which is why they are named here.

use floodlab_core::text::id_suffix;

use anyhow::{Result, bail};

use crate::{BOARDS, BoardRow, Manifest, PuzzleDetails};

/// Fills in a manifest that lists no puzzles, given that of its first board.
pub fn manifest(manifest: &mut Manifest, puzzle: &str) -> Result<()> {
    for (spec, details) in manifest.solvers.iter().zip(&mut manifest.solver_details) {
        let (name, pairs) = spec.split_once(':').filter(|_| details.command.is_empty()).unwrap_or((spec, ""));
        let pairs = pairs.split(',').filter_map(|pair| pair.split_once('='));
        (details.name, details.parameters) =
            (name.into(), pairs.map(|(key, value)| (key.into(), value.into())).collect());
    }
    let (name, move_noun, rule) = match puzzle {
        "tricolor" => ("tricolor", "click", Some("the rule on repeats".into())),
        "flood" => ("flood", "move", None),
        _ => bail!("{BOARDS} has the puzzle `{puzzle}`, which its format does not know"),
    };
    let has_fixed_colors = rule.is_some();
    manifest.puzzles = vec![PuzzleDetails {
        name: name.into(),
        move_noun: move_noun.into(),
        has_fixed_colors,
        liftable_rule: rule,
        rule_keeper: None,
    }];
    Ok(())
}

/// Fills in a board that has no origin, given the text of each of its columns.
pub fn board<'a>(row: &mut BoardRow, column: impl Fn(&str) -> Option<&'a str>) {
    if !row.origin.is_empty() {
        return;
    }
    row.origin = row.board.trim_suffix(&id_suffix(&row.variant)).into();
    if row.puzzle == "tricolor" {
        row.relaxes = row.board.strip_suffix("-repeats").map(String::from);
        return;
    }
    // Flood-It's start and neighbors were no part of its variant.
    let (width, height) = (row.width.max(1), row.height.max(1));
    let start = column("start").and_then(|cell| cell.parse::<usize>().ok()).filter(|&cell| cell > 0).map(|cell| {
        let places = [(height / 2, width / 2), (0, width - 1), (height - 1, 0), (height - 1, width - 1)];
        match places.iter().position(|&place| place == (cell / width, cell % width)) {
            Some(index) => format!("start {}", ["center", "top-right", "bottom-left", "bottom-right"][index]),
            None => format!("start {},{}", cell / width, cell % width),
        }
    });
    let neighbors = (column("neighbors") == Some("8")).then(|| "8 neighbors".into());
    row.variant = Vec::from_iter(start.into_iter().chain(neighbors)).join(", ");
    row.board += &id_suffix(&row.variant);
}
