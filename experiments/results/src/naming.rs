//! Which solvers a word on the command line means.

/// How a word names a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// By its spec or its label, which no other solver has.
    Exact,
    /// By the name that all its settings share.
    Bare,
}

impl Naming {
    /// `None` if `word` does not mean the solver with this `spec`, `name` and `label`.
    pub fn of(word: &str, spec: &str, name: &str, label: Option<&str>) -> Option<Self> {
        if word == spec || Some(word) == label { Some(Self::Exact) } else { (word == name).then_some(Self::Bare) }
    }
}
