//! Colour and bars. Both only back up words and numbers that are printed anyway.

use anstyle::AnsiColor;

use super::Style;
use crate::engine::model::State;

const BAR_WIDTH: usize = 8;

impl Style {
    fn paint(self, text: &str, look: anstyle::Style) -> String {
        if self.colour {
            format!("{look}{text}{look:#}")
        } else {
            text.to_owned()
        }
    }

    pub(super) fn bold(self, text: &str) -> String {
        self.paint(text, anstyle::Style::new().bold())
    }

    /// Colours the name of a state, or the Event type `Warning`. Other text stays as it is.
    pub(super) fn highlight(self, text: &str) -> String {
        if self.colour
            && let Some(colour) = colour_of(text)
        {
            return self.paint(text, colour.on_default());
        }
        text.to_owned()
    }
}

fn colour_of(text: &str) -> Option<AnsiColor> {
    if text == "Warning" {
        return Some(AnsiColor::Yellow);
    }
    match State::ALL
        .into_iter()
        .find(|state| state.to_string() == text)?
    {
        state if state.is_well() => Some(AnsiColor::Green),
        state if state.needs_a_person() => Some(AnsiColor::Red),
        State::Progressing | State::Waiting => Some(AnsiColor::Yellow),
        _ => None,
    }
}

/// The text after a bar that shows a share. The bar is empty only at 0, and full only from 1 up.
pub(super) fn with_bar(share: f64, text: &str) -> String {
    let filled = if share >= 1.0 {
        BAR_WIDTH
    } else if share > 0.0 {
        ((share * BAR_WIDTH as f64).round() as usize).clamp(1, BAR_WIDTH - 1)
    } else {
        0
    };
    format!(
        "{}{} {text}",
        "█".repeat(filled),
        "░".repeat(BAR_WIDTH - filled)
    )
}
