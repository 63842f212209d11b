//! The sentences that open a report: who won, by how much and how surely.

use std::collections::BTreeSet;

use floodlab_core::text::{counted, grouped, one_line};

use crate::comparison::{Comparison, Pair};
use crate::dataset::Dataset;
use crate::findings::Findings;
use crate::frame::Group;
use crate::significance::LEVEL;
use crate::units::{moves, p_clause, seconds, significant};

/// With more families than this, only the pooled comparison gets a paragraph.
const MOST_FAMILIES: usize = 4;
/// A longer list is cut short.
const MOST_NAMES: usize = 4;

pub fn paragraphs(findings: &Findings) -> Vec<String> {
    let (data, families) = (findings.data, findings.families());
    let paragraph = |family| sentences(data, family).join(" ");
    let mut paragraphs = match families {
        [family] => vec![paragraph(family)],
        _ if families.len() <= MOST_FAMILIES => {
            families.iter().map(|family| format!("Family {}: {}", family.name, paragraph(family))).collect()
        }
        _ => vec![format!(
            "All {} families pooled: {}",
            families.len(),
            paragraph(&findings.comparisons[families.len()])
        )],
    };
    if !findings.records.is_empty() {
        let solvers = BTreeSet::from_iter(findings.records.iter().map(|record| record.solver));
        let solvers = list(solvers.into_iter().map(|solver| data.solvers[solver].clone()));
        let shortest = Vec::from_iter(findings.records.chunk_by(|a, b| a.board == b.board).map(|board| &board[0]));
        let boards =
            shortest.iter().map(|it| format!("{} ({} against {})", data.boards[it.board].id, it.length, it.best_known));
        paragraphs.push(format!("The best known length is beaten on {}, by {solvers}.", list(boards)));
    }
    paragraphs.iter().map(|paragraph| one_line(paragraph)).collect()
}

fn list(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(MOST_NAMES);
    let mut names = Vec::from_iter(names.take(MOST_NAMES).chain((more > 0).then(|| format!("{} more", grouped(more)))));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// The winner has the best mean rank, which allows for boards that a solver left unsolved.
fn sentences(data: &Dataset, family: &Comparison) -> Vec<String> {
    let runs = |solver| family.by_solver.iter().find(|runs| runs.key("solver") == solver).expect("it is ranked");
    let Some(ranking) = &family.ranking else {
        return match &family.by_solver[..] {
            all if all.iter().all(|runs| runs.count("solved") == 0) => vec!["No solver found a solution.".into()],
            [only] => vec![needed(data, only)],
            _ => vec!["The solvers cannot be ranked: they have no solved board in common.".into()],
        };
    };
    let name = |solver: usize| data.solvers[solver].clone();
    let (first, best_rank) = ranking.mean_ranks[0];
    let pair = |a, b| family.pairs.iter().find(|it| [(a, b), (b, a)].contains(&(it.solver, it.against)));
    let (leaders, others): (Vec<&(usize, f64)>, Vec<_>) = ranking.mean_ranks.iter().partition(|it| it.1 == best_rank);
    let is_like_first = |solver| {
        let solved = [solver, first].map(|solver| runs(solver).solved().part);
        pair(solver, first).is_none_or(|pair| solved == [pair.score()[1]; 2])
    };
    if !leaders.iter().all(|&&(solver, _)| is_like_first(solver)) {
        let names = list(leaders.iter().map(|&&(solver, _)| name(solver)));
        let results = leaders.iter().take(MOST_NAMES).map(|&&(solver, _)| needed(data, runs(solver)));
        let opening = format!("{names} share the best mean rank on length, with different results.");
        return [opening].into_iter().chain(results).chain(soonest(data, family)).collect();
    }
    let limit = data.manifest.limits.time_seconds;
    let mut leaders =
        Vec::from_iter(leaders.into_iter().map(|&(it, _)| (it, runs(it).par2_seconds(limit).unwrap_or(0.0))));
    leaders.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (winner, time) = leaders[0];

    let (names, achieved) = (list(leaders.iter().map(|&(solver, _)| name(solver))), achievement(runs(winner)));
    let mut sentences = vec![match leaders.len() {
        1 => format!("{names} ranks first on length, with {achieved}."),
        _ => format!("{names} tie for the shortest solutions, with {achieved}."),
    }];
    if let Some(&(second, _)) = leaders.get(1).filter(|(_, slower)| time < *slower) {
        let logs =
            pair(second, winner).map(|pair| (pair.log_time_ratio, if pair.solver == second { 1.0 } else { -1.0 }));
        let lead = logs.and_then(|(logs, sign)| {
            let interval = logs.confidence.filter(|it| sign * it.low > 0.0 && sign * it.high > 0.0);
            Some((significant((sign * interval.and(logs.mean)?).exp(), 2), logs.size))
        });
        sentences.extend(match lead {
            Some((ratio, boards)) => Some(format!(
                "Of these, {} is the fastest: {} takes {ratio} times as long on the {} that both finished.",
                name(winner),
                name(second),
                counted(boards, "board")
            )),
            None => runs(winner).share("finished").is_all().then(|| {
                format!("Of these, {} has the least mean time, {}, but no clear lead.", name(winner), seconds(time))
            }),
        });
    }
    if let Some(&&(next, _)) = others.first() {
        // The leaders have the same lengths, and only the first is sure to be in a pair with every solver.
        let margin = pair(next, winner).or(pair(next, first)).and_then(|pair| margin(pair, next));
        let solved = runs(next).solved();
        let unsolved =
            (!solved.is_all()).then(|| format!("It left {} unsolved.", counted(solved.whole - solved.part, "board")));
        sentences.push(format!("Next is {}{}.", name(next), margin.unwrap_or_default()));
        sentences.extend(unsolved);
    }
    sentences.extend(soonest(data, family));
    sentences
}

fn soonest(data: &Dataset, family: &Comparison) -> Option<String> {
    let integrals =
        family.by_solver.iter().filter_map(|runs| Some((runs.mean("primal_integral")?, runs.key("solver"))));
    let (integral, solver) = integrals.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| data.progress.is_anytime)?;
    Some(format!("Over time, {} has the least gap (primal integral {}).", data.solvers[solver], seconds(integral)))
}

fn needed(data: &Dataset, runs: &Group) -> String {
    format!("{} needed {}.", data.solvers[runs.key("solver")], achievement(runs))
}

fn achievement(runs: &Group) -> String {
    let (solved, mean) = (runs.solved(), moves(runs.mean("length").unwrap_or(0.0)));
    let boards = match solved.is_all() {
        true => format!("over {}", counted(solved.whole, "board")),
        false => format!("({} of {} solved)", grouped(solved.part), counted(solved.whole, "board")),
    };
    let is_optimal = runs.gap("moves").is_some_and(|gap| gap.high == 0.0);
    format!("a mean of {mean} moves {boards}{}", if is_optimal { ", all optimal" } else { "" })
}

/// How the solver that came `next` did in its `pair` with the winner, if they solved a board in common.
fn margin(pair: &Pair, next: usize) -> Option<String> {
    let (mut extra, [mut wins, ties, mut losses], p) = (pair.extra_moves.mean?, pair.score(), pair.p_holm?);
    if pair.solver != next {
        (extra, wins, losses) = (-extra, losses, wins);
    }
    if wins + losses == 0 {
        return Some(format!(", with the same lengths on the {} that both solved", counted(ties, "board")));
    }
    let (amount, direction) = (moves(extra.abs()), if extra < 0.0 { "fewer" } else { "more" });
    let (losses, ties, wins) = (counted(losses, "board"), grouped(ties), grouped(wins));
    let certainty = if p < LEVEL { "is unlikely to be" } else { "may be" };
    let p = p_clause(p);
    Some(format!(
        ", with {amount} {direction} moves on average: it is longer on {losses}, equal on {ties} and shorter on {wins}. \
        That difference {certainty} chance ({p})"
    ))
}
