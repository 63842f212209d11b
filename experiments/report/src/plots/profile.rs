//! Performance profiles (Dolan and Moré, 2002).

use super::steps::{self, Start};
use super::{Figure, boards_note};
use crate::chart::{Axis, Chart, Scale, Traits};
use crate::comparison::{Comparison, Curve};
use crate::findings::Findings;

pub fn both(findings: &Findings) -> [Figure; 2] {
    let length = Axis::new("Moves, as a multiple of the fewest", "ratio", Scale::Tight);
    let time = Axis::new("Time, as a multiple of the fastest", "ratio", Scale::Log { floor: 1.0 });
    [
        Figure {
            name: "profile-length".into(),
            traits: Traits { pools_variants: true, ..Traits::default() },
            title: "Performance profile of length".into(),
            caption: "The share of boards on which a solver's length is within a factor of the shortest of these \
                solvers. Higher is better. At 1 it is the share of boards that it won or tied, and at the right edge \
                the share that it solved. Boards that none solved are left out.",
            chart: chart(findings, length, |family| &family.length_profiles, "no solver found a solution"),
        },
        Figure {
            name: "profile-runtime".into(),
            traits: Traits { shows_time: true, pools_variants: true, is_detail: true },
            title: "Performance profile of runtime".into(),
            caption: "The share of boards that a solver finished within a factor of the fastest one's time, however \
                long its solution. Higher is better. Boards that none finished are left out.",
            chart: chart(findings, time, |family| &family.runtime_profiles, "no run finished"),
        },
    ]
}

fn chart(findings: &Findings, x: Axis, curves: fn(&Comparison) -> &[Curve], if_empty: &str) -> Result<Chart, String> {
    if findings.by_solver.len() < 2 {
        return Err("there is only one solver".into());
    }
    let y = Axis::new("Share of boards", "share", Scale::Linear);
    let chart = steps::chart(findings, [x, y], Start::Zero, |family| curves(family).to_vec()).ok_or(if_empty)?;
    let are_tied = findings.families().iter().flat_map(curves).all(|curve| curve.steps == [(1.0, 1.0)]);
    Ok(Chart {
        notes: vec![boards_note(findings, |family| Some(curves(family).first()?.counted.whole))],
        dullness: are_tied.then_some("no solver is ever behind another"),
        ..chart
    })
}
