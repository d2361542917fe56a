//! A rule's `foreach` loops, at any depth.

use std::collections::HashMap;

use crate::base::value::Value;

/// One body, and all that it is run for.
#[derive(Debug)]
pub struct Loop<'a> {
    pub body: &'a Value,
    /// For each loop with this body, its list and then the lists of the loops around it.
    pub lists: Vec<Vec<&'a Value>>,
}

/// Loops that do the same to different lists become one, and those that only hold other loops are dropped.
pub fn of(body: &Value) -> Vec<Loop<'_>> {
    let mut found = Found::default();
    found.open(body, &[]);
    found.loops
}

#[derive(Default)]
struct Found<'a> {
    loops: Vec<Loop<'a>>,
    /// Where each loop is, by the JSON of its body.
    positions: HashMap<String, usize>,
}

impl<'a> Found<'a> {
    fn open(&mut self, holder: &'a Value, outer_lists: &[&'a Value]) {
        for body in holder["foreach"].one_or_many() {
            let lists = [&[&body["list"]], outer_lists].concat();
            let work = body.retain(|key| key != "list" && key != "order");
            if work.entries().iter().any(|(key, _)| key != "foreach") {
                let work = serde_json::to_string(&work).unwrap_or_default();
                let position = *self.positions.entry(work).or_insert(self.loops.len());
                match self.loops.get_mut(position) {
                    Some(same) => same.lists.push(lists.clone()),
                    None => self.loops.push(Loop {
                        body,
                        lists: vec![lists.clone()],
                    }),
                }
            }
            self.open(body, &lists);
        }
    }
}
