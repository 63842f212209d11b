//! Turns the rows of one board into numbered cells and a palette.

use floodlab_core::text::counted;
use floodlab_core::{Grid, Neighbors};
use hashbrown::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::names::{Key, Wall, is_hex_color, is_missing, may_be_wall, natural_key, plain};
use super::rows::{DELIMITERS, Row};
use super::{Drawing, Fault, MAX_BOARDS};
use crate::{MAX_COLORS, Palette, Size, ValueError, WALL};

/// Enough for a color as one 24-bit number.
const MOST_DIGITS: usize = 8;
/// The most spellings of colors in one file.
const MAX_NAMES: usize = 10_000;

/// Numbers the colors of one board after another. Most boards of a file share their names, so those are kept.
#[derive(Default)]
pub struct ColorNumbering {
    wall: Option<Wall>,
    boards: usize,
    /// Palettes by their set of characters.
    character_palettes: HashMap<u128, Palette>,
    /// Each color that has been a token, with its first spelling.
    colors: Vec<(Key, String)>,
    /// The place in `colors` of each spelling. A wall has none.
    spellings: HashMap<String, Option<usize>>,
    /// Palettes by their places in `colors`.
    token_palettes: HashMap<Vec<usize>, Palette>,
}

impl ColorNumbering {
    pub fn new(wall: Option<&Wall>) -> Self {
        Self { wall: wall.cloned(), ..Self::default() }
    }

    /// The board with these `rows`. Its cells are tokens if it is `separated`, and otherwise characters.
    pub fn board(&mut self, rows: &[Row], separated: bool) -> Result<Drawing, Fault> {
        let (line, size) = (rows[0].line, Size { width: rows[0].width(separated), height: rows.len() });
        check_size(line, size)?;
        rows.iter().filter(|_| separated).try_for_each(|row| check_cells(row, &rows[0]))?;
        check_widths(rows.iter().map(|row| (row.line, row.width(separated))))?;
        let cells = if separated { self.tokens(tokens_of(rows))? } else { self.characters(rows)? };
        Ok(Drawing::new(line, size, cells))
    }

    /// The board of a stated `size` whose cells are the characters of `rows`, however those are broken.
    pub fn unbroken(&mut self, line: usize, rows: &[Row], size: Size) -> Result<Drawing, Fault> {
        check_size(line, size)?;
        let (area, found) = (size.width * size.height, rows.iter().map(|row| row.width(false)).sum::<usize>());
        if found != area {
            return Err(Fault::new(line, format!("a {size} board has {area} cells, but {found} follow")));
        }
        Ok(Drawing::new(line, size, self.characters(rows)?))
    }

    fn count_board(&mut self, line: usize) -> Result<(), Fault> {
        self.boards += 1;
        match self.boards {
            ..=MAX_BOARDS => Ok(()),
            _ => Err(Fault::new(line, format!("the file is over the limit of {}", counted(MAX_BOARDS, "board")))),
        }
    }

    fn characters(&mut self, rows: &[Row]) -> Result<(Vec<u8>, Palette), Fault> {
        if matches!(self.wall, Some(Wall::Token(_))) || !rows.iter().all(Row::is_plain) {
            return self.tokens(rows.iter().flat_map(|row| row.text.graphemes(true).map(|cell| (row.line, cell))));
        }
        // Most files are digits and letters, which need no table of spellings.
        self.count_board(rows[0].line)?;
        let mut cells = Vec::new();
        rows.iter().for_each(|row| cells.extend_from_slice(row.text.as_bytes()));
        let mut present = [false; 256];
        cells.iter().for_each(|&byte| present[usize::from(byte)] = true);
        let mut used: Vec<_> = (b'0'..=b'z').filter(|&byte| present[usize::from(byte)]).collect();
        used.sort_by_key(u8::to_ascii_lowercase);
        if let Some(pair) = used.windows(2).find(|pair| pair[0].eq_ignore_ascii_case(&pair[1])) {
            return Err(both_cases(rows[0].line, pair[0].into()));
        }
        let mut color_of = [0; 256];
        (0..).zip(&used).for_each(|(color, &byte)| color_of[usize::from(byte)] = color);
        cells.iter_mut().for_each(|cell| *cell = color_of[usize::from(*cell)]);
        let palette = self.character_palettes.entry(used.iter().fold(0, |set, byte| set | 1 << byte));
        Ok((cells, palette.or_insert_with(|| Palette::new(used.into_iter().map(char::from))).clone()))
    }

    /// The cells of one board, from its tokens and their lines.
    pub fn tokens(
        &mut self,
        tokens: impl Iterator<Item = (usize, impl AsRef<str>)>,
    ) -> Result<(Vec<u8>, Palette), Fault> {
        let (mut used, mut cells) = (Vec::new(), Vec::new());
        // The place in `used` of the first few colors of the file, which spares most cells a search.
        let mut known = [u8::MAX; MAX_COLORS];
        for (line, token) in tokens {
            if cells.is_empty() {
                self.count_board(line)?;
            }
            let token = token.as_ref();
            let Some(color) = self.spellings.get(token).copied().map_or_else(|| self.admit(token, line), Ok)? else {
                cells.push(WALL);
                continue;
            };
            let place = known.get(color).map(|&place| usize::from(place)).filter(|&place| place < MAX_COLORS);
            let place = place.or_else(|| used.iter().position(|&other| other == color)).unwrap_or(used.len());
            if place == MAX_COLORS {
                return Err(Fault::new(line, format!("`{token}` is one color more than the limit of {MAX_COLORS}")));
            }
            if place == used.len() {
                used.push(color);
                known.get_mut(color).into_iter().for_each(|known| *known = place as u8);
            }
            cells.push(place as u8);
        }
        let mut sorted = used.clone();
        sorted.sort_by_key(|&color| &self.colors[color].0);
        let numbers: Vec<u8> =
            used.iter().map(|color| sorted.iter().take_while(|&other| other != color).count() as u8).collect();
        cells.iter_mut().for_each(|cell| *cell = numbers.get(usize::from(*cell)).copied().unwrap_or(WALL));
        let palette = |sorted: &Vec<usize>| Palette::new(sorted.iter().map(|&color| &self.colors[color].1));
        Ok((cells, self.token_palettes.entry(sorted).or_insert_with_key(palette).clone()))
    }

    /// The place in `colors` of the color that a new spelling stands for.
    fn admit(&mut self, token: &str, line: usize) -> Result<Option<usize>, Fault> {
        if self.wall.as_ref().is_some_and(|wall| wall.is(token)) {
            self.spellings.insert(token.into(), None);
            return Ok(None);
        }
        if token.is_empty() {
            return Err(Fault::new(line, "a cell is empty"));
        }
        if is_missing(token) {
            return Err(Fault::new(line, format!("`{token}` stands for a missing value, and is no color")));
        }
        let name = plain(token);
        if name.len() > MOST_DIGITS && name.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Fault::new(
                line,
                format!("`{name}` is too long for a color: if it is a board, give it a line to itself"),
            ));
        }
        if may_be_wall(token) && self.wall != Some(Wall::None) {
            let cause = format!("`{name}` may be a wall (--wall '{name}') or a color (--wall none): say which");
            return Err(Fault::new(line, cause));
        }
        if !is_hex_color(token) && !may_be_wall(token) {
            check_characters(line, &name)?;
        }
        if self.spellings.len() >= MAX_NAMES {
            return Err(Fault::new(
                line,
                format!("the file is over the limit of {}", counted(MAX_NAMES, "color name")),
            ));
        }
        let key = natural_key(token);
        let color = self.colors.iter().position(|(known, _)| *known == key).unwrap_or(self.colors.len());
        match self.colors.get(color) {
            Some((_, first)) if name.len() == 1 && first.len() == 1 && name != *first => {
                return Err(both_cases(line, token.as_bytes()[0].into()));
            }
            Some(_) => {}
            None => self.colors.push((key, name)),
        }
        self.spellings.insert(token.into(), Some(color));
        Ok(Some(color))
    }
}

/// The name that `token` would have in a file, if it is plainly a color.
pub fn color_name(token: &str) -> Result<String, ValueError> {
    let (_, palette) = ColorNumbering::default()
        .tokens([(1, token)].into_iter())
        .map_err(|_| ValueError(format!("{token:?} is not the name of a color: use digits, letters or emoji")))?;
    Ok(palette.name(0).into())
}

/// Each token of `rows`, with its line.
pub fn tokens_of<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = (usize, &'a str)> {
    rows.iter().flat_map(|row| row.tokens().map(|token| (row.line, token)))
}

/// Checks that rows, given by their lines and widths, are all as wide as the first.
pub fn check_widths(mut rows: impl Iterator<Item = (usize, usize)>) -> Result<(), Fault> {
    let (first, expected) = rows.next().unwrap_or_default();
    (2..).zip(rows).find(|(_, (_, width))| *width != expected).map_or(Ok(()), |(number, (line, width))| {
        let cause = format!("row {number} has a width of {width}, but row 1 (line {first}) has a width of {expected}");
        let lack = if width + 1 == expected { ": it lacks a cell" } else { "" };
        Err(Fault::new(line, cause + lack))
    })
}

/// Tokens would take an empty cell for none, and a name with a space for two.
fn check_cells(row: &Row, first: &Row) -> Result<(), Fault> {
    if !row.text.contains(DELIMITERS) {
        return Ok(());
    }
    if row.indent != first.indent {
        return Err(Fault::new(
            if row.indent > first.indent { row.line } else { first.line },
            "the first cell is empty",
        ));
    }
    // A tab beside another delimiter only pads it, and a comma beside one may be a decimal point.
    let delimiter = [';', '|', ','].into_iter().find(|&mark| row.text.contains(mark)).unwrap_or('\t');
    let is_bare = |cell: &&str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
    for cell in row.text.split(delimiter).filter(|cell| !is_bare(cell)).map(|cell| Row::new(row.line, cell)) {
        if cell.text.is_empty() {
            return Err(Fault::new(row.line, "a cell is empty"));
        }
        if cell.text.contains(DELIMITERS) {
            return Err(Fault::new(
                row.line,
                format!(
                    "`{}` has a second separator or a decimal comma in it: use one separator, and whole numbers",
                    cell.text
                ),
            ));
        }
        if cell.text.contains(' ') && cell.text.contains(char::is_alphabetic) {
            return Err(Fault::new(row.line, format!("`{}` has a space in it: join the words with `-`", cell.text)));
        }
    }
    Ok(())
}

pub fn check_size(line: usize, Size { width, height }: Size) -> Result<(), Fault> {
    Grid::new(width, height, Neighbors::Four).map(drop).map_err(|cause| Fault::new(line, cause))
}

fn check_characters(line: usize, text: &str) -> Result<(), Fault> {
    let allowed = |character: char| match character {
        // The joiner of emoji stands among dashes, quotes and invisible marks.
        '.' | '_' | '-' | '\u{200d}' => true,
        '\u{2000}'..='\u{206f}' | '\u{feff}' | char::REPLACEMENT_CHARACTER => false,
        _ => character.is_alphanumeric() || character > '\u{ff}',
    };
    match text.chars().find(|&character| !allowed(character)) {
        None => Ok(()),
        Some('\0' | char::REPLACEMENT_CHARACTER) => Err(Fault::new(line, "this is not UTF-8 text: save it as UTF-8")),
        Some(other) => {
            Err(Fault::new(line, format!("{other:?} cannot be part of a color: use digits, letters or emoji")))
        }
    }
}

/// `b` and `B` may be one color typed carelessly, or blue and black.
fn both_cases(line: usize, letter: char) -> Fault {
    let (lower, upper) = (letter.to_ascii_lowercase(), letter.to_ascii_uppercase());
    Fault::new(line, format!("the file has both `{lower}` and `{upper}`: use one case, and one letter for each color"))
}
