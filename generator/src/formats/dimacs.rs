//! The `dimacs` format, as bliss reads colored graphs: `p edge VERTICES EDGES`, then lines of `n VERTEX COLOR` and
//! `e FROM TO`, counted from 1. A vertex with no `n` line has the color 0.

use floodlab_core::text::{counted, grouped};
use floodlab_core::{MAX_CELLS, MAX_EDGES, Topology};

use super::cells::ColorNumbering;
use super::names::number;
use super::rows::Row;
use super::{Drawing, Fault, Source};
use crate::Size;

pub fn is_comment(row: &Row) -> bool {
    row.text.starts_with('c') && row.tokens().next() == Some("c")
}

pub fn is_problem(row: &Row) -> bool {
    row.text.starts_with('p') && matches!(fields(row), ["p", "edge" | "edges" | "col", ..])
}

/// The first tokens of `row`, with empty ones after its last.
fn fields<'a>(row: &Row<'a>) -> [&'a str; 5] {
    let mut tokens = row.tokens();
    std::array::from_fn(|_| tokens.next().unwrap_or_default())
}

pub fn read(file: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    let mut rows = file.rows.iter().filter(|row| !is_comment(row));
    let problem = rows.next().unwrap_or(&file.rows[0]);
    let (line, [_, _, vertices, promised, rest]) = (problem.line, fields(problem));
    let (true, Some(vertices), Some(promised), "") = (is_problem(problem), number(vertices), number(promised), rest)
    else {
        return Err(Fault::new(line, "a graph starts with `p edge VERTICES EDGES`"));
    };
    if !(1..=MAX_CELLS).contains(&vertices) || promised > MAX_EDGES {
        let limits = format!("1 to {} vertices and {} edges", grouped(MAX_CELLS), grouped(MAX_EDGES));
        return Err(Fault::new(line, format!("`{}` is outside the limit of {limits}", problem.text)));
    }
    let (mut colors, mut edges) = (Vec::new(), Vec::new());
    for row in rows {
        let vertex = |token| match number(token) {
            Some(vertex) if (1..=vertices).contains(&vertex) => Ok(vertex as u32 - 1),
            _ => Err(Fault::new(row.line, format!("there is no vertex {token}: they count from 1 to {vertices}"))),
        };
        match fields(row) {
            ["n", first, color, "", _] if !color.is_empty() => colors.push((vertex(first)?, row.line, color)),
            ["e", first, second, "", _] if !second.is_empty() => edges.push([vertex(first)?, vertex(second)?]),
            _ => {
                return Err(Fault::new(
                    row.line,
                    "a line of a graph is `n VERTEX COLOR`, `e FROM TO` or a `c` comment",
                ));
            }
        }
    }
    if edges.len() != promised {
        let cause = format!("the header promises {}, but the file has {}", counted(promised, "edge"), edges.len());
        return Err(Fault::new(line, cause));
    }
    colors.sort_by_key(|&(vertex, ..)| vertex);
    if let Some([_, (vertex, line, _)]) = colors.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Fault::new(*line, format!("vertex {} has a color already", vertex + 1)));
    }
    let mut colors = colors.into_iter().peekable();
    let color = |vertex| colors.next_if(|next| next.0 == vertex).map_or((line, "0"), |(_, line, color)| (line, color));
    let cells = numbering.tokens((0..vertices as u32).map(color))?;
    let graph = Topology::graph(vertices, &edges).map_err(|cause| Fault::new(line, cause))?;
    Ok(vec![Drawing { graph: Some(graph), ..Drawing::new(line, Size { width: vertices, height: 1 }, cells) }])
}
