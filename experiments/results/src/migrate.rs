//! Brings what an earlier release wrote up to date, as it is read.
//!
//! Format 1 kept some structure only inside names. It had two puzzles, which is why they are named here.

use crate::{BoardRow, Manifest, PuzzleDetails};

/// Fills in a manifest that lists no puzzles, given that of its first board.
pub fn manifest(manifest: &mut Manifest, puzzle: &str) {
    for (spec, details) in manifest.solvers.iter().zip(&mut manifest.solver_details) {
        let (name, pairs) = spec.split_once(':').filter(|_| details.command.is_empty()).unwrap_or((spec, ""));
        let pairs = pairs.split(',').filter_map(|pair| pair.split_once('='));
        (details.name, details.parameters) =
            (name.into(), pairs.map(|(key, value)| (key.into(), value.into())).collect());
    }
    let (name, move_noun, rule) = match puzzle {
        "tricolor" => ("tricolor", "click", Some("the rule on repeats".into())),
        _ => ("flood", "move", None),
    };
    let has_fixed_colors = rule.is_some();
    manifest.puzzles =
        vec![PuzzleDetails { name: name.into(), move_noun: move_noun.into(), has_fixed_colors, liftable_rule: rule }];
}

pub fn board(row: &mut BoardRow) {
    if row.origin.is_empty() {
        let suffix = format!("-{}", row.variant.replace(',', "").replace(' ', "-"));
        row.origin = row.board.strip_suffix(&suffix).unwrap_or(&row.board).into();
        row.relaxes = row.board.strip_suffix("-repeats").map(String::from);
    }
}
