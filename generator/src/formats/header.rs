//! The `header` format: `rows columns colors`, the cells, and perhaps the optimum, on any number of lines.

use super::cells::{ColorNumbering, check_size};
use super::names::number;
use super::rows::{Row, blocks};
use super::{Drawing, Fault};
use crate::Size;

/// The rows without their `#` comments, and without a title above the first number.
pub fn numbers<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let bare = rows.iter().map(|row| Row {
        comments: row.comments,
        ..Row::new(row.line, row.text.split('#').next().unwrap_or_default())
    });
    bare.filter(|row| !row.text.is_empty())
        .skip_while(|row| {
            row.tokens().take(3).any(|token| token.contains(char::is_alphabetic) && number(token).is_none())
        })
        .collect()
}

/// One board, or else one between each two empty lines, or one on each line.
pub fn read(rows: &[Row]) -> Result<Vec<Drawing>, Fault> {
    let (rows, numbering) = (numbers(rows), &mut ColorNumbering::default());
    if rows.is_empty() {
        return Err(Fault::new(1, "there is no header of rows, columns and colors"));
    }
    let first_is_whole =
        |group: Option<&[Row]>| group.is_some_and(|group| Header::of(group).is_ok_and(|header| header.fits(group)));
    if first_is_whole(Some(&rows)) || !first_is_whole(blocks(&rows).next()) && !first_is_whole(rows.get(..1)) {
        Ok(vec![board(numbering, &rows)?])
    } else if first_is_whole(blocks(&rows).next()) {
        blocks(&rows).map(|block| board(numbering, block)).collect()
    } else {
        rows.chunks(1).map(|line| board(numbering, line)).collect()
    }
}

/// Whether `rows` can hardly be anything but a header and its cells, be they too many or too few.
pub fn is_evident(rows: &[Row]) -> bool {
    let Ok(Header { size, colors }) = Header::of(rows) else { return false };
    let widths = || rows.iter().map(|row| row.tokens().count());
    let stands_alone = widths().next() == Some(3) && widths().skip(1).take(2).all(|width| width != 3) && rows.len() > 1;
    // On a single line, a side that is higher than every color shows that it is no cell. The last may be an optimum.
    let cells = || rows[0].tokens().skip(3).map(number);
    let longest = size.width.max(size.height);
    let are_colors = || cells().skip_while(|cell| cell.is_some_and(|color| color <= colors)).nth(1).is_none();
    stands_alone || rows.len() == 1 && longest > colors && cells().nth(2 * longest).is_some() && are_colors()
}

struct Header {
    size: Size,
    colors: usize,
}

impl Header {
    fn of(rows: &[Row]) -> Result<Self, Fault> {
        let line = rows.first().map_or(1, |row| row.line);
        let mut numbers = rows.iter().flat_map(Row::tokens).map(number);
        let [Some(Some(height)), Some(Some(width)), Some(Some(colors))] = [(); 3].map(|()| numbers.next()) else {
            return Err(Fault::new(line, "a header is three whole numbers: rows, columns and colors"));
        };
        let size = Size { width, height };
        check_size(line, size)?;
        Ok(Self { size, colors })
    }

    fn fits(&self, rows: &[Row]) -> bool {
        let area = self.size.width * self.size.height;
        matches!(rows.iter().flat_map(Row::tokens).skip(3).take(area + 2).count().checked_sub(area), Some(0 | 1))
    }
}

fn board(numbering: &mut ColorNumbering, rows: &[Row]) -> Result<Drawing, Fault> {
    let header = Header::of(rows)?;
    let (Header { size, colors }, line) = (&header, rows[0].line);
    let tokens = || rows.iter().flat_map(|row| row.tokens().map(|token| (row.line, token))).skip(3);
    let area = size.width * size.height;
    if !header.fits(rows) {
        let cause = format!(
            "the header promises {} rows of {} cells, {area} in all, but {} numbers follow",
            size.height,
            size.width,
            tokens().count()
        );
        return Err(Fault::new(line, cause));
    }
    if let Some((line, token)) =
        tokens().take(area).find(|(_, token)| number(token).is_none_or(|color| color > *colors))
    {
        return Err(Fault::new(line, format!("`{token}` is not one of the header's {colors} colors")));
    }
    let optimum = tokens().nth(area).map(|(line, token)| {
        number(token).ok_or_else(|| Fault::new(line, format!("the optimum must be a whole number, not `{token}`")))
    });
    let (cells, palette) = numbering.tokens(tokens().take(area))?;
    Ok(Drawing {
        line,
        size: *size,
        cells,
        palette,
        start: None,
        optimum: optimum.transpose()?.filter(|&moves| moves > 0),
    })
}
