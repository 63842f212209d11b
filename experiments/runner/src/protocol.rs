//! The lines of JSON that pass between the supervisor and a solver. Either side may add keys.

use std::borrow::Cow;
use std::time::Duration;

use floodlab_core::{Budget, Limits, Report, Status};
use floodlab_game::{Instance, Moves};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::progress::Progress;

/// What one run is about, beside its solver.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub board: &'a Instance,
    pub repetition: u32,
    pub seed: u32,
    /// Those of an outside program.
    pub params: &'a Map<String, Value>,
}

/// The keys of a request other than those of its board.
#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    pub puzzle: Cow<'a, str>,
    /// The spec, by which one worker serves all the built-in solvers.
    pub solver: Cow<'a, str>,
    board: Cow<'a, str>,
    repetition: u32,
    seed: u32,
    params: Cow<'a, Map<String, Value>>,
    time_limit_seconds: Option<f64>,
    memory_limit_bytes: Option<usize>,
    node_limit: Option<u64>,
}

impl<'a> Request<'a> {
    /// The whole request, with its line end.
    pub fn line(
        trial: Trial<'a>,
        is_for_program: bool,
        solver: &'a str,
        limits: Limits,
    ) -> serde_json::Result<Vec<u8>> {
        let board = &trial.board.board;
        let request = Self {
            puzzle: board.about().name.into(),
            solver: solver.into(),
            board: trial.board.id.as_str().into(),
            repetition: trial.repetition,
            seed: trial.seed,
            params: Cow::Borrowed(trial.params),
            time_limit_seconds: limits.time.map(|time| time.as_secs_f64()),
            memory_limit_bytes: limits.memory,
            node_limit: limits.nodes,
        };
        // Two objects become one.
        let (board, rest) = (if is_for_program { board.to_request() } else { board.to_json() }, line(&request)?);
        Ok([&board.as_bytes()[..board.len() - 1], b",", &rest[1..]].concat())
    }

    /// Starts the clock.
    pub fn budget(&self) -> Budget {
        let time = self.time_limit_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Budget::new(Limits { time, memory: self.memory_limit_bytes, nodes: self.node_limit, threads: 1 })
            .seeded(self.seed)
    }
}

/// What a solver claims, in its answer or on the way. Nothing in it is checked yet, but for its `progress`.
#[derive(Default, Serialize, Deserialize)]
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
    pub metrics: Option<Box<RawValue>>,
    /// Only `false` means anything.
    #[serde(rename = "final", skip_serializing)]
    pub is_final: Option<Value>,
    /// What an outside program reported before. A built-in solver has `reports`.
    #[serde(skip)]
    pub progress: Option<Progress>,
    /// A built-in solver's improvements, which wait for its answer so that no pipe and no replay is timed.
    #[serde(default, rename = "floodlab_reports")]
    pub reports: Vec<Report>,
    /// A built-in solver's own measurements, which leave out the pipes and the JSON.
    #[serde(rename = "floodlab_cost")]
    pub cost: Option<Cost>,
}

impl Answer {
    /// Reads a line. A report of progress may have a bound and no moves.
    pub fn parse(line: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(line).or_else(|cause| {
            let Ok(mut keys) = serde_json::from_slice::<Map<_, _>>(line) else { return Err(cause) };
            if !keys.contains_key("lower_bound") || keys.insert("moves".into(), Value::Null).is_some() {
                return Err(cause);
            }
            serde_json::from_slice(&self::line(&keys)?).ok().filter(Self::is_progress).ok_or(cause)
        })
    }

    pub fn is_progress(&self) -> bool {
        self.is_final == Some(Value::Bool(false))
    }

    /// With the nodes and the metrics of an `earlier` line, where it has none.
    pub fn after(self, earlier: Option<Self>) -> Self {
        let Some(earlier) = earlier else { return self };
        Self { nodes: self.nodes.or(earlier.nodes), metrics: self.metrics.or(earlier.metrics), ..self }
    }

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
