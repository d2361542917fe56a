//! Kubernetes quantities (`500m`, `16Gi`) as numbers, and back.

use crate::base::value::Value;

const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL: [(&str, i32); 9] = [
    ("n", -9),
    ("u", -6),
    ("m", -3),
    ("k", 3),
    ("M", 6),
    ("G", 9),
    ("T", 12),
    ("P", 15),
    ("E", 18),
];

/// The amount that a quantity or a number stands for.
pub fn of(value: &Value) -> Option<f64> {
    match value {
        Value::Str(text) => parse(text),
        other => other.number(),
    }
}

pub fn parse(text: &str) -> Option<f64> {
    let text = text.trim();
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let number: f64 = digits.parse().ok()?;
    let suffix = &text[digits.len()..];
    let amount = if suffix.is_empty() {
        number
    } else if let Some(power) = BINARY.iter().position(|unit| *unit == suffix) {
        number * 1024_f64.powi(power as i32 + 1)
    } else {
        let (_, power) = DECIMAL.iter().find(|(unit, _)| *unit == suffix)?;
        // Dividing keeps 300m at exactly 0.3.
        if *power < 0 {
            number / 10_f64.powi(-power)
        } else {
            number * 10_f64.powi(*power)
        }
    };
    amount.is_finite().then_some(amount)
}

/// An amount as a short quantity: `500m`, `1.5`, `16Gi`, `2G`.
pub fn format(amount: f64) -> String {
    const MEBI: f64 = 1024.0 * 1024.0;
    let size = amount.abs();
    if size >= MEBI && amount % MEBI == 0.0 {
        return bytes(amount);
    }
    if size > 0.0005 && size < 0.9995 {
        return format!("{}m", (amount * 1000.0).round());
    }
    // Thousands stay as they are: 1500 reads better than 1.5k.
    for &(unit, power) in DECIMAL.iter().rev() {
        let scale = 10_f64.powi(power);
        if power >= 6 && size >= scale {
            return format!("{}{unit}", rounded(amount / scale, 2));
        }
    }
    rounded(amount, 3)
}

/// A number of bytes in binary units: `512B`, `1.5Gi`.
pub fn bytes(amount: f64) -> String {
    for (index, unit) in BINARY.iter().enumerate().rev() {
        let scaled = amount / 1024_f64.powi(index as i32 + 1);
        if scaled.abs() >= 1.0 {
            return format!("{}{unit}", rounded(scaled, 2));
        }
    }
    format!("{}B", rounded(amount, 0))
}

fn rounded(number: f64, places: i32) -> String {
    let scale = 10_f64.powi(places);
    // Adding zero turns -0 into 0.
    ((number * scale).round() / scale + 0.0).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_parses() {
        let amounts = ["300m", "2", "1.5Ki", "1e3", "2k", "1E"].map(parse);
        assert_eq!(amounts, [0.3, 2.0, 1536.0, 1000.0, 2000.0, 1e18].map(Some));
        assert_eq!(["", "Gi", "1GB", "inf", "1e999"].map(parse), [None; 5]);
    }

    #[test]
    fn quantities_come_back_short() {
        let shown = ["500m", "1500m", "16384Mi", "2G", "1000", "0"]
            .map(|text| format(parse(text).unwrap()));
        assert_eq!(shown, ["500m", "1.5", "16Gi", "2G", "1000", "0"]);
        assert_eq!(
            [512.0, 1536.0, 1_610_612_736.0].map(bytes),
            ["512B", "1.5Ki", "1.5Gi"]
        );
    }
}
