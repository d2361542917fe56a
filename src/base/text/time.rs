//! Ages and durations, in kubectl's style.

use jiff::{SignedDuration, Timestamp};

/// A length of time with at most two units, coarser as it grows: `90s`, `3m20s`, `5h`, `41d`.
pub fn duration(seconds: i64) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    const YEAR: u64 = 365 * DAY;
    let sign = if seconds < 0 { "-" } else { "" };
    let seconds = seconds.unsigned_abs();
    let (big, small) = match seconds {
        s if s < 2 * MINUTE => ((1, 's'), None),
        s if s < 10 * MINUTE => ((MINUTE, 'm'), Some((1, 's'))),
        s if s < 3 * HOUR => ((MINUTE, 'm'), None),
        s if s < 8 * HOUR => ((HOUR, 'h'), Some((MINUTE, 'm'))),
        s if s < 2 * DAY => ((HOUR, 'h'), None),
        s if s < 8 * DAY => ((DAY, 'd'), Some((HOUR, 'h'))),
        s if s < 2 * YEAR => ((DAY, 'd'), None),
        s if s < 8 * YEAR => ((YEAR, 'y'), Some((DAY, 'd'))),
        _ => ((YEAR, 'y'), None),
    };
    let rest = small
        .map(|(size, unit)| (seconds % big.0 / size, unit))
        .filter(|(rest, _)| *rest > 0);
    let rest = rest
        .map(|(rest, unit)| format!("{rest}{unit}"))
        .unwrap_or_default();
    format!("{sign}{}{}{rest}", seconds / big.0, big.1)
}

/// A configured length of time, to the second: `1h30m`, `90d`.
pub fn exact_duration(length: SignedDuration) -> String {
    if length.subsec_nanos() != 0 || length.is_negative() || length.is_zero() {
        return format!("{length:#}").replace(' ', "");
    }
    let seconds = length.as_secs();
    let parts = [
        (seconds / 86_400, 'd'),
        (seconds / 3600 % 24, 'h'),
        (seconds / 60 % 60, 'm'),
        (seconds % 60, 's'),
    ];
    parts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, unit)| format!("{number}{unit}"))
        .collect()
}

/// How old something is: `41d`. A clock that runs behind the cluster's gives `0s`.
pub fn age(then: Timestamp, now: Timestamp) -> String {
    duration(now.duration_since(then).as_secs().max(0))
}

/// `2d ago` or `in 30d`.
pub fn relative(then: Timestamp, now: Timestamp) -> String {
    match now.duration_since(then).as_secs() {
        ahead if ahead < 0 => format!("in {}", duration(-ahead)),
        past => format!("{} ago", duration(past)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_round_as_kubectl_does() {
        let shown = [
            0, 119, 200, 660, 11_000, 100_000, 180_000, 3_542_400, 70_000_000,
        ]
        .map(duration);
        assert_eq!(
            shown,
            [
                "0s", "119s", "3m20s", "11m", "3h3m", "27h", "2d2h", "41d", "2y80d"
            ]
        );
    }

    #[test]
    fn dates_may_lie_ahead() {
        let at = |day: &str| format!("{day}T00:00:00Z").parse().unwrap();
        assert_eq!(relative(at("2026-01-31"), at("2026-01-01")), "in 30d");
        assert_eq!(relative(at("2025-12-30"), at("2026-01-01")), "2d ago");
    }

    #[test]
    fn configured_durations_lose_nothing() {
        let shown =
            ["2160h0m0s", "90m", "1.5s", "0s"].map(|text| exact_duration(text.parse().unwrap()));
        assert_eq!(shown, ["90d", "1h30m", "1s500ms", "0s"]);
    }
}
