//! Which tokens name a color, and which name the same one.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

/// Which cells of a file are walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wall {
    /// Every token is a color.
    None,
    /// The cells with this token.
    Token(String),
}

impl Wall {
    pub(super) fn is(&self, token: &str) -> bool {
        matches!(self, Self::Token(wall) if natural_key(wall) == natural_key(token))
    }
}

impl FromStr for Wall {
    type Err = !;

    fn from_str(text: &str) -> Result<Self, !> {
        Ok(if text.eq_ignore_ascii_case("none") { Self::None } else { Self::Token(text.into()) })
    }
}

/// Whether people write walls as `token`: a negative number, punctuation or `wall`.
pub fn may_be_wall(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_punctuation())
        || token.starts_with('-') && token.parse::<f64>().is_ok()
        || token.eq_ignore_ascii_case("wall")
}

/// What a color's name sorts by. All spellings of one color have the same key.
pub type Key = (String, usize, String);

/// What spreadsheets and data frames write where a value is missing.
const MISSING: [&str; 7] = ["nan", "na", "n/a", "null", "inf", "-inf", "infinity"];

/// Sorts `2` before `10` and `c2` before `c10`. Spellings of one color, such as `1` and `1.0`, get the same key.
pub fn natural_key(name: &str) -> Key {
    // U+FE0F only asks for an emoji to be drawn in color.
    let name = plain(&name.nfkc().filter(|&character| character != '\u{fe0f}').collect::<String>()).to_lowercase();
    let (prefix, rest) = name.split_at(name.find(|character: char| character.is_ascii_digit()).unwrap_or(name.len()));
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let zeros = rest.bytes().take(digits.saturating_sub(1)).take_while(|&digit| digit == b'0').count();
    (prefix.into(), digits - zeros, rest[zeros..].into())
}

/// A whole number, also if it was saved as `3.0` or `3.000e+00`.
pub fn number(token: &str) -> Option<usize> {
    let saved = || {
        token.parse::<f64>().ok().filter(|value| token.contains(['.', '+']) && value.fract() == 0.0 && *value >= 0.0)
    };
    token.parse().ok().or_else(|| saved().map(|value| value as usize))
}

/// `token` without what a program added to a whole number.
pub fn plain(token: &str) -> String {
    let (sign, digits) = token.split_at(usize::from(token.starts_with('-')));
    number(digits)
        .filter(|_| token.contains(['.', '+']))
        .map_or_else(|| token.into(), |number| format!("{sign}{number}"))
}

/// Whether `token` is a color such as `#ff8800`.
pub fn is_hex_color(token: &str) -> bool {
    token
        .strip_prefix('#')
        .is_some_and(|digits| matches!(digits.len(), 3 | 6) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// Whether `token` stands for a missing value or a spreadsheet's error, such as `NaN` or `#REF!`.
pub fn is_missing(token: &str) -> bool {
    MISSING.iter().any(|missing| token.eq_ignore_ascii_case(missing))
        || token.starts_with('#') && token.contains(['!', '?', '/']) && token[1..].starts_with(char::is_uppercase)
}
