//! Functions that turn values into text for people.

use super::signature::CelType::{Bool, Int, List, Text};
use super::signature::Returns::{FirstWithNote, Is, ListOf};
use super::signature::signature;
use super::{Arguments, LibraryFunction, Needs, Outcome};
use crate::base::redact;
use crate::base::selector::Selector;
use crate::base::text::{self, quantity, time, tree};
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::meter::{self, charge};

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction {
        name: "text",
        parameters: &["value"],
        signatures: &[signature(&[], Is(Text))],
        needs: Needs::Arguments,
        body: text,
    },
    LibraryFunction {
        name: "squash",
        parameters: &["value"],
        signatures: &[signature(&[], Is(Text))],
        needs: Needs::Arguments,
        body: squash,
    },
    LibraryFunction {
        name: "cut",
        parameters: &["textOrList", "limit"],
        signatures: &[signature(&[], FirstWithNote)],
        needs: Needs::Arguments,
        body: cut,
    },
    LibraryFunction {
        name: "isWide",
        parameters: &[],
        signatures: &[signature(&[], Is(Bool))],
        needs: Needs::Arguments,
        body: is_wide,
    },
    LibraryFunction {
        name: "count",
        parameters: &["number", "noun"],
        signatures: &[signature(&[Int, Text], Is(Text))],
        needs: Needs::Arguments,
        body: count,
    },
    LibraryFunction {
        name: "shell",
        parameters: &["text"],
        signatures: &[signature(&[Text], Is(Text))],
        needs: Needs::Arguments,
        body: shell,
    },
    LibraryFunction {
        name: "mergePaths",
        parameters: &["lines"],
        signatures: &[signature(&[List], ListOf(Text))],
        needs: Needs::Arguments,
        body: merge_paths,
    },
    LibraryFunction {
        name: "selector",
        parameters: &["labelSelector"],
        signatures: &[signature(&[], Is(Text))],
        needs: Needs::Arguments,
        body: selector,
    },
    LibraryFunction {
        name: "formatQuantity",
        parameters: &["value"],
        signatures: &[signature(&[], Is(Text))],
        needs: Needs::Arguments,
        body: format_quantity,
    },
    LibraryFunction {
        name: "relative",
        parameters: &["time"],
        signatures: &[signature(&[Text], Is(Text))],
        needs: Needs::Clock,
        body: relative,
    },
];

fn text(args: &Arguments<'_>) -> Outcome {
    Ok(match args.tree(0)? {
        text @ Value::Str(_) => text.clone(),
        other => other.to_string().into(),
    })
}

fn squash(args: &Arguments<'_>) -> Outcome {
    Ok(text::squash(&args.tree(0)?.to_string()).into())
}

fn cut(args: &Arguments<'_>) -> Outcome {
    let limit = args.natural(1)?;
    Ok(match args.get(0) {
        value if meter::is_wide() => value.clone(),
        Value::List(list) if list.items.len() > limit => {
            let mut kept = list.items[..limit].to_vec();
            kept.push(text::more(list.items.len() - limit).into());
            kept.into()
        }
        // A credential that is cut in two could not be recognised afterwards.
        Value::Str(long) if long.len() > limit => {
            let masked = redact::message(long);
            text::cut(masked.as_deref().unwrap_or(long), limit).into()
        }
        other => other.clone(),
    })
}

fn is_wide(_: &Arguments<'_>) -> Outcome {
    Ok(meter::is_wide().into())
}

fn count(args: &Arguments<'_>) -> Outcome {
    Ok(text::count(args.natural(0)?, args.text(1)?).into())
}

fn shell(args: &Arguments<'_>) -> Outcome {
    Ok(text::shell_word(args.text(0)?).into())
}

fn merge_paths(args: &Arguments<'_>) -> Outcome {
    let lines: Vec<&str> = args.list(0)?.iter().map(Value::str).collect();
    charge(lines.iter().map(|line| line.len()).sum())?;
    Ok(tree::merge_paths(&lines).into_iter().collect())
}

fn selector(args: &Arguments<'_>) -> Outcome {
    let given = args.tree(0)?;
    if given.as_str().is_some() {
        return Ok(given.clone());
    }
    match Selector::from_value(given) {
        Ok(selector) => Ok(selector.to_string().into()),
        Err(error) => Err(EvalError::Failed(error.to_string())),
    }
}

fn format_quantity(args: &Arguments<'_>) -> Outcome {
    Ok(quantity::format(args.quantity(0)?).into())
}

fn relative(args: &Arguments<'_>) -> Outcome {
    let Some(then) = args.get(0).time() else {
        return Err(args.wrong(0, "an RFC 3339 time"));
    };
    Ok(time::relative(then, meter::now()).into())
}
