//! Whether the optima that a file states agree with what was found.

use std::collections::BTreeMap;

use floodlab_core::text::{counted, grouped};
use floodlab_game::Instance;

/// How many disagreements are spelled out.
const EXAMPLES: usize = 10;

/// What is known so far of each board that came with an optimum.
#[derive(Default)]
pub struct Agreement(BTreeMap<String, Evidence>);

struct Evidence {
    stated: usize,
    shortest: usize,
    lower_bound: usize,
}

impl Agreement {
    /// Takes note of a replayed solution's length, and of a proved bound.
    pub fn add(&mut self, board: &Instance, length: Option<usize>, lower_bound: usize) {
        if let Some(stated) = board.stated_optimum {
            let known =
                self.0.entry(board.id.clone()).or_insert(Evidence { stated, shortest: usize::MAX, lower_bound });
            known.shortest = known.shortest.min(length.unwrap_or(usize::MAX));
            known.lower_bound = known.lower_bound.max(lower_bound);
        }
    }

    /// What to tell the user: nothing if no optimum was stated.
    pub fn lines(&self) -> Vec<String> {
        let objection = |(board, &Evidence { stated, shortest, lower_bound }): (&String, &Evidence)| {
            let too_high = (shortest < stated).then(|| format!("there is a solution of {shortest}"));
            let fact = too_high
                .or_else(|| (lower_bound > stated).then(|| format!("no solution is shorter than {lower_bound}")));
            fact.map(|fact| format!("{board}: the file states an optimum of {stated}, but {fact}"))
        };
        let mut lines: Vec<_> = self.0.iter().filter_map(objection).collect();
        let agreed =
            self.0.values().filter(|known| known.shortest == known.stated && known.lower_bound == known.stated).count();
        let counts = [
            (agreed, "we agree on"),
            (lines.len(), "we disagree on"),
            (self.0.len() - agreed - lines.len(), "nothing here settles"),
        ];
        let counts: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, verdict)| format!("{verdict} {}", grouped(*count)))
            .collect();
        lines.truncate(EXAMPLES);
        lines
            .extend((!self.0.is_empty()).then(|| {
                format!("An optimum is stated for {}: {}", counted(self.0.len(), "board"), counts.join("; "))
            }));
        lines
    }
}
