//! The choice of a lower bound.

use floodlab_core::{Domain, Parameter, Settings};

/// The admissible bounds of Flood-It.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The colors that are left.
    Colors,
    /// The distance to the farthest region.
    Distance,
    /// The moves needed if one move could play all colors at once, unless it finishes a color.
    Blind,
}

impl Bound {
    /// The parameter by which a solver lets users choose.
    pub const PARAMETER: Parameter = Parameter {
        name: "bound",
        help: "The lower bound on Flood-It: colors left, distance, or blind moves",
        domain: Domain::Choice(&["colors", "distance", "blind"]),
        default: "blind",
    };

    /// The choice made for [`PARAMETER`](Self::PARAMETER).
    pub fn from_settings(settings: &Settings) -> Self {
        Self::named(&settings.get::<String>("bound"))
    }

    pub(crate) fn named(name: &str) -> Self {
        match name {
            "colors" => Self::Colors,
            "distance" => Self::Distance,
            _ => Self::Blind,
        }
    }
}
