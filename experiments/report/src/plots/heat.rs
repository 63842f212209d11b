//! Size by colors, in a panel for each solver.

use std::collections::BTreeMap;

use super::factor::Factor;
use super::measure::{Measure, skipped_note};
use crate::chart::{Axis, Chart, Estimate, Figure, Panel, Scale, Tile, Traits};
use crate::dataset::Class;
use crate::findings::Findings;
use crate::statistics::Share;
use crate::summary::Summary;
use crate::table::Table;
use crate::units::{percent, seconds, significant};

const MOST_ACROSS: usize = 4;

/// What one set of heat maps shows.
struct Heat<'a> {
    name: &'static str,
    traits: Traits,
    title: &'static str,
    caption: &'static str,
    axis: &'a Axis,
    estimate: &'a dyn Fn(&Summary) -> Estimate,
    label: fn(f64) -> String,
    skipped: &'a [usize],
    obstacle: Option<&'static str>,
}

pub fn maps(findings: &Findings, gap: &Measure, runtime: &Measure) -> [Figure; 3] {
    let share = Axis { label: "Boards solved (%)".into(), column: "solved_percent", scale: Scale::Linear, ..gap.axis };
    [
        Heat {
            name: "gap",
            traits: gap.traits,
            title: "Optimality gap",
            caption: "The mean gap of each solver, on one scale of color.",
            axis: &gap.axis,
            estimate: &gap.estimate,
            label: percent,
            skipped: &gap.skipped,
            obstacle: gap.obstacle,
        },
        Heat {
            name: "runtime",
            traits: runtime.traits,
            title: "Runtime",
            caption: "The median time of each solver, on one log scale of color.",
            axis: &runtime.axis,
            estimate: &runtime.estimate,
            label: |time| seconds(significant(time, 2).parse().unwrap_or(time)),
            skipped: &[],
            obstacle: None,
        },
        Heat {
            name: "solved",
            traits: Traits::default(),
            title: "Share solved",
            caption: "The share of boards with a valid solution, proved or not, out of those not proved unsolvable.",
            axis: &share,
            estimate: &|row| {
                let solved = row.runs.solved();
                let counted = Share { part: solved.whole, ..solved };
                Estimate { value: solved.fraction().map(|share| 100.0 * share), at_most: None, spread: None, counted }
            },
            // Only all of the boards are 100%.
            label: |share| {
                if share.fract() == 0.0 { share.to_string() } else { ((10.0 * share).floor() / 10.0).to_string() }
            },
            skipped: &[],
            obstacle: None,
        },
    ]
    .map(|heat| heat.figure(findings))
}

impl Heat<'_> {
    fn figure(&self, findings: &Findings) -> Figure {
        let (data, rows) = (findings.data, &findings.by_class);
        let sizes = Factor::Size.levels(rows.iter().map(|row| row.class)).categorical();
        let group = |class| Factor::Colors.group(class);
        let groups: BTreeMap<_, &Class> = rows.iter().map(|row| (group(row.class), row.class)).collect();
        let drawn = rows.iter().filter(|row| !self.skipped.contains(&row.solver));
        let cells: Vec<_> = drawn.map(|row| (row.class, row.solver, (self.estimate)(row))).collect();
        let shade = self.axis.shader(cells.iter().filter_map(|(.., estimate)| estimate.value));

        let has_names = data.families.len() > 1 || groups.values().any(|class| !class.variant.is_empty());
        let other = match has_names {
            true => Axis::new(
                "",
                "variant",
                Scale::Categories(groups.values().map(|class| Factor::Colors.group_name(class)).collect()),
            ),
            false => Factor::Colors.levels(groups.values().copied()).categorical().axis(),
        };
        // A column of a paper has room for many rows, but for few tiles in each.
        let has_sizes_down = !has_names && sizes.len() > groups.len().max(MOST_ACROSS);
        let mut panels: BTreeMap<usize, Panel> = BTreeMap::new();
        for &(class, solver, estimate) in &cells {
            let at = (sizes.place(class), groups.range(..group(class)).count() as f64);
            let at = if has_sizes_down { (at.1, at.0) } else { at };
            let panel = panels
                .entry(solver)
                .or_insert_with(|| Panel { title: data.solvers[solver].clone(), ..Panel::default() });
            panel.tiles.push(Tile { at, shade: estimate.marker().and_then(&shade), label: self.label(estimate) });
        }
        let (x, y) = if has_sizes_down { (other, sizes.axis()) } else { (sizes.axis(), other) };
        let mut labels = panels.values().flat_map(|panel| &panel.tiles).map(|tile| &tile.label);
        let dullness = match labels.next() {
            _ if data.classes.len() == data.families.len() => Some("the boards of a family are all of one kind"),
            first => labels.all(|label| Some(label) == first).then_some("every tile would be the same"),
        };
        let has = |mark| panels.values().flat_map(|panel| &panel.tiles).any(|tile| tile.label.contains(mark));
        let marks = [
            ('*', "* some runs hit a limit or have no solution."),
            ('≥', "≥ optimum not proved."),
            ('–', "– too few runs finished."),
        ];
        let notes = marks.into_iter().filter(|&(mark, _)| has(mark)).map(|(_, note)| note.to_owned());
        let notes = notes.chain(skipped_note(data, self.skipped));
        let chart = Chart {
            notes: [format!("{}; darker is higher.", self.axis.label)].into_iter().chain(notes).collect(),
            dullness,
            table: Table::new(
                &cells,
                &[
                    ("solver", &|(_, solver, _)| data.solvers[*solver].clone().into()),
                    ("variant", &|(class, ..)| class.variant.clone().into()),
                    ("size", &|(class, ..)| class.size.to_string().into()),
                    ("colors", &|(class, ..)| class.colors.into()),
                    ("boards", &|(.., estimate)| estimate.counted.whole.into()),
                    (self.axis.column, &|(.., estimate)| estimate.value.into()),
                    ("family", &|(class, ..)| class.family.name.clone().into()),
                    ("label", &|(.., estimate)| self.label(*estimate).into()),
                ],
            ),
            ..Chart::new(x, y, Vec::new(), panels.into_values().collect())
        };
        Figure {
            name: format!("heat-{}", self.name),
            traits: Traits { is_detail: true, ..self.traits },
            title: format!("{} by size and colors", self.title),
            caption: self.caption,
            chart: self.obstacle.map_or(Ok(chart), |reason| Err(reason.into())),
        }
    }

    fn label(&self, estimate: Estimate) -> String {
        let Some(value) = estimate.value.filter(|value| value.is_finite()) else { return "–".into() };
        let unproved = if estimate.at_most.is_some() { "≥" } else { "" };
        format!("{unproved}{}{}", (self.label)(value), if estimate.counted.is_all() { "" } else { "*" })
    }
}
