//! Patterns in which `*` stands for any run of characters, and `?` for one.

/// Whether the whole text fits the pattern. The work is at most the product of their lengths.
pub fn matches(pattern: &str, text: &str) -> bool {
    let mut wanted = pattern.chars();
    let mut given = text.chars();
    // Where to go on from if the last `*` has to take one more character.
    let mut retry = None;
    loop {
        let next = wanted.next();
        if next == Some('*') {
            retry = Some((wanted.clone(), given.clone()));
            continue;
        }
        match (next, given.next()) {
            (None, None) => return true,
            (Some(a), Some(b)) if a == b || a == '?' => continue,
            _ => {}
        }
        let Some((after_star, rest)) = &mut retry else {
            return false;
        };
        if rest.next().is_none() {
            return false;
        }
        wanted = after_star.clone();
        given = rest.clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_must_fit_the_whole_text() {
        for (pattern, text) in [
            ("", ""),
            ("*", ""),
            ("dev-*", "dev-"),
            ("?*", "é"),
            ("*a*b", "aab ab"),
        ] {
            assert!(matches(pattern, text), "{pattern} {text}");
        }
        for (pattern, text) in [
            ("", "a"),
            ("?*", ""),
            ("dev", "dev-1"),
            ("*a", "ab"),
            ("a.c", "abc"),
        ] {
            assert!(!matches(pattern, text), "{pattern} {text}");
        }
    }
}
