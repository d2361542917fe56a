//! kubectl's JSONPath dialect, respelled as RFC 9535.

/// A path in the standard's spelling.
pub struct Standard {
    pub text: String,
    /// For each byte of `text`, the character of the original that it came from.
    origins: Vec<usize>,
}

impl Standard {
    /// The position in the original, in characters, of a byte of `text`.
    pub fn origin(&self, offset: usize) -> usize {
        self.origins
            .get(offset)
            .or(self.origins.last())
            .copied()
            .unwrap_or_default()
    }

    /// Whether a number or a filter's path would start here.
    fn is_before_operand(&self) -> bool {
        self.text
            .trim_end()
            .ends_with(['[', '(', ',', ':', '=', '<', '>'])
    }

    fn push(&mut self, text: &str, origin: usize) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }
}

/// Accepts braces, `@` or nothing in place of `$`, `\.` in names, names with `-` or `/`, a dot before
/// a bracket, `[]` for the first element, a filter's path with no `@`, and numbers such as `+1` and `01`.
pub fn standardise(source: &str) -> Standard {
    let all: Vec<char> = source.trim_end().chars().collect();
    let mut chars = all.as_slice();
    let mut at = skip_spaces(chars, 0);
    if chars.get(at) == Some(&'{')
        && let [inside @ .., '}'] = chars
    {
        chars = inside;
        at = skip_spaces(chars, at + 1);
    }
    let mut out = Standard {
        text: String::new(),
        origins: Vec::new(),
    };
    match chars.get(at) {
        Some('$') => {}
        Some('@') => {
            out.push("$", at);
            at += 1;
        }
        Some('.' | '[') => out.push("$", at),
        _ => {
            out.push("$", at);
            at = copy_name(chars, at, &mut out);
        }
    }
    while let Some(&c) = chars.get(at) {
        let next = chars.get(at + 1).copied();
        let in_number =
            matches!(out.text.as_bytes(), [.., b'0'..=b'9']) && matches!(next, Some('0'..='9'));
        at = match (c, next) {
            ('\'' | '"', _) => copy_string(chars, at, &mut out),
            ('.', Some('.')) => {
                out.push("..", at);
                copy_name(chars, at + 2, &mut out)
            }
            ('.', Some('[')) => at + 1,
            ('[', Some(']')) => {
                out.push("[0]", at);
                at + 2
            }
            ('.', None) if out.text == "$" => at + 1,
            ('+', Some('0'..='9')) | ('0', Some('0'..='9')) if out.is_before_operand() => at + 1,
            ('.', Some(next)) if (is_name(next) || next == '\\') && !in_number => {
                // In a filter, a path with no start begins at the element.
                if out.is_before_operand() {
                    out.push("@", at);
                }
                copy_name(chars, at + 1, &mut out)
            }
            _ => {
                out.push(c.encode_utf8(&mut [0; 4]), at);
                at + 1
            }
        };
    }
    out.text.truncate(out.text.trim_end().len());
    out.origins.push(at);
    out
}

fn skip_spaces(chars: &[char], from: usize) -> usize {
    let spaces = chars.iter().skip(from).take_while(|c| c.is_whitespace());
    from + spaces.count()
}

fn is_name(c: char) -> bool {
    !c.is_whitespace() && !".,[]{}()$@*=!<>&|'\"\\?".contains(c)
}

/// Writes the dotted name at `start`, if there is one, in brackets. Returns where it ends.
fn copy_name(chars: &[char], start: usize, out: &mut Standard) -> usize {
    let mut at = start;
    let mut key = String::new();
    while let Some(&c) = chars.get(at) {
        match (c, chars.get(at + 1)) {
            ('\\', Some(&escaped)) => {
                key.push(escaped);
                at += 2;
            }
            _ if is_name(c) => {
                key.push(c);
                at += 1;
            }
            _ => break,
        }
    }
    if !key.is_empty() {
        out.push(&format!("[{}]", serde_json::Value::from(key)), start);
    }
    at
}

/// Copies the string at `start`, without the backslashes that kubectl allows before dots and dashes. Returns where it ends.
fn copy_string(chars: &[char], start: usize, out: &mut Standard) -> usize {
    let mut at = start;
    while let Some(&c) = chars.get(at) {
        match (c, chars.get(at + 1)) {
            ('\\', Some('.')) => out.push(".", at),
            ('\\', Some('-')) => out.push("-", at),
            ('\\', Some(escaped)) => out.push(&format!("\\{escaped}"), at),
            _ => out.push(c.encode_utf8(&mut [0; 4]), at),
        }
        if at > start && c == chars[start] {
            return at + 1;
        }
        at += if c == '\\' { 2 } else { 1 };
    }
    chars.len()
}
