//! Numbers, times, trees and names as people read them.
//!
//! This file has the words and lists. `quantity`, `time`, `tree` and `wildcard` each have their own.

pub mod quantity;
pub mod time;
pub mod tree;
pub mod wildcard;

/// `1 Pod`, `2 Pods`.
pub fn count(number: usize, noun: &str) -> String {
    if number == 1 {
        format!("1 {noun}")
    } else {
        format!("{number} {}", plural(noun))
    }
}

/// The plural that Kubernetes' code generators would give a kind.
pub fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        format!("{stem}ies")
    } else if noun.ends_with(['s', 'x']) || noun.ends_with("ch") || noun.ends_with("sh") {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn and_list<T: AsRef<str>>(items: &[T]) -> String {
    list_with("and", items)
}

/// `a`, `a or b`, `a, b or c`.
pub fn or_list<T: AsRef<str>>(items: &[T]) -> String {
    list_with("or", items)
}

fn list_with<T: AsRef<str>>(conjunction: &str, items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The note at the end of a list that was cut, such as `+3 more`.
pub fn more(left: usize) -> String {
    format!("+{left} more")
}

/// The first `limit` items, then how many are left.
pub fn first_few(items: impl IntoIterator<Item = String>, limit: usize) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > limit {
        let left = items.split_off(limit).len();
        items.push(more(left));
    }
    items
}

/// At most `limit` characters, then how many are left.
pub fn cut(text: &str, limit: usize) -> String {
    use unicode_segmentation::UnicodeSegmentation;
    // Cutting less than the note's own length would gain nothing.
    const NOTE: usize = 16;
    if text.len() <= limit.saturating_add(NOTE) {
        return text.to_owned();
    }
    let Some((end, _)) = text.grapheme_indices(true).nth(limit) else {
        return text.to_owned();
    };
    let (kept, rest) = text.split_at(end);
    match rest.chars().count() {
        left if left > NOTE => format!("{}... (+{left} chars)", kept.trim_end()),
        _ => text.to_owned(),
    }
}

/// The text on one line, with single spaces.
pub fn squash(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text as one word of a suggested command.
pub fn shell_word(text: &str) -> String {
    let is_plain = text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_./:=,@".contains(c));
    if is_plain && !text.is_empty() {
        return text.to_owned();
    }
    shlex::try_quote(&text.replace(char::is_control, " "))
        .map(Into::into)
        .unwrap_or_default()
}

/// The candidate that `word` is most likely a typo of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 253;
    let word = word.to_lowercase();
    if word.len() > LONGEST_NAME {
        return None;
    }
    let most_edits = (word.len() / 3).max(1);
    let mut near = Vec::new();
    for name in candidates {
        let edits = strsim::osa_distance(&word, &name.to_lowercase());
        if edits <= most_edits {
            near.push((edits, name));
        }
    }
    let (_, name) = near.into_iter().min()?;
    Some(name)
}

/// `; did you mean "x"?`, or nothing.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(word, candidates) {
        Some(name) => format!("; did you mean {name:?}?"),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_follow_the_generators() {
        assert_eq!(
            ["Policy", "Gateway", "Class", "Job"].map(plural),
            ["Policies", "Gateways", "Classes", "Jobs"]
        );
    }

    #[test]
    fn a_cut_says_what_is_left() {
        assert_eq!(cut(&"é".repeat(40), 3), "ééé... (+37 chars)");
        assert_eq!(cut("short enough", 3), "short enough");
        assert_eq!(
            first_few(["a", "b", "c"].map(String::from), 1),
            ["a", "+2 more"]
        );
    }

    #[test]
    fn hostile_names_stay_one_word() {
        for name in ["a b", "$(reboot)", "it's; rm -rf /", ""] {
            assert_eq!(shlex::split(&shell_word(name)).unwrap(), [name]);
        }
        assert_eq!(shell_word("job/a-1"), "job/a-1");
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert_eq!(nearest("nigthly", ["daily", "nightly"]), Some("nightly"));
        assert_eq!(nearest("gpu", ["daily", "nightly"]), None);
    }
}
