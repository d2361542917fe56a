//! Finds the objects in JSON text as it arrives, so that no list or watch is ever held whole.
//!
//! It follows only strings and brackets. Whether the text is valid is for the parser to say.

/// Where in an answer the objects are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// In an array below the top, as in `{"items": [{}, {}]}`.
    List,
    /// One after another at the top, as in a watch. A lone object is such a sequence too.
    Sequence,
}

/// The start of the text that was given to [`Splitter::next_piece`].
#[derive(Debug, PartialEq, Eq)]
pub struct Piece {
    pub length: usize,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Some of an object, which goes on in the next piece.
    Object,
    /// The rest of an object.
    ObjectEnd,
    /// What stands between two objects.
    Separator,
    /// What surrounds the objects. These pieces add up to the list without its items.
    Envelope,
}

pub struct Splitter {
    layout: Layout,
    /// How many brackets are open.
    depth: usize,
    in_items: bool,
    in_string: bool,
    after_backslash: bool,
}

impl Splitter {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            depth: 0,
            in_items: layout == Layout::Sequence,
            in_string: false,
            after_backslash: false,
        }
    }

    /// Says what `text` starts with. The next call must be given the text after that piece.
    pub fn next_piece(&mut self, text: &[u8]) -> Piece {
        let items_depth = match self.layout {
            Layout::List => 2,
            Layout::Sequence => 0,
        };
        let Some(&first) = text.first() else {
            return Piece::new(0, Part::Separator);
        };
        if self.in_items && (self.depth > items_depth || first == b'{') {
            for (index, &byte) in text.iter().enumerate() {
                self.advance(byte);
                if self.depth <= items_depth {
                    return Piece::new(index + 1, Part::ObjectEnd);
                }
            }
            return Piece::new(text.len(), Part::Object);
        }

        // Little text lies outside the objects, so it is taken a byte at a time.
        if self.in_items && (first != b']' || self.layout == Layout::Sequence) {
            return Piece::new(1, Part::Separator);
        }
        self.advance(first);
        self.in_items = first == b'[' && !self.in_string && self.depth == items_depth;
        Piece::new(1, Part::Envelope)
    }

    fn advance(&mut self, byte: u8) {
        match byte {
            _ if self.after_backslash => self.after_backslash = false,
            b'"' => self.in_string = !self.in_string,
            b'\\' => self.after_backslash = true,
            _ if self.in_string => {}
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

impl Piece {
    fn new(length: usize, part: Part) -> Self {
        Self { length, part }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks the objects and the envelope, wherever the text is cut on its way.
    fn check(layout: Layout, text: &str, objects: &[&str], envelope: &str) {
        for chunk_size in 1..=text.len() {
            let mut splitter = Splitter::new(layout);
            let (mut found, mut object, mut around) = (Vec::new(), Vec::new(), Vec::new());
            for mut chunk in text.as_bytes().chunks(chunk_size) {
                while !chunk.is_empty() {
                    let piece = splitter.next_piece(chunk);
                    let (bytes, rest) = chunk.split_at(piece.length);
                    match piece.part {
                        Part::Object | Part::ObjectEnd => object.extend(bytes),
                        Part::Envelope => around.extend(bytes),
                        Part::Separator => {}
                    }
                    if piece.part == Part::ObjectEnd {
                        found.push(String::from_utf8(std::mem::take(&mut object)).unwrap());
                    }
                    chunk = rest;
                }
            }
            assert_eq!(found, objects);
            assert_eq!(String::from_utf8(around).unwrap(), envelope);
        }
    }

    const TRICKY: &str = r#"{"a":"}]\"\\","b":[{},["é{"]]}"#;

    #[test]
    fn a_list_gives_its_items_and_the_rest() {
        let list =
            |items: &str| format!(r#"{{"a":"[","items":[{items}],"metadata":{{"b":[{{}}]}}}}"#);
        let items = format!("{TRICKY}, {{}}");
        check(Layout::List, &list(&items), &[TRICKY, "{}"], &list(""));
        check(Layout::List, r#"{"items":null}"#, &[], r#"{"items":null}"#);
    }

    #[test]
    fn a_watch_gives_its_complete_events() {
        let events = format!("{TRICKY}\n{{}}\n{{\"cut\":");
        check(Layout::Sequence, &events, &[TRICKY, "{}"], "");
    }
}
