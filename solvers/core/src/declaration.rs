//! How a solver declares its name, guarantee and parameters. Help, specs and configs all follow from it.

use std::fmt;
use std::str::FromStr;

/// A solver that can be chosen by name.
pub trait Declared {
    /// Everything that users are told about the solver.
    const DECLARATION: Declaration;

    /// Builds the solver from settings that were checked against [`Self::DECLARATION`].
    fn from_settings(settings: &Settings) -> Self;
}

/// A solver's name, guarantee and parameters.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// The name in specs and configs.
    pub name: &'static str,
    /// One line of help.
    pub summary: &'static str,
    /// Whether, with its default parameters and no limits, it always proves the optimum.
    pub exact: bool,
    /// What can be set.
    pub parameters: &'static [Parameter],
}

/// One option of a solver.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The key in specs and configs.
    pub name: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// The values that are allowed.
    pub domain: Domain,
    /// The value when none is given, as a user would type it.
    pub default: &'static str,
}

/// The values that a parameter may take.
#[derive(Clone, Copy, Debug)]
pub enum Domain {
    /// A whole number from the first to the second, inclusive.
    Integer(u64, u64),
    /// A number from the first to the second, inclusive.
    Number(f64, f64),
    /// One of these lower-case words.
    Choice(&'static [&'static str]),
}

impl Domain {
    /// The one spelling of `text`, so that `1.50` and `1.5` name the same solver.
    fn canonical(&self, text: &str) -> Option<String> {
        fn within<T: FromStr + PartialOrd + ToString>(text: &str, min: T, max: T) -> Option<String> {
            text.parse().ok().filter(|value| (min..=max).contains(value)).map(|value| value.to_string())
        }
        match *self {
            Self::Integer(min, max) => within(text, min, max),
            Self::Number(min, max) => within(text, min, max),
            Self::Choice(words) => Some(text.to_lowercase()).filter(|word| words.contains(&word.as_str())),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(min, max) => write!(formatter, "a whole number from {min} to {max}"),
            Self::Number(min, max) => write!(formatter, "a number from {min} to {max}"),
            Self::Choice(words) => write!(formatter, "one of {}", words.join(", ")),
        }
    }
}

/// Why a parameter cannot be set.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SettingError {
    #[error("{solver} has no parameter `{key}` (it takes {known})")]
    Unknown { solver: &'static str, key: String, known: String },
    #[error("{key} must be {domain}, not `{value}`")]
    Value { key: &'static str, value: String, domain: Domain },
    #[error("{0} is given twice")]
    Twice(&'static str),
}

/// Checked values for a solver's parameters.
///
/// It displays as a spec with the parameters that were given, such as `greedy:depth=2`.
#[derive(Clone, Debug)]
pub struct Settings {
    name: &'static str,
    parameters: Vec<Parameter>,
    given: Vec<Option<String>>,
}

impl Settings {
    /// Every parameter at its default.
    pub fn new(declaration: Declaration) -> Self {
        Self::with(None, declaration)
    }

    /// The same, with one `more` parameter before the declared ones.
    pub fn with(more: Option<Parameter>, declaration: Declaration) -> Self {
        let parameters = Vec::from_iter(more.into_iter().chain(declaration.parameters.iter().copied()));
        Self { name: declaration.name, given: vec![None; parameters.len()], parameters }
    }

    /// What can be set.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The name and the value of each parameter that was given.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.parameters
            .iter()
            .zip(&self.given)
            .filter_map(|(parameter, given)| Some((parameter.name, given.as_deref()?)))
    }

    /// Checks `value` and gives it to the parameter `key`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let (solver, parameters) = (self.name, &self.parameters);
        let Some(index) = parameters.iter().position(|parameter| parameter.name.eq_ignore_ascii_case(key)) else {
            let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(SettingError::Unknown { solver, key: key.into(), known });
        };
        let Parameter { name: key, domain, .. } = parameters[index];
        let value = domain.canonical(value).ok_or_else(|| SettingError::Value { key, value: value.into(), domain })?;
        self.given[index].replace(value).map_or(Ok(()), |_| Err(SettingError::Twice(key)))
    }

    /// Every parameter's name and value, defaults included.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let parameters = self.parameters.iter().zip(&self.given);
        parameters.map(|(parameter, given)| (parameter.name, given.as_deref().unwrap_or(parameter.default)))
    }

    /// The value of the parameter `key`.
    ///
    /// # Panics
    /// If the solver did not declare `key`, or declared a domain that does not fit `T`.
    pub fn get<T: FromStr>(&self, key: &str) -> T {
        let value = self.values().find(|&(name, _)| name == key).and_then(|(_, value)| value.parse().ok());
        value.unwrap_or_else(|| panic!("{} declares no parameter `{key}` of this type", self.name))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)?;
        let separators = std::iter::once(':').chain(std::iter::repeat(','));
        self.given().zip(separators).try_for_each(|((key, value), before)| write!(formatter, "{before}{key}={value}"))
    }
}
