//! Functions that read objects and their parts.

use super::signature::CelType::{Any, Bool, Int, Map, Text};
use super::signature::Returns::{Condition, Is, ListOf, ListOfRecords};
use super::signature::signature;
use super::{Arguments, LibraryFunction, Needs, Outcome};
use crate::base::selector::Selector;
use crate::base::text::tree;
use crate::base::value::Value;
use crate::base::{document, object};
use crate::engine::expr::meter::{self, charge, charge_bytes};
use crate::engine::expr::{EvalError, Question};

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction {
        name: "leaves",
        parameters: &["tree"],
        signatures: &[signature(
            &[],
            ListOfRecords(&[("path", Text), ("value", Any)]),
        )],
        needs: Needs::Arguments,
        body: leaves,
    },
    LibraryFunction {
        name: "fromYaml",
        parameters: &["text"],
        signatures: &[signature(&[], Is(Any))],
        needs: Needs::Arguments,
        body: from_yaml,
    },
    LibraryFunction {
        name: "condition",
        parameters: &["holder", "type"],
        signatures: &[signature(&[], Condition)],
        needs: Needs::Arguments,
        body: condition,
    },
    LibraryFunction {
        name: "selects",
        parameters: &["labelSelector", "labels"],
        signatures: &[signature(&[], Is(Bool))],
        needs: Needs::Arguments,
        body: selects,
    },
    LibraryFunction {
        name: "state",
        parameters: &["object"],
        signatures: &[signature(&[Map], Is(Text))],
        needs: Needs::Answer,
        body: state,
    },
    LibraryFunction {
        name: "message",
        parameters: &["object"],
        signatures: &[signature(&[Map], Is(Text))],
        needs: Needs::Answer,
        body: message,
    },
    LibraryFunction {
        name: "next",
        parameters: &["object"],
        signatures: &[signature(&[Map], ListOf(Text))],
        needs: Needs::Answer,
        body: next,
    },
    LibraryFunction {
        name: "events",
        parameters: &["object"],
        signatures: &[signature(
            &[Map],
            ListOfRecords(&[
                ("type", Text),
                ("reason", Text),
                ("message", Text),
                ("count", Int),
                ("time", Text),
            ]),
        )],
        needs: Needs::Answer,
        body: events,
    },
    LibraryFunction {
        name: "kueue",
        parameters: &["jobOrWorkload"],
        signatures: &[signature(&[], Is(Any))],
        needs: Needs::Answer,
        body: queued_job,
    },
    LibraryFunction {
        name: "queue",
        parameters: &["queueOrCohort"],
        signatures: &[signature(&[], Is(Any))],
        needs: Needs::Answer,
        body: queue,
    },
];

fn leaves(args: &Arguments<'_>) -> Outcome {
    let root = args.tree(0)?;
    charge_bytes(tree::path_bytes(root, 0))?;
    let mut records = Vec::new();
    if !root.is_empty() {
        for leaf in tree::leaves(root) {
            records.push(Value::map([
                ("path", leaf.path.into()),
                ("value", leaf.value.clone()),
            ]));
        }
    }
    Ok(records.into())
}

/// Text that does not parse comes back as it is: templates often are not YAML until they are filled in.
fn from_yaml(args: &Arguments<'_>) -> Outcome {
    let source = args.text(0)?;
    charge(source.len().saturating_add(100))?;
    // Aliases could expand a short text a millionfold before it is charged for.
    let documents = document::parse_without_aliases(source).unwrap_or_default();
    Ok(documents.first().unwrap_or(args.get(0)).clone())
}

/// A missing condition is an empty map, so that `.?status` and `has` work on the result.
fn condition(args: &Arguments<'_>) -> Outcome {
    let holder = args.get(0);
    let conditions = holder["status"]["conditions"].or(&holder["conditions"]);
    charge(conditions.list().len())?;
    Ok(match object::condition(holder, args.text(1)?) {
        Value::Null => Value::map::<&str>([]),
        found => found.clone(),
    })
}

/// As in Kubernetes, an absent selector selects nothing, and an empty one everything.
fn selects(args: &Arguments<'_>) -> Outcome {
    let given = args.tree(0)?;
    if given.is_null() {
        return Ok(false.into());
    }
    if !given.is_map() {
        return Err(args.wrong(0, "a LabelSelector or a map of labels"));
    }
    match Selector::from_value(given) {
        Ok(selector) => Ok(selector.matches_labels(args.get(1)).into()),
        Err(error) => Err(EvalError::Failed(error.to_string())),
    }
}

fn state(args: &Arguments<'_>) -> Outcome {
    Ok(ask(Question::Verdict, args)?["state"].clone())
}

fn message(args: &Arguments<'_>) -> Outcome {
    Ok(ask(Question::Verdict, args)?["message"].clone())
}

fn next(args: &Arguments<'_>) -> Outcome {
    Ok(ask(Question::Verdict, args)?["next"].clone())
}

fn events(args: &Arguments<'_>) -> Outcome {
    // The placeholder for an answer is a map, which reads as a list of no Events.
    Ok(ask(Question::Events, args)?.list().to_vec().into())
}

fn queued_job(args: &Arguments<'_>) -> Outcome {
    ask(Question::QueuedJob, args)
}

fn queue(args: &Arguments<'_>) -> Outcome {
    ask(Question::Queue, args)
}

/// The caller's answer about the first argument. If there is none yet, the question is noted and a
/// placeholder is returned; the caller throws this pass's result away, answers, and evaluates again.
fn ask(question: Question, args: &Arguments<'_>) -> Outcome {
    let object = args.get(0);
    if !object.is_map() {
        return Err(args.wrong(0, "an object"));
    }
    meter::with(|run| {
        if let Some(answer) = run.answers.get(question, object) {
            return answer.clone();
        }
        run.asked.push((question, object.clone()));
        Ok(Value::map([
            ("state", "Unknown".into()),
            ("message", "".into()),
            ("next", Vec::new().into()),
        ]))
    })
}
