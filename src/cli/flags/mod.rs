//! The groups of flags that several commands share.
//!
//! `objects`, `printers` and `connection` each resolve into plain options for [`crate::source`],
//! and read nothing themselves. `filters` narrows down what was found.

mod connection;
mod filters;
mod objects;
mod printers;

use std::time::Duration;

use jiff::SignedDuration;

pub use self::connection::ConnectionFlags;
pub use self::filters::Filters;
pub use self::objects::ObjectFlags;
pub use self::printers::PrinterFlags;
use crate::engine::model::State;

/// Parses the name of a state, in any case.
pub fn state(word: &str) -> Result<State, String> {
    let mut names = Vec::new();
    for state in State::ALL {
        let name = state.to_string();
        if name.eq_ignore_ascii_case(word) {
            return Ok(state);
        }
        names.push(name);
    }
    Err(format!("a state is one of {}", names.join(", ")))
}

/// Parses a duration as kubectl takes it: `90s`, `1m30s`, or bare seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let length = if let Ok(seconds) = text.parse() {
        Duration::from_secs(seconds)
    } else if let Ok(signed) = text.parse::<SignedDuration>()
        && !signed.is_negative()
    {
        signed.unsigned_abs()
    } else {
        return Err("a duration is written like 30s, 5m or 1h30m");
    };
    // A longer one would overflow the clock that it is added to.
    Ok(length.min(Duration::from_secs(u32::MAX.into())))
}

#[cfg(test)]
mod tests {
    #[test]
    fn durations_read_as_in_kubectl() {
        let millis = |text| super::duration(text).ok().map(|length| length.as_millis());
        assert_eq!(
            ["5", "1m30s", "250ms", "1.5h", "0"].map(millis),
            [5000, 90_000, 250, 5_400_000, 0].map(Some)
        );
        assert_eq!(["", "-1s", "soon"].map(millis), [None; 3]);
    }
}
