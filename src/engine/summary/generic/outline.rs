//! Fits a tree into a few lines, under its real keys.
//!
//! The top keys with the strongest claim get a line each. Then lines are opened, a level at a time
//! and the strongest first, while there is room. What finds no room is named at the end.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::interest::Interest;
use super::line::Line;
use super::{inline, labels, table};
use crate::base::object::Object;
use crate::base::redact;
use crate::base::text::{cut, tree};
use crate::base::value::Value;
use crate::engine::model::{Body, Cell, Entry, Table};
use crate::engine::summary::Options;

/// How many lines a section may take, besides its headings and its last note.
const MAX_LINES: usize = 24;
/// How many of them its top keys may take, so that some are left to open those with.
const MAX_TOP_KEYS: usize = 18;
/// Among more keys than this, those of low interest get no line.
const FEW_KEYS: usize = 10;
/// A line that is opened may take this many more, or its share of the spare ones if that is more.
const USUAL_ROOM: usize = 8;
/// With less room than this, showing a part of something is not worth it.
const LEAST_ROOM: usize = 3;
/// A table's label, its headings and its count of further rows.
const LINES_AROUND_ROWS: usize = 3;
/// A branch whose text is no longer than this stays on one line.
const LONGEST_CLOSED_BRANCH: usize = 96;
/// A longer path would push its value out of line, so its parent becomes a heading.
const LONGEST_PATH: usize = 36;
/// A path repeats in every line below it, so a longer one would cost more than its object's size.
const LONGEST_OPENED_PATH: usize = 1000;
const PATHS_NAMED: usize = 30;
const LONGEST_NOTE: usize = 700;

pub struct Outliner {
    options: Options,
    now: Timestamp,
    /// The lines that text leaves out.
    unshown: Vec<Line>,
    /// The paths of the columns that tables leave out.
    unshown_columns: Vec<String>,
}

/// A line, and how it is shown.
struct Item {
    line: Line,
    form: Form,
}

enum Form {
    /// On one line, which may yet be opened.
    Closed,
    /// As a text of this many lines.
    Code(usize),
    Table(Table),
}

impl Outliner {
    pub fn new(options: Options, now: Timestamp) -> Self {
        Self {
            options,
            now,
            unshown: Vec::new(),
            unshown_columns: Vec::new(),
        }
    }

    pub fn outline(mut self, root: Line) -> Body {
        // A spec with nothing in it may mean "allow nothing".
        let is_empty_spec = root.full.is_empty() && !root.is_in_status;
        if !inline::is_branch(&root.full) || is_empty_spec {
            let mut cell = self.cell(&root, self.options.limit(USUAL_ROOM));
            cell.text = labels::quote_in_text(&cell.text).into_owned();
            return Body::Value(cell);
        }
        if !root.full.is_map()
            && let Some(table) = self.table(&root, self.options.limit(MAX_LINES))
        {
            return self.with_note(table);
        }
        let mut items = self.choose(root.children(), self.options.limit(MAX_TOP_KEYS));
        while self.open_one_level(&mut items) {}
        Body::Group(self.entries(items))
    }

    /// The `room` lines with the strongest claim, in their own order. The rest go unshown.
    fn choose(&mut self, lines: Vec<Line>, room: usize) -> Vec<Item> {
        let mut claims = Vec::new();
        for (position, line) in lines.iter().enumerate() {
            if !line.is_at_default() {
                claims.push((line.rank, position));
            }
        }
        claims.sort_unstable();
        if claims.len() > self.options.limit(FEW_KEYS) {
            claims.retain(|(rank, _)| !rank.is_normal || rank.interest != Interest::Low);
        }
        let chosen: BTreeSet<usize> = claims.iter().take(room).map(|claim| claim.1).collect();
        let mut items = Vec::new();
        for (position, line) in lines.into_iter().enumerate() {
            if chosen.contains(&position) {
                items.push(Item {
                    line,
                    form: Form::Closed,
                });
            } else {
                self.unshown.push(line);
            }
        }
        items
    }

    /// Opens the lines for which there is room, and says whether there was any.
    fn open_one_level(&mut self, items: &mut Vec<Item>) -> bool {
        let used: usize = items.iter().map(Item::height).sum();
        let mut spare = self.options.limit(MAX_LINES).saturating_sub(used);
        let mut candidates = Vec::new();
        for (position, item) in items.iter().enumerate() {
            if matches!(item.form, Form::Closed) && is_worth_opening(&item.line) {
                candidates.push((item.line.rank, position));
            }
        }
        candidates.sort_unstable();
        let mut opened = BTreeMap::new();
        for (turn, (_, position)) in candidates.iter().enumerate() {
            let share = self.options.limit(spare / (candidates.len() - turn));
            // What it opens into takes the place of its own line.
            let room = spare.min(share.max(USUAL_ROOM)) + 1;
            if let Some(parts) = self.open(&items[*position].line, room) {
                let height: usize = parts.iter().map(Item::height).sum();
                spare = (spare + 1).saturating_sub(height);
                opened.insert(*position, parts);
            }
        }
        let has_changed = !opened.is_empty();
        for (position, item) in std::mem::take(items).into_iter().enumerate() {
            match opened.remove(&position) {
                Some(parts) => items.extend(parts),
                None => items.push(item),
            }
        }
        has_changed
    }

    /// What a line becomes if it may take `room` lines. `None` if that is too little.
    fn open(&mut self, line: &Line, room: usize) -> Option<Vec<Item>> {
        let as_one = |form| {
            let line = line.clone();
            Some(vec![Item { line, form }])
        };
        if let Some(lines) = inline::lines_of_code(&line.shown) {
            if lines > room && room < LEAST_ROOM {
                return None;
            }
            return as_one(Form::Code(lines.min(room)));
        }
        if let Some(table) = self.table(line, room) {
            return as_one(Form::Table(table));
        }
        let children = line.children();
        let wanted = children.iter().filter(|one| !one.is_at_default()).count();
        if wanted == 0 || wanted > room && room < LEAST_ROOM.max(wanted / USUAL_ROOM) {
            return None;
        }
        Some(self.choose(children, room))
    }

    fn table(&mut self, line: &Line, room: usize) -> Option<Table> {
        if room <= LINES_AROUND_ROWS {
            return None;
        }
        let tabulated = table::of(line, self.options.wide, self.now)?;
        self.unshown_columns.extend(tabulated.left_out);
        let mut rows = room - LINES_AROUND_ROWS;
        // With no rows left to count, the line for that is free.
        if tabulated.table.rows.len() == rows + 1 {
            rows += 1;
        }
        Some(tabulated.table.first(rows))
    }

    /// A table that is a whole section has no place for a note but a row's.
    fn with_note(&self, mut table: Table) -> Body {
        let note = self.note();
        if !note.is_empty() {
            table.notes = vec![Vec::new(); table.rows.len().saturating_sub(1)];
            table.notes.push(vec![note]);
        }
        Body::Table(table)
    }

    /// An entry for each item. One with a long path goes under a heading, with its siblings.
    fn entries(&self, items: Vec<Item>) -> Vec<Entry> {
        let mut headings = BTreeSet::new();
        for Item { line, .. } in &items {
            if line.path.len() > LONGEST_PATH && !line.parent.is_empty() {
                headings.insert(line.parent.clone());
            }
        }
        let mut bodies = Vec::new();
        for Item { line, form } in items {
            let body = match form {
                Form::Closed => Body::Value(self.cell(&line, 1)),
                Form::Code(lines) => Body::Value(self.cell(&line, lines)),
                Form::Table(table) => Body::Table(table),
            };
            bodies.push((line, body));
        }
        for line in &self.unshown {
            bodies.push((line.clone(), for_scripts_only(line)));
        }

        let mut entries: Vec<Entry> = Vec::new();
        let mut places = BTreeMap::new();
        for (line, body) in bodies {
            if !headings.contains(&line.parent) {
                entries.push(entry(&line.path, body));
                continue;
            }
            // A group takes the place of its first line.
            let place = *places.entry(line.parent.clone()).or_insert(entries.len());
            if place == entries.len() {
                entries.push(entry(&line.parent, Body::Group(Vec::new())));
            }
            if let Body::Group(group) = &mut entries[place].body {
                group.push(entry(&line.step, body));
            }
        }
        let note = self.note();
        if !note.is_empty() {
            // Only in a text with a line break do the lines that wrap hang, and so not pass for keys.
            let cell = Cell::plain(format!("{note}\n"), note.into());
            entries.push(Entry::new("", Body::Value(cell)));
        }
        entries
    }

    /// Shows a line's value in at most `room` lines. A wide summary has all of it.
    fn cell(&self, line: &Line, room: usize) -> Cell {
        let text = if self.options.wide {
            inline::whole(&line.shown).trim_end().to_owned()
        } else if room > 1 && inline::lines_of_code(&line.shown).is_some() {
            inline::code(line.shown.str(), room)
        } else {
            inline::short(&line.shown, self.now)
        };
        Cell::plain(text, line.full.clone())
    }

    /// Names what text leaves out.
    fn note(&self) -> String {
        let mut left_out = Vec::new();
        let mut at_default = Vec::new();
        for line in &self.unshown {
            if line.is_at_default() {
                at_default.push(line.path.as_str());
            } else {
                left_out.push(line.path.as_str());
            }
        }
        left_out.extend(self.unshown_columns.iter().map(String::as_str));
        let mut notes = Vec::new();
        for (paths, what) in [(left_out, "more"), (at_default, "at the default")] {
            if !paths.is_empty() {
                notes.push(format!("+{} {what}: {}", paths.len(), named(&paths)));
            }
        }
        notes.join("\n")
    }
}

impl Item {
    fn height(&self) -> usize {
        match &self.form {
            Form::Closed => 1,
            Form::Code(lines) => *lines,
            Form::Table(table) => {
                table.rows.len() + LINES_AROUND_ROWS - usize::from(table.left_out == 0)
            }
        }
    }
}

/// The first paths, with those of one parent joined: `a, b.{c,d}`.
fn named(paths: &[&str]) -> String {
    let mut names = tree::merge_paths(&paths[..paths.len().min(PATHS_NAMED)]);
    if paths.len() > PATHS_NAMED {
        names.push("...".to_owned());
    }
    cut(&names.join(", ").replace('\n', "\\n"), LONGEST_NOTE)
}

/// A body that takes no line of text, and that JSON has all the same. Its commands are masked,
/// because a snapshot keeps whatever a summary holds.
fn for_scripts_only(line: &Line) -> Body {
    let alone = Object::new(Value::map([(line.step.as_str(), line.full.clone())]));
    let masked = redact::commands_with(&alone, &redact::mask);
    Body::Value(Cell::plain(String::new(), masked[&line.step].clone()))
}

fn entry(label: &str, body: Body) -> Entry {
    Entry {
        // Without quotes a line feed would be printed as a space, and the key would read as two.
        is_label_quoted: label.contains('\n'),
        ..Entry::new(label, body)
    }
}

fn is_worth_opening(line: &Line) -> bool {
    let value = &line.shown;
    if line.path.len() > LONGEST_OPENED_PATH {
        return false;
    }
    // A map of one key reads better as a longer path: `a.b: 1`.
    if let [(key, _)] = value.entries()
        && tree::join(&line.path, key).len() <= LONGEST_PATH
    {
        return true;
    }
    if !inline::is_branch(value) {
        return inline::lines_of_code(value).is_some();
    }
    // Rows are easier to compare than elements on one line, above all if one is in trouble.
    let least_rows = if line.rank.is_normal { 3 } else { 2 };
    // The size is known already, and saves making the text of a large branch.
    if value.list().len() >= least_rows || value.size() > LONGEST_CLOSED_BRANCH {
        return true;
    }
    let text = value.to_string();
    text.len() > LONGEST_CLOSED_BRANCH || text.contains('\n')
}
