//! A table, and the formats that it is written in.

use anyhow::Result;
use floodlab_core::text::{counted, one_line, spreadsheet};
use maud::{Html, html};

use crate::units::significant;

const MOST_ROWS_ON_A_PAGE: usize = 200;

#[derive(Default)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Value>>,
    /// How many columns after the first also name the row, and so are set to the left.
    pub more_names: usize,
    /// Sentences under the table, in every format but CSV.
    pub notes: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Value {
    /// May come from a user.
    Text(String),
    Count(usize),
    Number(f64),
    Empty,
}

/// A column's name, and how to get its value from a row.
pub type Column<'a, T> = (&'a str, &'a dyn Fn(&T) -> Value);

impl Table {
    pub fn new<T>(rows: &[T], columns: &[Column<T>]) -> Self {
        Self {
            header: columns.iter().map(|(name, _)| (*name).to_owned()).collect(),
            rows: rows.iter().map(|row| columns.iter().map(|(_, value)| value(row)).collect()).collect(),
            ..Self::default()
        }
    }

    /// Leaves out the columns whose names fail the `test`.
    pub fn keeping(mut self, test: impl Fn(&str) -> bool) -> Self {
        for column in (0..self.header.len()).rev() {
            if !test(&self.header[column]) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&self.header)?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|value| match value {
                Value::Text(text) => spreadsheet::guarded(text),
                Value::Number(number) if *number != 0.0 && number.abs() < 1e-9 => format!("{number:.5e}"),
                // Readers guess a column's type from its first rows.
                Value::Number(number) if number.fract() == 0.0 => format!("{number:.1}"),
                _ => value.to_text(6),
            }))?;
        }
        Ok(writer.into_inner()?)
    }

    /// The header and the rows, each cell as `escape` writes it, padded so that columns line up: names to the left
    /// and numbers to the right.
    fn aligned(&self, escape: fn(char) -> String) -> Vec<Vec<String>> {
        let body = self.rows.iter().map(|row| row.iter().map(|value| value.to_text(3)).collect());
        let escaped =
            |line: Vec<String>| line.iter().map(|cell| one_line(cell).chars().map(escape).collect()).collect();
        let lines: Vec<Vec<String>> = [self.header.clone()].into_iter().chain(body).map(escaped).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        let align = |(column, cell): (usize, &String)| match column <= self.more_names {
            true => format!("{cell:<0$}", widths[column]),
            false => format!("{cell:>0$}", widths[column]),
        };
        lines.iter().map(|line| line.iter().enumerate().map(align).collect()).collect()
    }

    /// A rule sets off the rows that share the first of several names.
    fn starts_group(&self, row: usize) -> bool {
        self.more_names > 0 && row > 0 && self.rows[row][0] != self.rows[row - 1][0]
    }

    fn notes(&self, escape: fn(char) -> String, before: &str, after: &str) -> String {
        let escaped = |note: &String| one_line(note).chars().map(escape).collect::<String>();
        self.notes.iter().map(|note| [before, &escaped(note), after].concat()).collect()
    }

    pub fn to_text(&self) -> String {
        let lines: String = self.aligned(String::from).iter().map(|line| line.join("  ") + "\n").collect();
        lines + &self.notes(String::from, "\n", "\n")
    }

    pub fn to_markdown(&self) -> String {
        let escape = |mark: char| if r"\`*_[]<>|&~$#!".contains(mark) { format!("\\{mark}") } else { mark.into() };
        let mut lines = self.aligned(escape);
        lines.insert(
            1,
            (0..self.header.len())
                .map(|column| if column <= self.more_names { "---" } else { "---:" }.into())
                .collect(),
        );
        lines.iter().map(|line| format!("| {} |\n", line.join(" | "))).collect::<String>()
            + &self.notes(escape, "\n", "\n")
    }

    /// A `tabular` that needs no package. To fit a page, a table of groups is set small, with their names as headings.
    pub fn to_latex(&self) -> String {
        let (mut cells, has_groups) = (self.aligned(latex), self.more_names > 0);
        for name in cells[0].iter_mut().filter(|_| has_groups) {
            if let Some((top, bottom)) = name.trim().split_once(' ') {
                *name = format!(r"\shortstack[r]{{\strut {top}\\{bottom}}}");
            }
        }
        let first = usize::from(has_groups);
        let (width, names) = (self.header.len() - first, self.more_names + 1 - first);
        let line = |cells: &Vec<String>| cells[first..].join(" & ") + " \\\\\n";
        let headed = |(row, cells): (usize, &Vec<String>)| {
            let rule = if row == 0 || self.starts_group(row) { "\\hline\n" } else { "" };
            let heading = format!("\\multicolumn{{{width}}}{{l}}{{\\emph{{{}}}}} \\\\\n", cells[0].trim());
            [rule, if has_groups && !rule.is_empty() { &heading } else { "" }, &line(cells)].concat()
        };
        let (header, body) = (line(&cells[0]), String::from_iter(cells[1..].iter().enumerate().map(headed)));
        let columns = "l".repeat(names) + &"r".repeat(width - names);
        let note = format!(r"\multicolumn{{{width}}}{{p{{0.9\linewidth}}}}{{\footnotesize ");
        let notes = self.notes(latex, &note, "} \\\\\n");
        let table = format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}{body}\\hline\n{notes}\\end{{tabular}}");
        if has_groups {
            format!("{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%\n{table}}}\n")
        } else {
            table + "\n"
        }
    }

    pub fn to_html(&self) -> Html {
        html! {
            table {
                thead { tr { @for (column, name) in self.header.iter().enumerate() {
                    th.name[column <= self.more_names] { (name.replace('_', " ")) }
                } } }
                tbody { @for (index, row) in self.rows.iter().enumerate().take(MOST_ROWS_ON_A_PAGE) { tr.first[self.starts_group(index)] { @for (column, value) in row.iter().enumerate() {
                    td.name[column <= self.more_names] { (value.to_text(3)) }
                } } } }
            }
            @if self.rows.len() > MOST_ROWS_ON_A_PAGE {
                p { "The files in tables/ have " (counted(self.rows.len() - MOST_ROWS_ON_A_PAGE, "more row")) "." }
            }
            @for note in &self.notes { p { (note) } }
        }
    }
}

fn latex(mark: char) -> String {
    match mark {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{mark}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        'µ' => r"$\mu$".into(),
        '<' | '>' | '|' => format!("${mark}$"),
        // At the start of a row, these would be read as part of the line break before them.
        '[' | '*' => format!("{{{mark}}}"),
        ' '..='~' => mark.into(),
        'À'..='ÿ' if !"Ð×Þð÷þ".contains(mark) => mark.into(),
        // LaTeX's own fonts have no other letters.
        _ => {
            let spelled = deunicode::deunicode_char(mark).unwrap_or("?");
            spelled.chars().filter(|mark| !mark.is_control()).map(latex).collect()
        }
    }
}

impl Value {
    /// A number gets this many significant `digits`, but keeps all those before its point.
    fn to_text(&self, digits: usize) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Number(number) if number.abs() >= 10_f64.powi(digits as i32 - 1) => format!("{number:.1}"),
            Self::Number(number) => significant(*number, digits),
            Self::Empty => String::new(),
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Value {
    /// Infinity stands for a number that is not known.
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl From<Option<f64>> for Value {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::from)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}
