//! A puzzle's options, which configs and the command line give in the same words.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// One option of a puzzle's boards.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// As a config has it. The command line has `-` for `_`.
    pub name: &'static str,
    /// What help shows for its value.
    pub value: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// The boards that it is for.
    pub scope: Scope,
}

impl Key {
    /// Whether one value is a list of numbers, which help shows as `W,W,...`.
    pub fn takes_list(&self) -> bool {
        self.value.ends_with(",...")
    }
}

/// The boards that an option is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Any: it is a rule of the game.
    Rule,
    /// Those from files.
    Files,
    /// Random ones.
    Random,
}

/// Why an option's value cannot be used. The caller knows where the value came from.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{key}: {cause}")]
pub struct OptionError {
    /// The option's name.
    pub key: &'static str,
    cause: String,
}

impl OptionError {
    /// Blames the option `key`.
    pub fn new(key: &'static str, cause: impl Display) -> Self {
        Self { key, cause: cause.to_string() }
    }
}

/// The name and the text of each option that was given.
#[derive(Clone, Debug, Default)]
pub struct Options(pub Vec<(&'static str, String)>);

impl Options {
    /// The value of `key`, if it was given.
    pub fn get<T: FromStr<Err: Display>>(&self, key: &'static str) -> Result<Option<T>, OptionError> {
        let text = self.0.iter().find(|(name, _)| *name == key);
        text.map(|(_, text)| text.parse().map_err(|cause| OptionError::new(key, cause))).transpose()
    }

    /// The value of `key`, if it was given, as a number in `range`.
    pub fn count(&self, key: &'static str, range: RangeInclusive<usize>) -> Result<Option<usize>, OptionError> {
        let read = |text: String| {
            let expected =
                || format!("expected a whole number from {} to {}, not `{text}`", range.start(), range.end());
            text.parse().ok().filter(|count| range.contains(count)).ok_or_else(|| OptionError::new(key, expected()))
        };
        self.get(key)?.map(read).transpose()
    }
}
