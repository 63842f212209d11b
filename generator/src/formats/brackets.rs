//! A `grid` as numpy and Python print it: each row in brackets, on any number of lines.

use super::rows::{Row, lines};
use super::{Fault, Source};

/// Whether `row` opens an array, and is no title such as `[Level 1]`.
pub fn begins(row: &Row) -> bool {
    let text = row.text.trim_start_matches("np.").trim_start_matches("array(");
    text.starts_with("[[") || text.starts_with('[') && (text.contains(['\'', '"']) || !row.has_letter())
}

/// The rows of each board.
pub fn blocks(file: Source<'_>) -> Result<Vec<Vec<Row<'_>>>, Fault> {
    let (text, mut line) = (file.rest(), file.rows[0].line);
    let (mut blocks, mut rows) = (Vec::new(), Vec::new());
    let (mut depth, mut from, mut is_open) = (0, 0, false);
    for (at, bracket) in text.match_indices(['[', ']']).chain([(text.len(), "")]) {
        let row = Row::new(line, &text[from..at]);
        let is_call = |token: &str| token.ends_with("array(") || token.ends_with(')') && depth == 0;
        if is_open && bracket == "]" {
            if row.text.contains("...") {
                return Err(Fault::new(
                    line,
                    "`...` stands for cells that were not printed: save the array with savetxt",
                ));
            }
            rows.push(row);
        } else if let Some(stray) = row.tokens().find(|token| !is_call(token) && !is_open) {
            return Err(Fault::new(line, format!("`{stray}` stands outside the brackets of a row")));
        } else if bracket != "[" && !rows.is_empty() {
            blocks.push(std::mem::take(&mut rows));
        }
        depth += i32::from(bracket == "[") - i32::from(bracket == "]");
        if depth > 3 {
            return Err(Fault::new(line, TOO_DEEP));
        }
        if depth < 0 || bracket.is_empty() && depth > 0 || is_open && bracket == "[" && !row.text.is_empty() {
            return Err(Fault::new(line, "the brackets do not pair up around rows"));
        }
        line += lines(&text[from..at + bracket.len()]).count().saturating_sub(1);
        (from, is_open) = (at + 1, bracket == "[");
    }
    Ok(blocks)
}

pub const TOO_DEEP: &str = "the arrays are nested too deeply: boards hold rows, and rows hold cells";
