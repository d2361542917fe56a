//! Finds credentials inside a text.
//!
//! The text is read once, word by word. A word such as `https`, `password`, `--token` or `Bearer`
//! says that a credential may follow, and a rule for that kind of word finds its extent.

use std::ops::Range;

use super::names::{is_credential, is_numeric_credential, is_secret, is_word};
use super::{MASK, Replace, url};

/// What kind of text it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// Sentences, where `token: not found` gives nothing away.
    Prose,
    /// A script, a command line or a configuration file.
    Settings,
}

const AUTHORIZATION_SCHEMES: &[&str] = &["basic", "bearer", "token", "negotiate", "apikey"];

/// The text with its credentials replaced, if it has any.
pub(super) fn redact(text: &str, syntax: Syntax, replace: Replace<'_>) -> Option<String> {
    let scanner = Scanner { text, syntax };
    let mut redacted = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(word) = scanner.next_word(at) {
        at = word.end;
        if let Some(found) = scanner.credential_at(word)
            && may_be_credential(&text[found.clone()])
        {
            redacted.push_str(&text[copied..found.start]);
            redacted.push_str(&replace(&text[found.clone()]));
            copied = found.end;
            at = found.end;
        }
    }
    if copied == 0 {
        return None;
    }
    Some(redacted + &text[copied..])
}

/// A variable, a wildcard, a boolean or a mask is no credential, whatever it is called.
fn may_be_credential(value: &str) -> bool {
    !is_placeholder(value)
        && value.contains(char::is_alphanumeric)
        && !matches!(value.trim_end_matches('.'), "true" | "false" | "null")
}

/// Whether a text starts with a mask, or with a variable of a template or a shell.
pub(super) fn is_placeholder(text: &str) -> bool {
    match text.as_bytes() {
        [b'{', b'{', ..] | [b'$', b'{' | b'(', ..] => true,
        [b'$', b'A'..=b'Z', b'A'..=b'Z' | b'_', ..] => true,
        _ => text.starts_with(MASK),
    }
}

/// Whether a value in a sentence is unlike a word: it mixes letters and digits, or is a passphrase
/// of hyphenated words. `x509:` opens the next clause of an error, and a path only says where a
/// credential is kept.
fn looks_generated(value: &str) -> bool {
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    let letters = value.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_mixed = digits > 0 || value.matches(['-', '_']).count() >= 2;
    is_mixed && letters > 0 && digits + letters >= 6 && !value.contains([':', '/'])
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.')
}

/// The `=` or `:` between a name and its value.
struct Separator {
    is_colon: bool,
    /// Whether the name is in quotes, as in JSON.
    follows_quote: bool,
    has_space: bool,
    value_start: usize,
}

/// All positions are byte offsets into `text`.
struct Scanner<'a> {
    text: &'a str,
    syntax: Syntax,
}

impl Scanner<'_> {
    fn next_word(&self, from: usize) -> Option<Range<usize>> {
        let start = from + self.text[from..].bytes().position(is_word_byte)?;
        let length = self.text[start..]
            .bytes()
            .position(|byte| !is_word_byte(byte));
        Some(start..start + length.unwrap_or(self.text.len() - start))
    }

    /// The position after any of these characters at `from`.
    fn skip(&self, from: usize, characters: &[char]) -> usize {
        self.text.len() - self.text[from..].trim_start_matches(characters).len()
    }

    /// The text from `start` up to the first of these characters.
    fn until(&self, start: usize, ends: &[char]) -> Range<usize> {
        let rest = &self.text[start..];
        start..start + rest.find(ends).unwrap_or(rest.len())
    }

    /// The credential that this word is, or that it introduces.
    fn credential_at(&self, word: Range<usize>) -> Option<Range<usize>> {
        let name = &self.text[word.clone()];
        let rest = &self.text[word.end..];
        if let Some(address) = rest.strip_prefix("://") {
            let login = url::login(name, address)?;
            let start = self.text.len() - address.len();
            return Some(start + login.start..start + login.end);
        }
        // A JSON Web Token has three parts, of which the first is `{"...` in base64.
        if name.starts_with("eyJ") && name.matches('.').count() >= 2 {
            return Some(word);
        }
        if name.ends_with("-----BEGIN") {
            return self.private_key(word.end - "-----BEGIN".len());
        }
        if let Some(separator) = self.separator(word.end) {
            return self.assigned_value(word, &separator);
        }
        if rest.starts_with('>') {
            self.element_text(word)
        } else if !rest.starts_with(' ') {
            None
        } else if name.eq_ignore_ascii_case("bearer") {
            self.bearer_token(word.end)
        } else if name.starts_with('-') {
            self.flag_value(name, word.end)
        } else {
            None
        }
    }

    /// A PEM block that holds a private key. One that is cut short runs to the end of the text.
    fn private_key(&self, start: usize) -> Option<Range<usize>> {
        const LABEL_END: &str = "PRIVATE KEY";
        let block = &self.text[start..];
        let body = block[..block.floor_char_boundary(48)].find(LABEL_END)? + LABEL_END.len();
        let end = match block[body..].find(LABEL_END) {
            Some(footer) => self.skip(start + body + footer + LABEL_END.len(), &['-']),
            None => self.text.len(),
        };
        Some(start..end)
    }

    /// The text in `<password>x</password>`.
    fn element_text(&self, word: Range<usize>) -> Option<Range<usize>> {
        let name = &self.text[word.clone()];
        if !self.text[..word.start].ends_with('<') || !is_secret(name) {
            return None;
        }
        let value = self.until(word.end + 1, &['<']);
        let is_closed = self.text[value.end..].starts_with("</");
        (is_closed && is_credential(name, &self.text[value.clone()])).then_some(value)
    }

    fn bearer_token(&self, after_word: usize) -> Option<Range<usize>> {
        let token = self.value(self.skip(after_word, &[' ']))?;
        let text = &self.text[token.clone()];
        let is_sentence = match self.syntax {
            Syntax::Prose => is_word(text),
            Syntax::Settings => matches!(text, "token" | "tokens" | "auth" | "authentication"),
        };
        // A server's challenge reads `Bearer realm="..."`.
        if is_sentence || text.starts_with("realm=") || text.starts_with("error=") {
            return None;
        }
        Some(token)
    }

    /// The value in `--password x`, or the password in `-u name:password`.
    fn flag_value(&self, flag: &str, after_flag: usize) -> Option<Range<usize>> {
        let is_user = matches!(flag, "-u" | "--user");
        if !is_user && !is_secret(flag) {
            return None;
        }
        let value = self.value(self.skip(after_flag, &[' ']))?;
        let text = &self.text[value.clone()];
        if is_user {
            let (_, password) = text.split_once(':')?;
            let is_group_id = password.parse::<u32>().is_ok();
            let is_date_format = text.starts_with('+');
            if is_group_id || is_date_format || password.starts_with("//") {
                return None;
            }
            return Some(value.end - password.len()..value.end);
        }
        let is_sentence = self.syntax == Syntax::Prose && is_word(text);
        if is_sentence || text.starts_with('-') || !is_credential(flag, text) {
            return None;
        }
        Some(value)
    }

    fn separator(&self, after_name: usize) -> Option<Separator> {
        let after_quote = self.skip(after_name, &['\\', '"', '\'']);
        let at = self.skip(after_quote, &[' ']);
        let is_colon = match self.text.as_bytes()[at..] {
            // These are operators.
            [b'=', b'=' | b'~' | b'>', ..] | [b':', b':', ..] => return None,
            [b'=', ..] => false,
            [b':', ..] if at == after_quote => true,
            _ => return None,
        };
        let value_start = self.skip(at + 1, &[' ', '\t']);
        Some(Separator {
            is_colon,
            follows_quote: after_quote > after_name,
            has_space: value_start > after_quote + 1,
            value_start,
        })
    }

    /// The value in `name=value`, `name: value` or `"name": "value"`, if it is a credential.
    fn assigned_value(&self, word: Range<usize>, separator: &Separator) -> Option<Range<usize>> {
        let name = &self.text[word.clone()];
        let start = separator.value_start;
        if !separator.is_colon && !separator.has_space && self.is_signing_parameter(&word) {
            return self.value(start);
        }
        if name.eq_ignore_ascii_case("cookie") && separator.is_colon {
            let first_name = self.next_word(start)?;
            if !self.text[first_name.end..].starts_with('=') {
                return None;
            }
            return Some(self.header_value(start));
        }
        let is_registry_login = name == "auth" && self.is_json(separator);
        if !is_secret(name) && !is_registry_login {
            return None;
        }
        if name.to_ascii_lowercase().ends_with("authorization") {
            return self.authorization(separator);
        }
        if self.syntax == Syntax::Settings
            && let Some(block) = self.block_scalar(word.start, start)
        {
            return Some(block);
        }
        let is_header = name.starts_with("X-");
        let needs_evidence = self.could_be_punctuation(separator) && !is_header;
        if needs_evidence && !separator.has_space {
            // As in an ARN, or in an image's `name:tag`.
            return None;
        }
        let value = self.value(start)?;
        let text = &self.text[value.clone()];
        let is_count = text.parse::<u32>().is_ok() && !is_numeric_credential(name);
        if is_count || !is_credential(name, text) || needs_evidence && !looks_generated(text) {
            return None;
        }
        Some(value)
    }

    /// Whether the separator may only be part of a sentence.
    fn could_be_punctuation(&self, separator: &Separator) -> bool {
        self.syntax == Syntax::Prose
            && (separator.is_colon || separator.has_space)
            && !self.is_json(separator)
    }

    /// Whether both the name and the value are in quotes, unlike in `secret "db": not found`.
    fn is_json(&self, separator: &Separator) -> bool {
        let value = self.skip(separator.value_start, &['\\']);
        separator.follows_quote && self.text[value..].starts_with(['"', '\''])
    }

    fn is_signing_parameter(&self, word: &Range<usize>) -> bool {
        let before = &self.text[..word.start];
        let name = &self.text[word.clone()];
        // JSON from Go spells `&` as `\u0026`, and XML as `&amp;`.
        match name.strip_prefix("u0026") {
            Some(name) => url::is_signing_parameter(name),
            None if before.ends_with(['?', '&']) || before.ends_with("&amp;") => {
                url::is_signing_parameter(name)
            }
            None => false,
        }
    }

    /// The credential in an `Authorization` header. A known scheme before it stays readable.
    fn authorization(&self, separator: &Separator) -> Option<Range<usize>> {
        let start = self.skip(separator.value_start, &['[', '\\', '"', '\'']);
        let first = self.next_word(start)?;
        let first_word = self.text[first.clone()].to_ascii_lowercase();
        if first.start != start {
            return None;
        }
        if AUTHORIZATION_SCHEMES.contains(&first_word.as_str()) {
            let value = self.value(self.skip(first.end, &[' ']))?;
            // As in "authorization: token expired". In a header, the scheme has a capital.
            let is_sentence = self.could_be_punctuation(separator)
                && self.text[first].starts_with(char::is_lowercase)
                && is_word(&self.text[value.clone()]);
            return (!is_sentence).then_some(value);
        }
        if self.could_be_punctuation(separator) && is_word(&first_word) {
            return None;
        }
        Some(self.header_value(start))
    }

    /// A header's value may hold spaces, so it runs to the end of its line or its quotes.
    fn header_value(&self, start: usize) -> Range<usize> {
        let start = self.skip(start, &['[', '\\', '"', '\'']);
        self.until(start, &['\n', '\r', '"', '\'', '\\', ']'])
    }

    /// The `|` or `>` at `start`, and the lines below it that are indented further than its key.
    fn block_scalar(&self, key: usize, start: usize) -> Option<Range<usize>> {
        let rest = self.text[start..].strip_prefix(['|', '>'])?;
        let body = rest
            .trim_start_matches(['-', '+', '\r'])
            .strip_prefix('\n')?;
        let key_column = self.text[..key].rsplit('\n').next()?.len();
        let mut end = self.text.len() - body.len();
        for line in body.split_inclusive('\n') {
            let content = line.trim_start();
            if !content.is_empty() && line.len() - content.len() <= key_column {
                break;
            }
            end += line.len();
        }
        Some(start..self.text[..end].trim_end().len())
    }

    /// The value at `start`, without its quotes. There is none if a map or a variable starts there.
    fn value(&self, start: usize) -> Option<Range<usize>> {
        let start = self.skip(start, &['[']);
        let after_backslashes = self.skip(start, &['\\']);
        let rest = &self.text[after_backslashes..];
        if let Some(quote @ ('"' | '\'')) = rest.chars().next() {
            let is_escaped = after_backslashes > start;
            let value = self.quoted(after_backslashes + 1, quote);
            if is_escaped {
                let length = self.text[value.start..value.end]
                    .trim_end_matches('\\')
                    .len();
                return Some(value.start..value.start + length);
            }
            return Some(value);
        }
        if is_placeholder(rest) || rest.starts_with('{') {
            return None;
        }
        let value = self.until(start, &[' ', '\t', '\n', '\r', '"', '`', '&', ';', ',']);
        let kept = self.text[value].trim_end_matches([')', ']', '}', '\'', '\\']);
        Some(start..start + kept.len())
    }

    /// The text from `start` to the closing quote, or to the end of the line if there is none.
    /// A quote after a backslash closes only a string that opened with one.
    fn quoted(&self, start: usize, quote: char) -> Range<usize> {
        let opened_escaped = self.text[..start - 1].ends_with('\\');
        let mut is_escaped = false;
        for (at, character) in self.text[start..].char_indices() {
            if character == '\n' || character == quote && (opened_escaped || !is_escaped) {
                return start..start + at;
            }
            is_escaped = character == '\\' && !is_escaped;
        }
        start..self.text.len()
    }
}
