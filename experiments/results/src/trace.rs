//! How a run's best solution and bound came about.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// A run's improvements in order, of which the last is its answer. Empty if it reported nothing before that.
///
/// It is one cell of its run's row, so the two cannot be parted: `[[seconds, length, lower_bound], ...]` in JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace(pub Vec<Improvement>);

/// The best that a run had at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Improvement {
    /// Of wall-clock time since the run began.
    pub seconds: f64,
    /// `None` before the first solution.
    pub length: Option<usize>,
    /// What had been proved.
    pub lower_bound: usize,
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_empty() {
            return serializer.serialize_str("");
        }
        let points = Vec::from_iter(self.0.iter().map(|point| (point.seconds, point.length, point.lower_bound)));
        serializer.serialize_str(&serde_json::to_string(&points).map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Trace {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let points = match String::deserialize(deserializer)?.as_str() {
            "" => Vec::new(),
            json => serde_json::from_str(json).map_err(|cause| de::Error::custom(format!("its trace: {cause}")))?,
        };
        let improvement = |(seconds, length, lower_bound)| Improvement { seconds, length, lower_bound };
        Ok(Self(points.into_iter().map(improvement).collect()))
    }
}
