//! Masks a snapshot's target, except for the values that its summary shows.
//!
//! To learn which those are, each value that the redactor would mask is put between two tags of its
//! own, and the object is summarised once more. A value is shown if both of its tags reach the
//! summary. So the cost does not grow with the number of values, and a value that only steers a
//! Printer, or that happens to equal something shown, stays masked.

use std::cell::Cell;
use std::collections::HashSet;

use crate::base::object::Object;
use crate::base::redact::{self, MASK, Replace};
use crate::engine::model::Summary;

/// Tags are characters of Unicode's two private-use planes: one plane opens, and the other closes.
const OPENING_TAGS: u32 = 0xF_0000;
const CLOSING_TAGS: u32 = 0x10_0000;
/// The size of a plane. Any further values of one object are masked.
const MAX_TAGGED: u32 = 0xFFFE;
/// Summaries cut long texts. One counts as shown if this many bytes are, up to the end of a word.
const OPENING_WORDS: usize = 32;

type Redaction = fn(&Object, Replace<'_>) -> Object;

/// The summary's object with its credentials and commands masked, where the summary does not show them.
pub fn mask_unshown(summary: &Summary, summarise: &impl Fn(&Object) -> Summary) -> Object {
    let mut object = summary.object.clone();
    // Credentials go first, so that a command which is shown keeps those inside it masked.
    for redaction in [redact::object_with as Redaction, redact::commands_with] {
        let tagged = redact_numbered(&object, redaction, tagged);
        if tagged == object {
            continue;
        }
        // The object's own text may hold such characters, and they prove nothing.
        let shown = &tags_in(&summarise(&tagged)) - &tags_in(summary);
        object = redact_numbered(&object, redaction, |number, value| match Tags::of(number) {
            Some(tags) if shown.contains(&tags.opening) && shown.contains(&tags.closing) => {
                redact::message(value).unwrap_or(value.to_owned())
            }
            _ => MASK.to_owned(),
        });
    }
    object
}

/// Redacts, and gives `replace` each value with its number. A template's variables are left
/// alone, since a Printer may show those and mask the rest.
fn redact_numbered(
    object: &Object,
    redaction: Redaction,
    replace: impl Fn(u32, &str) -> String,
) -> Object {
    let count = Cell::new(0_u32);
    let numbered = |value: &str| replace(count.replace(count.get().saturating_add(1)), value);
    redaction(object, &|value| {
        // A wildcard such as `?*` is a policy's pattern, which a Printer puts into words.
        if value.trim_matches(['?', '*']).is_empty() {
            return value.to_owned();
        }
        redact::literals_with(value, &numbered)
    })
}

struct Tags {
    opening: char,
    closing: char,
}

impl Tags {
    fn of(number: u32) -> Option<Self> {
        if number >= MAX_TAGGED {
            return None;
        }
        Some(Self {
            opening: char::from_u32(OPENING_TAGS + number)?,
            closing: char::from_u32(CLOSING_TAGS + number)?,
        })
    }
}

fn tagged(number: u32, value: &str) -> String {
    let Some(Tags { opening, closing }) = Tags::of(number) else {
        return MASK.to_owned();
    };
    let least = value.floor_char_boundary(OPENING_WORDS);
    let rest_of_word = value[least..].find(char::is_whitespace);
    let (start, rest) = value.split_at(least + rest_of_word.unwrap_or(value.len() - least));
    format!("{opening}{start}{closing}{rest}")
}

/// The tags in a summary's JSON, which holds all that its text does.
fn tags_in(summary: &Summary) -> HashSet<char> {
    let json = serde_json::to_string(summary).unwrap_or_default();
    json.chars()
        .filter(|character| u32::from(*character) >= OPENING_TAGS)
        .collect()
}
