//! The functions that we add to CEL. Each may be called as `f(x, y)` or as `x.f(y)`.

mod lists;
mod strings;

use std::ops::RangeInclusive;

use super::meter::{self, Question, charge};
use super::{EvalError, EvalError::Failed};
use crate::base::document;
use crate::base::object;
use crate::base::selector::Selector;
use crate::base::text::{self, quantity, time, tree};
use crate::base::value::{BYTES_PER_NODE, Value};

type Outcome = Result<Value, EvalError>;

pub struct LibraryFunction {
    pub name: &'static str,
    pub usage: &'static str,
    pub arguments: RangeInclusive<usize>,
    /// Whether the result can change while the object's spec does not.
    pub volatile: bool,
    pub body: fn(&Arguments<'_>) -> Outcome,
}

macro_rules! functions {
    ($($name:literal ($usage:literal) $arguments:expr, $volatile:literal => $body:expr;)*) => {
        &[$(LibraryFunction {
            name: $name,
            usage: concat!($name, "(", $usage, ")"),
            arguments: $arguments,
            volatile: $volatile,
            body: $body,
        }),*]
    };
}

pub static FUNCTIONS: &[LibraryFunction] = functions! {
    "text" ("value") 1..=1, false => text;
    "squash" ("value") 1..=1, false => |args| Ok(text::squash(&args.whole(0)?.to_string()).into());
    "cut" ("textOrList, limit") 2..=2, false => cut;
    "isWide" ("") 0..=0, false => |_| Ok(meter::with(|run| run.wide).into());
    "count" ("number, noun") 2..=2, false => |args| Ok(text::count(args.natural(0)?, args.text(1)?).into());
    "shell" ("text") 1..=1, false => |args| Ok(text::shell_word(args.text(0)?).into());
    "matches" ("text, regex") 2..=2, false => strings::matches;
    "find" ("text, regex") 2..=2, false => strings::find;
    "findAll" ("text, regex") 2..=2, false => strings::find_all;
    "replace" ("text, old, new[, limit]") 3..=4, false => strings::replace;
    "replaceRegex" ("text, regex, new") 3..=3, false => strings::replace_regex;
    "glob" ("text, pattern") 2..=2, false => strings::glob;
    "indexOf" ("textOrList, sought[, from]") 2..=3, false => strings::index_of;
    "lastIndexOf" ("textOrList, sought") 2..=2, false => strings::last_index_of;
    "join" ("list[, separator]") 1..=2, false => lists::join;
    "asList" ("value") 1..=1, false => |args| Ok(args.get(0).one_or_many().iter().cloned().collect());
    "isEmpty" ("value") 1..=1, false => |args| Ok(lists::is_hollow(args.whole(0)?).into());
    "compact" ("list") 1..=1, false => lists::compact;
    "distinct" ("list") 1..=1, false => lists::distinct;
    "tally" ("list") 1..=1, false => lists::tally;
    "grouped" ("pairs") 1..=1, false => lists::grouped;
    "having" ("list, key, value") 3..=3, false => lists::having;
    "sum" ("list") 1..=1, false => lists::sum;
    "min" ("list") 1..=1, false => |args| lists::extreme(args, std::cmp::Ordering::Less);
    "max" ("list") 1..=1, false => |args| lists::extreme(args, std::cmp::Ordering::Greater);
    "lists.range" ("size") 1..=1, false => lists::range;
    "leaves" ("tree") 1..=1, false => leaves;
    "mergePaths" ("lines") 1..=1, false => merge_paths;
    "fromYaml" ("text") 1..=1, false => from_yaml;
    "selector" ("labelSelector") 1..=1, false => selector;
    "condition" ("holder, type") 2..=2, false => condition;
    "quantity" ("value") 1..=1, false => |args| args.quantity(0).map(Value::Float);
    "formatQuantity" ("value") 1..=1, false => |args| Ok(quantity::format(args.quantity(0)?).into());
    "relative" ("time") 1..=1, true => relative;
    "state" ("object") 1..=1, true => |args| Ok(ask(Question::Verdict, args)?["state"].clone());
    "message" ("object") 1..=1, true => |args| Ok(ask(Question::Verdict, args)?["message"].clone());
    "kueue" ("jobOrWorkload") 1..=1, true => |args| ask(Question::Kueue, args);
    "queue" ("queueOrCohort") 1..=1, true => |args| ask(Question::Queue, args);
};

pub struct Arguments<'a>(pub &'a [Value]);

impl Arguments<'_> {
    fn get(&self, position: usize) -> &Value {
        self.0.get(position).unwrap_or_default()
    }

    /// An argument that will be walked to its leaves.
    fn whole(&self, position: usize) -> Result<&Value, EvalError> {
        charge(self.get(position).size()).map(|()| self.get(position))
    }

    fn wrong(&self, position: usize, expected: &str) -> EvalError {
        match self.get(position) {
            Value::Null => EvalError::Absent,
            _ => Failed(format!("argument {} must be {expected}", position + 1)),
        }
    }

    fn text(&self, position: usize) -> Result<&str, EvalError> {
        self.get(position)
            .as_str()
            .ok_or_else(|| self.wrong(position, "a string"))
    }

    fn list(&self, position: usize) -> Result<&[Value], EvalError> {
        match self.whole(position)? {
            Value::List(list) => Ok(&list.items),
            _ => Err(self.wrong(position, "a list")),
        }
    }

    fn natural(&self, position: usize) -> Result<usize, EvalError> {
        let number = self
            .get(position)
            .int()
            .and_then(|number| usize::try_from(number).ok());
        number.ok_or_else(|| self.wrong(position, "a whole number, 0 or more"))
    }

    fn quantity(&self, position: usize) -> Result<f64, EvalError> {
        quantity::of(self.get(position))
            .ok_or_else(|| self.wrong(position, "a quantity such as 500m or 2Gi"))
    }
}

fn charge_bytes(bytes: usize) -> Result<(), EvalError> {
    charge(bytes / BYTES_PER_NODE)
}

fn text(args: &Arguments<'_>) -> Outcome {
    Ok(match args.whole(0)? {
        text @ Value::Str(_) => text.clone(),
        other => other.to_string().into(),
    })
}

fn cut(args: &Arguments<'_>) -> Outcome {
    let limit = args.natural(1)?;
    Ok(match args.get(0) {
        whole if meter::with(|run| run.wide) => whole.clone(),
        Value::List(list) if list.items.len() > limit => list
            .items
            .iter()
            .take(limit)
            .cloned()
            .chain([text::more(list.items.len() - limit).into()])
            .collect(),
        Value::Str(long) => text::cut(long, limit).into(),
        other => other.clone(),
    })
}

fn leaves(args: &Arguments<'_>) -> Outcome {
    charge_bytes(path_bytes(args.whole(0)?, 0))?;
    let entry = |leaf: tree::Leaf<'_>| {
        Value::map([("path", leaf.path.into()), ("value", leaf.value.clone())])
    };
    Ok(tree::leaves(args.get(0))
        .into_iter()
        .filter(|_| !args.get(0).is_empty())
        .map(entry)
        .collect())
}

/// The length of all paths together. A long key repeats in every path below it.
fn path_bytes(tree: &Value, above: usize) -> usize {
    let keyed = tree
        .entries()
        .iter()
        .map(|(key, child)| path_bytes(child, above + key.len()));
    keyed
        .chain(tree.list().iter().map(|child| path_bytes(child, above)))
        .fold(above, usize::saturating_add)
}

fn merge_paths(args: &Arguments<'_>) -> Outcome {
    let lines: Vec<&str> = args.list(0)?.iter().map(Value::str).collect();
    charge(lines.iter().map(|line| line.len()).sum())?;
    Ok(tree::merge_paths(&lines).into_iter().collect())
}

/// Text that does not parse comes back as it is: templates often are not YAML until they are filled in.
fn from_yaml(args: &Arguments<'_>) -> Outcome {
    let source = args.text(0)?;
    // Aliases can expand a short text a millionfold before it could be weighed, so they are not followed.
    charge(source.len().saturating_add(100))?;
    let parsed = document::parse_without_aliases(source);
    Ok(parsed
        .ok()
        .and_then(|documents| documents.into_iter().next())
        .unwrap_or_else(|| args.get(0).clone()))
}

fn selector(args: &Arguments<'_>) -> Outcome {
    match args.whole(0)? {
        spelled @ Value::Str(_) => Ok(spelled.clone()),
        structured => Ok(Selector::from_value(structured)
            .map_err(|e| Failed(e.to_string()))?
            .to_string()
            .into()),
    }
}

/// A missing condition is an empty map, so that `.?status` and `has` work on the result.
fn condition(args: &Arguments<'_>) -> Outcome {
    let holder = args.get(0);
    charge(
        holder["status"]["conditions"]
            .or(&holder["conditions"])
            .list()
            .len(),
    )?;
    let found = object::condition(holder, args.text(1)?);
    Ok(if found.is_null() {
        Value::map::<&str>([])
    } else {
        found.clone()
    })
}

fn relative(args: &Arguments<'_>) -> Outcome {
    let then = args
        .get(0)
        .time()
        .ok_or_else(|| args.wrong(0, "an RFC 3339 time"))?;
    Ok(time::relative(then, meter::with(|run| run.now)).into())
}

/// An answer from the caller. Without one the question is noted, and this pass's result will be thrown away.
fn ask(question: Question, args: &Arguments<'_>) -> Outcome {
    let object = args.get(0);
    if !object.is_map() {
        return Err(args.wrong(0, "an object"));
    }
    meter::with(|run| {
        run.answers
            .get(question, object)
            .cloned()
            .unwrap_or_else(|| {
                run.asked.push((question, object.clone()));
                Ok(Value::map([
                    ("state", "Unknown".into()),
                    ("message", "".into()),
                ]))
            })
    })
}
