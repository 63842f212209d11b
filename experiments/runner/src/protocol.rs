//! The lines of JSON that pass between the supervisor and a solver. Either side may add keys.

use std::borrow::Cow;
use std::time::Duration;

use floodlab_core::{Limits, Status};
use floodlab_game::{AnyBoard, Moves};
use serde::{Deserialize, Deserializer, Serialize, de};

/// The keys of a request other than those of its board.
#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    pub puzzle: Cow<'a, str>,
    /// The spec, by which one worker serves all the built-in solvers.
    pub solver: Cow<'a, str>,
    time_limit_seconds: Option<f64>,
    memory_limit_bytes: Option<usize>,
    node_limit: Option<u64>,
}

impl<'a> Request<'a> {
    /// The whole request, with its line end.
    pub fn line(
        board: &dyn AnyBoard,
        is_for_program: bool,
        solver: &'a str,
        limits: Limits,
    ) -> serde_json::Result<Vec<u8>> {
        let request = Self {
            puzzle: board.about().name.into(),
            solver: solver.into(),
            time_limit_seconds: limits.time.map(|time| time.as_secs_f64()),
            memory_limit_bytes: limits.memory,
            node_limit: limits.nodes,
        };
        // Two objects become one.
        let (board, rest) = (if is_for_program { board.to_request() } else { board.to_json() }, line(&request)?);
        Ok([&board.as_bytes()[..board.len() - 1], b",", &rest[1..]].concat())
    }

    pub fn limits(&self) -> Limits {
        let time = self.time_limit_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Limits { time, memory: self.memory_limit_bytes, nodes: self.node_limit, threads: 1 }
    }
}

/// What a solver claims. Nothing in it is checked yet.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    /// The key must be there, even as `null`, so that a misspelling does not pass for giving up.
    #[serde(deserialize_with = "Option::deserialize")]
    pub moves: Option<Moves>,
    pub status: Option<Status>,
    #[serde(default, deserialize_with = "count")]
    pub lower_bound: Option<usize>,
    #[serde(default, deserialize_with = "count")]
    pub nodes: Option<u64>,
    pub error: Option<String>,
    /// A built-in solver's own measurements, which leave out the pipes and the JSON.
    #[serde(rename = "floodlab_cost")]
    pub cost: Option<Cost>,
}

impl Answer {
    /// Stands in for the answer that a solver did not give.
    pub fn missing(status: Status, error: impl Into<String>) -> Self {
        Self { status: Some(status), error: Some(error.into()), ..Self::default() }
    }
}

/// Reads a whole number however it is written, as many languages have only floats. One that is too large saturates.
fn count<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<Option<T>, D::Error> {
    let whole = |number: serde_json::Number| {
        let float = || number.as_f64().filter(|float| *float >= 0.0 && float.fract() == 0.0).map(|float| float as u64);
        let count = number.as_u64().or_else(float).and_then(|count| count.try_into().ok());
        count.ok_or_else(|| de::Error::custom(format!("expected a whole number from 0, not {number}")))
    };
    Option::deserialize(deserializer)?.map(whole).transpose()
}

/// What one run used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cost {
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_bytes: usize,
}

/// A message with its line end.
pub fn line(message: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    Ok(line)
}
