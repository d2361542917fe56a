//! Removes template syntax from a stamp. A policy engine may read `{{ x }}` as a variable anywhere
//! in a policy, its annotations included, and refuse the policy because of it.

/// The text with `{{ x }}` as `<x>`. However the braces are nested or cut off, no `{{` is left.
pub(super) fn defuse(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    let mut open = 0_usize;
    while let Some(next) = rest.chars().next() {
        if let Some(inside) = rest.strip_prefix("{{") {
            out.push('<');
            rest = inside.trim_start_matches(' ');
            open += 1;
        } else if open > 0
            && let Some(after) = rest.strip_prefix("}}")
        {
            out.truncate(out.trim_end_matches(' ').len());
            out.push('>');
            rest = after;
            open -= 1;
        } else {
            out.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::defuse;

    #[test]
    fn variables_become_angle_brackets() {
        assert_eq!(
            defuse("by {{ request.userInfo }} in {{a.{{ b }}}}"),
            "by <request.userInfo> in <a.<b>>"
        );
        assert_eq!(
            defuse("{a={b=1}} cut off: {{ requ..."),
            "{a={b=1}} cut off: <requ..."
        );
    }

    #[test]
    fn no_arrangement_of_braces_survives() {
        for number in 0..4_usize.pow(7) {
            let text: String = (0..7)
                .map(|place| ['{', '}', ' ', 'é'][number >> (2 * place) & 3])
                .collect();
            assert!(!defuse(&text).contains("{{"), "{text:?}");
        }
    }
}
