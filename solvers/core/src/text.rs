//! Numbers and users' text, as every part of floodlab shows them.

/// `number` with a comma between thousands.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A count with its noun: `1 board`, `1,000 boards`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A variant's name as the end of an id: `-goal-R-hybrid` for `goal R, hybrid`.
pub fn id_suffix(variant: &str) -> String {
    variant.split([',', ' ']).filter(|word| !word.is_empty()).flat_map(|word| ["-", word]).collect()
}

/// Joins the lines of `text`, and drops the characters that would steer a terminal or are not allowed in XML.
pub fn one_line(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines
        .join(" | ")
        .replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}

/// For `#[serde(with)]`: puts `'` before text that a spreadsheet would take for a formula, and takes it off on reading.
pub mod spreadsheet {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// Whether `text` would be changed by [`guarded`].
    pub fn needs_guard(text: &str) -> bool {
        text.trim_start().starts_with(['=', '+', '-', '@', '\''])
    }

    /// `text` as a cell that stays text.
    pub fn guarded(text: &str) -> String {
        if needs_guard(text) { format!("'{text}") } else { text.into() }
    }

    /// Writes a cell.
    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        guarded(text).serialize(serializer)
    }

    /// Reads a cell.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let text = String::deserialize(deserializer)?;
        Ok(text.strip_prefix('\'').map(String::from).unwrap_or(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_made_safe_and_readable() {
        assert_eq!([counted(1, "run"), counted(1_020_003, "run")], ["1 run", "1,020,003 runs"]);
        assert_eq!(one_line("a\u{1b}[1m\r\n\n  b\n"), "a [1m | b");
        assert_eq!([" =1", "a=1"].map(spreadsheet::guarded), ["' =1", "a=1"]);
    }
}
