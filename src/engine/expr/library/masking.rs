//! Functions that mask credentials, backed by the redactor.

use super::signature::CelType::{Bool, Text};
use super::signature::Returns::Is;
use super::signature::signature;
use super::{Arguments, LibraryFunction, Needs, Outcome};
use crate::base::redact;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction {
        name: "redact",
        parameters: &["text"],
        signatures: &[signature(&[Text], Is(Text))],
        needs: Needs::Arguments,
        body: redact,
    },
    LibraryFunction {
        name: "mask",
        parameters: &["template"],
        signatures: &[signature(&[Text], Is(Text))],
        needs: Needs::Arguments,
        body: mask,
    },
    LibraryFunction {
        name: "maskUrl",
        parameters: &["template"],
        signatures: &[signature(&[Text], Is(Text))],
        needs: Needs::Arguments,
        body: mask_url,
    },
    LibraryFunction {
        name: "suggestsCredential",
        parameters: &["text"],
        signatures: &[signature(&[Text], Is(Bool))],
        needs: Needs::Arguments,
        body: suggests_credential,
    },
];

fn redact(args: &Arguments<'_>) -> Outcome {
    Ok(match redact::message(args.text(0)?) {
        Some(masked) => masked.into(),
        None => args.get(0).clone(),
    })
}

fn mask(args: &Arguments<'_>) -> Outcome {
    Ok(redact::literals(args.text(0)?).into())
}

fn mask_url(args: &Arguments<'_>) -> Outcome {
    Ok(redact::url_literals(args.text(0)?).into())
}

fn suggests_credential(args: &Arguments<'_>) -> Outcome {
    Ok(redact::suggests_credential(args.text(0)?).into())
}
