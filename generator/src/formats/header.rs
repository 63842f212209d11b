//! The `header` format: `rows columns colors`, the cells, and perhaps the optimum, on any number of lines.

use super::cells::{ColorNumbering, check_size, tokens_of};
use super::names::number;
use super::rows::{Row, blocks};
use super::{Drawing, Fault, Source};
use crate::Size;

/// A single line of fewer numbers than this may fit a header by chance. A 2x2 board has this many.
const SHORTEST_LINE: usize = 7;

/// The rows without the comments at their ends.
fn bare<'a>(file: Source<'a>) -> impl Iterator<Item = Row<'a>> {
    let is_wall = file.options.wall.as_ref().is_some_and(|wall| wall.is("#"));
    file.rows.iter().map(move |row| match row.text.split_once('#') {
        Some((text, _)) if !is_wall => Row { comments: row.comments, ..Row::new(row.line, text) },
        _ => *row,
    })
}

/// Whether a header has a line to itself, above rows of another width.
pub fn resembles(file: Source) -> bool {
    let top: Vec<_> = bare(file).take(3).collect();
    top.len() > 1 && top[0].numbers::<3>().is_some() && top[1..].iter().all(|row| row.width(true) != 3)
}

/// Whether the file is one line that is too much like a header to be a row: its cells fit, or a side is above them all.
pub fn is_one_line(file: Source) -> bool {
    let rows: Vec<_> = bare(file).take(2).collect();
    let ([row], Ok((size, colors))) = (&rows[..], header(&rows)) else { return false };
    let (count, longest) = (row.width(true), size.width.max(size.height));
    let are_colors = row.tokens().take(count - 1).skip(3).all(|cell| number(cell).is_some_and(|color| color <= colors));
    are_colors && (count >= SHORTEST_LINE && fits(&rows) || longest > colors && count > 3 + 2 * longest)
}

/// One board, or else one between each two empty lines, or one on each line.
pub fn read(file: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    header(&bare(file).take(3).collect::<Vec<_>>())?;
    let rows: Vec<_> = bare(file).collect();
    let mut board = |rows| board(numbering, rows, file.options.format.is_some());
    match [Some(&rows[..]), blocks(&rows).next(), rows.get(..1)].map(|first| first.is_some_and(fits)) {
        [false, true, _] => blocks(&rows).map(board).collect(),
        [false, false, true] => rows.chunks(1).map(board).collect(),
        _ => Ok(vec![board(&rows)?]),
    }
}

/// The size and the number of colors.
fn header(rows: &[Row]) -> Result<(Size, usize), Fault> {
    let (line, mut numbers) = (rows[0].line, tokens_of(rows).map(|(_, token)| number(token)));
    let [Some(height), Some(width), Some(colors)] = [(); 3].map(|()| numbers.next().flatten()) else {
        return Err(Fault::new(line, "a header is three whole numbers: rows, columns and colors"));
    };
    check_size(line, Size { width, height }).map(|()| (Size { width, height }, colors))
}

/// Whether `rows` are one board, with a token for each cell or with unspaced rows.
fn fits(rows: &[Row]) -> bool {
    header(rows).is_ok_and(|(size, _)| is_spaced(rows, size) || lines(rows, size).is_some())
}

fn is_spaced(rows: &[Row], size: Size) -> bool {
    let area = size.width * size.height;
    matches!(tokens_of(rows).skip(3).take(area + 2).count().checked_sub(area), Some(0 | 1))
}

/// The lines below a header, if they are the rows of a board of this `size` or of its transpose, and its optimum.
fn lines<'r>(rows: &'r [Row<'r>], Size { width, height }: Size) -> Option<(Size, &'r [Row<'r>])> {
    rows[0].numbers::<3>()?;
    let shapes = [(width, height), (height, width), (width * height, 1)];
    shapes.into_iter().find_map(|(length, count)| {
        let (body, rest) = rows[1..].split_at_checked(count)?;
        let has_shape = rest.len() <= 1
            && rest.iter().all(|row| !row.is_separated())
            && body.iter().all(|row| row.width(row.is_separated()) == length);
        has_shape
            .then_some((if count > 1 { Size { width: length, height: count } } else { Size { width, height } }, body))
    })
}

/// Whether the lines are laid out as those of another format: rows of about one width, or a header that ends within
/// its second line.
fn is_foreign(rows: &[Row]) -> bool {
    match rows[0].width(true) {
        1 => true,
        2 => rows.get(1).is_some_and(Row::is_separated),
        3 => false,
        width => rows.len() > 1 && rows.iter().all(|row| row.width(true).abs_diff(width) <= 1),
    }
}

fn board(numbering: &mut ColorNumbering, rows: &[Row], is_given: bool) -> Result<Drawing, Fault> {
    let ((size, colors), line) = (header(rows)?, rows[0].line);
    let (area, cells) = (size.width * size.height, || tokens_of(rows).skip(3));
    let (drawing, optimum) = match (is_spaced(rows, size), lines(rows, size)) {
        (true, _) if !is_given && is_foreign(rows) => {
            return Err(Fault::new(line, "give the header a line of its own, or add --format header"));
        }
        (true, lines) => {
            let size = lines.map_or(size, |(size, _)| size);
            (Drawing::new(line, size, numbering.tokens(cells().take(area))?), cells().nth(area))
        }
        (false, Some((size, body))) => (numbering.unbroken(line, body, size)?, cells().nth(body.len())),
        (false, None) => {
            let (Size { width, height }, found) = (size, cells().take(2 * area + 2).count());
            let found = if found > 2 * area + 1 { "far more".into() } else { found.to_string() };
            let cause = format!(
                "the header promises {height} rows of {width} cells, {area} in all, but {found} numbers follow"
            );
            return Err(Fault::new(line, cause));
        }
    };
    if let Some(name) = drawing.palette.names().iter().find(|name| number(name).is_none_or(|color| color > colors)) {
        let line = cells().find(|(_, token)| token.contains(name.as_str())).map_or(line, |(line, _)| line);
        return Err(Fault::new(line, format!("`{name}` is not one of the header's {colors} colors")));
    }
    let optimum = optimum.map(|(line, token)| {
        number(token).ok_or_else(|| Fault::new(line, format!("the optimum must be a whole number, not `{token}`")))
    });
    Ok(Drawing { optimum: optimum.transpose()?.filter(|&moves| moves > 0), ..drawing })
}
