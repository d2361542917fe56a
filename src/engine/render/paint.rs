//! Colour and bars. Both only back up words and numbers that are printed anyway.

use anstyle::AnsiColor;

use super::Style;
use crate::engine::model::State;

const BAR: usize = 8;

impl Style {
    pub(super) fn paint(self, text: &str, look: anstyle::Style) -> String {
        if self.colour && !look.is_plain() {
            format!("{look}{text}{look:#}")
        } else {
            text.to_owned()
        }
    }

    pub(super) fn bold(self, text: &str) -> String {
        self.paint(text, anstyle::Style::new().bold())
    }

    /// Colours the name of a state, or the word `Warning`.
    pub(super) fn word(self, word: &str) -> String {
        if !self.colour {
            return word.to_owned();
        }
        let colour = match State::ALL
            .into_iter()
            .find(|state| state.to_string() == word)
        {
            Some(state) if state.is_well() => AnsiColor::Green,
            Some(state) if state.needs_a_person() => AnsiColor::Red,
            Some(State::Progressing | State::Waiting) => AnsiColor::Yellow,
            None if word == "Warning" => AnsiColor::Yellow,
            _ => return word.to_owned(),
        };
        self.paint(word, colour.on_default())
    }
}

/// A bar that is empty only at nothing and full only at everything.
pub(super) fn bar(share: f64) -> String {
    let filled = match share {
        all if all >= 1.0 => BAR,
        some if some > 0.0 => ((some * BAR as f64).round() as usize).clamp(1, BAR - 1),
        _ => 0,
    };
    "█".repeat(filled) + &"░".repeat(BAR - filled)
}
