//! Ages and durations, in kubectl's style.

use jiff::{SignedDuration, Timestamp};

#[derive(Clone, Copy)]
struct Unit {
    seconds: u64,
    symbol: char,
}

const SECOND: Unit = Unit {
    seconds: 1,
    symbol: 's',
};
const MINUTE: Unit = Unit {
    seconds: 60,
    symbol: 'm',
};
const HOUR: Unit = Unit {
    seconds: 60 * MINUTE.seconds,
    symbol: 'h',
};
const DAY: Unit = Unit {
    seconds: 24 * HOUR.seconds,
    symbol: 'd',
};
const YEAR: Unit = Unit {
    seconds: 365 * DAY.seconds,
    symbol: 'y',
};

/// A length of time with at most two units, coarser as it grows: `90s`, `3m20s`, `5h`, `41d`.
pub fn duration(seconds: i64) -> String {
    let length = seconds.unsigned_abs();
    let units: &[Unit] = match length {
        0 => return "0s".to_owned(),
        s if s < 2 * MINUTE.seconds => &[SECOND],
        s if s < 10 * MINUTE.seconds => &[MINUTE, SECOND],
        s if s < 3 * HOUR.seconds => &[MINUTE],
        s if s < 8 * HOUR.seconds => &[HOUR, MINUTE],
        s if s < 2 * DAY.seconds => &[HOUR],
        s if s < 8 * DAY.seconds => &[DAY, HOUR],
        s if s < 2 * YEAR.seconds => &[DAY],
        s if s < 8 * YEAR.seconds => &[YEAR, DAY],
        _ => &[YEAR],
    };
    let sign = if seconds < 0 { "-" } else { "" };
    format!("{sign}{}", in_units(length, units))
}

/// A configured length of time, to the second: `1h30m`, `90d`.
pub fn exact_duration(length: SignedDuration) -> String {
    if length.subsec_nanos() != 0 || length.is_negative() || length.is_zero() {
        return format!("{length:#}").replace(' ', "");
    }
    in_units(
        length.as_secs().unsigned_abs(),
        &[DAY, HOUR, MINUTE, SECOND],
    )
}

/// Spells a length in these units, largest first. A unit of which there is none is left out.
fn in_units(mut seconds: u64, units: &[Unit]) -> String {
    let mut text = String::new();
    for unit in units {
        if seconds >= unit.seconds {
            text += &format!("{}{}", seconds / unit.seconds, unit.symbol);
        }
        seconds %= unit.seconds;
    }
    text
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
