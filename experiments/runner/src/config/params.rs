//! An outside program's `params`, and the labels that tell a solver's settings apart.

use anyhow::Result;
use serde_json::{Map, Value};

use super::PlannedSolver;
use super::solvers::check_count;
use super::tree::Node;

/// A value is part of its solver's name, in every row.
const MAX_VALUE: usize = 200;

/// One value for each key, as a request has them.
pub type Params = Map<String, Value>;

/// Every combination of the values that are listed.
pub fn combinations(node: Node) -> Result<Vec<Params>> {
    let mut combinations = vec![Params::new()];
    for list in node.open_table()?.entries {
        let key = list.key;
        if !key.starts_with(char::is_alphanumeric) || !key.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
        {
            return Err(list.error("a parameter's name starts with a letter or digit, and may also hold `_-.`"));
        }
        check_count(list, combinations.len() * list.items()?.len())?;
        let checked = |item: Node| match text(&item.json()?) {
            text if text.len() <= MAX_VALUE && !text.contains(char::is_control) => Ok(text),
            _ => Err(item.error(format!("{key}: a value is one line of up to {MAX_VALUE} bytes: put more in a file"))),
        };
        let values = list.distinct(checked)?.into_iter().map(|(item, _)| item.json()).collect::<Result<Vec<_>>>()?;
        let extend = |before: &Params, value: &Value| {
            let mut params = before.clone();
            params.insert(key.into(), value.clone());
            params
        };
        combinations =
            combinations.iter().flat_map(|before| values.iter().map(|value| extend(before, value))).collect();
    }
    Ok(combinations)
}

/// A value as people read it.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The label of one of the `solvers` of a table. `{key}` stands for a value, and any other that varies is added.
pub fn label(pattern: &str, solver: &PlannedSolver, solvers: &[PlannedSolver]) -> String {
    let (mut label, mut rest) = (pattern.to_owned(), Vec::new());
    for (key, value) in &solver.parameters {
        let mark = format!("{{{key}}}");
        if pattern.contains(&mark) {
            label = label.replace(&mark, value);
        } else if solvers.iter().any(|other| other.parameters.get(key) != Some(value)) {
            rest.push(format!("{key}={value}"));
        }
    }
    if rest.is_empty() { label } else { format!("{label} ({})", rest.join(", ")) }
}
