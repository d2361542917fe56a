//! Text made safe for a terminal, and measured, cut and wrapped by its display width.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether a character could move the cursor, start an escape sequence or reorder the text around it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// Spells out unsafe characters. Line feeds stay. All text from outside passes here on its way to a terminal.
pub fn neutralise(text: &str) -> Cow<'_, str> {
    if !text.contains(|c| c != '\n' && is_unsafe(c)) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\t' => safe.push_str("  "),
            c if c != '\n' && is_unsafe(c) => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe.into()
}

/// Safe text on one line.
pub fn one_line(text: &str) -> String {
    let safe = neutralise(text);
    if safe.contains('\n') {
        safe.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    } else {
        safe.into_owned()
    }
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

/// How many rows of a terminal some lines take, colours and all.
pub fn height(text: &str, columns: usize) -> usize {
    let rows = |line: &str| {
        width(&anstream::adapter::strip_str(line).to_string())
            .div_ceil(columns.max(1))
            .max(1)
    };
    text.lines().map(rows).sum()
}

/// The longest start that fits, never splitting a grapheme, and the rest.
fn split_at_width(text: &str, room: usize) -> (&str, &str) {
    if text.len() <= room {
        return (text, "");
    }
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += width(grapheme);
        used > room
    });
    text.split_at(overflow.map_or(text.len(), |(at, _)| at))
}

pub fn truncate(text: &str, room: usize) -> String {
    match split_at_width(text, room) {
        (all, "") => all.to_owned(),
        _ => format!(
            "{}...",
            split_at_width(text, room.saturating_sub(3)).0.trim_end()
        ),
    }
}

/// Breaks one line at spaces. Later lines have `hang` less room, and a word longer than a line is broken.
pub fn wrap(line: &str, room: usize, hang: usize) -> Vec<&str> {
    const NARROWEST: usize = 8;
    let (mut lines, mut rest) = (Vec::new(), line.trim_end());
    while !rest.is_empty() {
        let room = room
            .saturating_sub(if lines.is_empty() { 0 } else { hang })
            .max(NARROWEST);
        let (fits, over) = split_at_width(rest, room);
        let space = || fits.rfind(' ').filter(|&at| !fits[..at].trim().is_empty());
        let end = match over.chars().next() {
            None | Some(' ') => fits.len(),
            Some(next) => space()
                .or_else(|| {
                    fits.rfind([',', '.', '/'])
                        .map(|at| at + 1)
                        .filter(|&at| at > fits.len() / 2)
                })
                .unwrap_or(
                    fits.len()
                        .max(next.len_utf8() * usize::from(fits.is_empty())),
                ),
        };
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    lines
}

/// Breaks a command between its words, with backslashes, so that it can still be pasted.
pub fn wrap_command(command: &str, room: usize, hang: usize) -> Vec<String> {
    let (mut quote, mut escaped) = (None, false);
    let words = command.split(|c| {
        match (quote, c) {
            _ if escaped => escaped = false,
            (None | Some('"'), '\\') => escaped = true,
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            _ => return c == ' ' && quote.is_none(),
        }
        false
    });
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let room = room.saturating_sub(if lines.len() > 1 { hang } else { 0 });
        match lines.last_mut() {
            Some(line) if width(command) <= room || width(line) + width(word) + 3 <= room => {
                line.push(' ');
                line.push_str(word);
            }
            last => {
                last.into_iter().for_each(|line| line.push_str(" \\"));
                lines.push(word.to_owned());
            }
        }
    }
    lines
}
