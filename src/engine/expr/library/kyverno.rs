//! Functions that put Kyverno's policies into words. `docs/kyverno.md` has the keys of their results.

use super::signature::CelType::{Any, Map, Text};
use super::signature::Returns::{Is, ListOf};
use super::signature::signature;
use super::{Arguments, LibraryFunction, Needs, Outcome};
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::meter::{self, charge};
use crate::engine::kyverno::{Wording, cost};

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction {
        name: "kyvernoPolicy",
        parameters: &["policy"],
        signatures: &[signature(&[Map], Is(Any))],
        needs: Needs::Arguments,
        body: policy,
    },
    LibraryFunction {
        name: "kyvernoRules",
        parameters: &["policy"],
        signatures: &[signature(&[Map], ListOf(Any))],
        needs: Needs::Arguments,
        body: rules,
    },
    LibraryFunction {
        name: "kyvernoCelPolicy",
        parameters: &["policy"],
        signatures: &[signature(&[Map], Is(Any))],
        needs: Needs::Arguments,
        body: cel_policy,
    },
    LibraryFunction {
        name: "kyvernoException",
        parameters: &["exception", "policies?"],
        signatures: &[signature(&[Map], Is(Any))],
        needs: Needs::Arguments,
        body: exception,
    },
    LibraryFunction {
        name: "kyvernoMatch",
        parameters: &["matchOrExclude"],
        signatures: &[signature(&[], Is(Any))],
        needs: Needs::Arguments,
        body: matched,
    },
    LibraryFunction {
        name: "kyvernoConditions",
        parameters: &["conditions"],
        signatures: &[signature(&[], ListOf(Text))],
        needs: Needs::Arguments,
        body: conditions,
    },
    LibraryFunction {
        name: "kyvernoContext",
        parameters: &["entries"],
        signatures: &[signature(&[], ListOf(Text))],
        needs: Needs::Arguments,
        body: context,
    },
];

/// The wording of this run, once its work on a part of a policy is paid for.
fn wording_for(part: &Value) -> Result<Wording, EvalError> {
    // Shared maps can make a tree of any size, so even working out the cost has one.
    charge(part.size())?;
    charge(cost::of_wording(part))?;
    let is_wide = meter::is_wide();
    Ok(Wording { is_wide })
}

/// The first argument as a policy, with the reading of its rules paid for.
fn paid_policy<'a>(args: &'a Arguments<'_>) -> Result<&'a Value, EvalError> {
    let policy = args.tree(0)?;
    if !policy.is_map() {
        return Err(args.wrong(0, "a policy"));
    }
    charge(cost::of_policy(policy))?;
    Ok(policy)
}

fn policy(args: &Arguments<'_>) -> Outcome {
    Ok(Wording::policy_record(paid_policy(args)?))
}

fn rules(args: &Arguments<'_>) -> Outcome {
    let policy = paid_policy(args)?;
    Ok(wording_for(&policy["spec"])?.rule_records(policy))
}

fn cel_policy(args: &Arguments<'_>) -> Outcome {
    let policy = paid_policy(args)?;
    Ok(wording_for(&policy["spec"])?.cel_policy_record(policy))
}

fn exception(args: &Arguments<'_>) -> Outcome {
    let (exception, policies) = (args.get(0), args.tree(1)?.one_or_many());
    let wording = wording_for(&exception["spec"])?;
    for policy in policies {
        charge(cost::of_reach(exception, policy))?;
    }
    Ok(wording.exception_record(exception, policies))
}

fn matched(args: &Arguments<'_>) -> Outcome {
    Ok(wording_for(args.get(0))?.match_record(args.get(0)))
}

fn conditions(args: &Arguments<'_>) -> Outcome {
    let lines = wording_for(args.get(0))?.conditions([args.get(0)]);
    Ok(lines.into_iter().collect())
}

fn context(args: &Arguments<'_>) -> Outcome {
    let lines = wording_for(args.get(0))?.context(args.get(0));
    Ok(lines.into_iter().collect())
}
