//! Numbers as people read them.

/// `value` rounded to `digits` significant digits, with no exponent and no trailing zeros.
pub fn significant(value: f64, digits: usize) -> String {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value).to_string()
}

/// Any number, short enough for an axis.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// A time in the largest unit that keeps it at 1 or more.
pub fn seconds(value: f64) -> String {
    let (factor, unit) = match value {
        0.9995.. => (1.0, "s"),
        0.0009995.. => (1e3, "ms"),
        _ => (1e6, "µs"),
    };
    format!("{} {unit}", significant(value * factor, if value < 1000.0 { 3 } else { 6 }))
}

/// Bytes in decimal units, which suit a log axis.
pub fn bytes(value: f64) -> String {
    let power = (value.max(1.0).log10() / 3.0).min(4.0) as usize;
    format!("{} {}", significant(value / 1e3_f64.powi(power as i32), 3), ["B", "kB", "MB", "GB", "TB"][power])
}

/// A percentage with one decimal. Only an exact zero shows as zero.
pub fn percent(value: f64) -> String {
    match value {
        0.0 => "0".to_owned(),
        ..0.05 => significant(value, 1),
        _ => format!("{value:.1}"),
    }
}

/// A p-value, as papers print it.
pub fn p_value(value: f64) -> String {
    if value < 0.001 {
        "< 0.001".to_owned()
    } else {
        significant(value, if (0.0495..0.0505).contains(&value) { 4 } else { 2 })
    }
}

/// The same, after its name.
pub fn p_clause(value: f64) -> String {
    let shown = p_value(value);
    format!("p {}{shown}", if shown.starts_with('<') { "" } else { "= " })
}

/// A mean number of moves. Only an exact zero shows as zero.
pub fn moves(value: f64) -> String {
    if value != 0.0 && value.abs() < 0.01 { significant(value, 1) } else { format!("{value:.2}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_a_readable_unit() {
        let shown = [0.000_012_34, 0.001, 0.099_96, 0.999_9, 60.0, 3_661.0].map(seconds);
        assert_eq!(shown, ["12.3 µs", "1 ms", "100 ms", "1 s", "60 s", "3661 s"]);
    }
}
