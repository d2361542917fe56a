//! Text made safe for a terminal, and measured, cut and wrapped by its display width.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// However little room there is, a wrapped line gets this much.
const MIN_LINE_WIDTH: usize = 8;
/// No real text takes more. Without a limit, each line would measure all the rest of a value that is
/// one endless grapheme.
const MAX_BYTES_PER_COLUMN: usize = 32;
/// What ends a line of a shell command that goes on below.
const CONTINUATION: &str = " \\";

/// Whether a character could move the cursor, start an escape sequence, reorder the text around it
/// or hide text. Joiners and variation selectors are safe, and many scripts need them.
pub fn is_unsafe(c: char) -> bool {
    match c {
        // The marks, embeddings, overrides and isolates of direction.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' => {
            true
        }
        // The separators of lines and paragraphs.
        '\u{2028}' | '\u{2029}' => true,
        // Spaces and operators with no width, annotation marks, and tags.
        '\u{180e}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => true,
        '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}' => true,
        _ => c.is_control(),
    }
}

/// Replaces unsafe characters with escapes, and keeps line feeds. All text from the cluster passes
/// through here on its way to a terminal.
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

/// The text as [`neutralise`] leaves it, with its lines joined by spaces.
pub fn one_line(text: &str) -> String {
    let safe = neutralise(text);
    if safe.contains('\n') {
        safe.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    } else {
        safe.into_owned()
    }
}

/// How many columns of a terminal the text takes.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

/// How many rows the text takes on a terminal with this many columns. Colours take no room.
pub fn height(text: &str, columns: usize) -> usize {
    let mut rows = 0;
    for line in text.lines() {
        let visible = anstream::adapter::strip_str(line).to_string();
        rows += width(&visible).div_ceil(columns.max(1)).max(1);
    }
    rows
}

/// Splits the text into the longest start that fits, and the rest. No real grapheme is split.
fn split_at_width(text: &str, room: usize) -> (&str, &str) {
    if text.len() <= room {
        return (text, "");
    }
    let mut used = 0;
    let end = text.floor_char_boundary(room.saturating_mul(MAX_BYTES_PER_COLUMN));
    for (start, grapheme) in text[..end].grapheme_indices(true) {
        used += width(grapheme);
        if used > room {
            return text.split_at(start);
        }
    }
    text.split_at(end)
}

/// The text if it fits, or else its start and `...`.
pub fn truncate(text: &str, room: usize) -> String {
    if let (all, "") = split_at_width(text, room) {
        return all.to_owned();
    }
    let (start, _) = split_at_width(text, room.saturating_sub("...".len()));
    format!("{}...", start.trim_end())
}

/// Breaks one line into lines that fit `room`. Those after the first have `hang` less room.
pub fn wrap(line: &str, room: usize, hang: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = line.trim_end();
    let mut line_room = room;
    while !rest.is_empty() {
        let (first, others) = rest.split_at(break_position(rest, line_room.max(MIN_LINE_WIDTH)));
        lines.push(first.trim_end());
        rest = others.trim_start();
        line_room = room.saturating_sub(hang);
    }
    lines
}

/// Where the first line of a text ends: at a space, or else after punctuation in the line's second
/// half, or else in the middle of a word.
fn break_position(text: &str, room: usize) -> usize {
    let (fits, rest) = split_at_width(text, room);
    if rest.is_empty() || rest.starts_with(' ') {
        return fits.len();
    }
    if let Some(space) = fits.rfind(' ')
        && !fits[..space].trim().is_empty()
    {
        return space;
    }
    if let Some(mark) = fits.rfind([',', '.', '/'])
        && mark + 1 > fits.len() / 2
    {
        return mark + 1;
    }
    // A grapheme that is wider than a line is split. No character has more columns than bytes.
    if fits.is_empty() {
        text.floor_char_boundary(room)
    } else {
        fits.len()
    }
}

/// Breaks a command between its words, with backslashes, so that it can still be pasted. Lines
/// after the first have `hang` less room.
pub fn wrap_command(command: &str, room: usize, hang: usize) -> Vec<String> {
    if width(command) <= room {
        return vec![command.to_owned()];
    }
    let mut lines: Vec<String> = Vec::new();
    for word in shell_words(command) {
        let line_room = if lines.len() > 1 {
            room.saturating_sub(hang)
        } else {
            room
        };
        if let Some(line) = lines.last_mut() {
            if width(line) + " ".len() + width(word) + CONTINUATION.len() <= line_room {
                line.push(' ');
                line.push_str(word);
                continue;
            }
            line.push_str(CONTINUATION);
        }
        lines.push(word.to_owned());
    }
    lines
}

/// Splits a command at the spaces that are not quoted or escaped. The words keep their quotes.
fn shell_words(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut word_start = 0;
    let mut open_quote = None;
    let mut is_escaped = false;
    for (position, character) in command.char_indices() {
        match (open_quote, character) {
            _ if is_escaped => is_escaped = false,
            (None | Some('"'), '\\') => is_escaped = true,
            (None, '\'' | '"') => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            (None, ' ') => {
                words.push(&command[word_start..position]);
                word_start = position + 1;
            }
            _ => {}
        }
    }
    words.push(&command[word_start..]);
    words
}
