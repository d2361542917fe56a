//! What a function takes and returns, as data for `printer check`.

use self::CelType::{Bool, Int, Text};

/// The type of a CEL value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CelType {
    Any,
    Bool,
    Int,
    Double,
    Text,
    Time,
    Duration,
    List,
    Map,
    Optional,
}

/// One way to call a function. A method's target is its first argument.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The types of the first arguments. Any further ones are not checked.
    pub takes: &'static [CelType],
    pub returns: Returns,
}

pub(super) const fn signature(takes: &'static [CelType], returns: Returns) -> Signature {
    Signature { takes, returns }
}

pub(super) const TEXT_TEST: &[Signature] = &[signature(&[Text], Returns::Is(Bool))];
pub(super) const TEXTS_TEST: &[Signature] = &[signature(&[Text, Text], Returns::Is(Bool))];
pub(super) const TEXT_TO_INT: &[Signature] = &[signature(&[Text], Returns::Is(Int))];
pub(super) const TEXT_TO_TEXT: &[Signature] = &[signature(&[Text], Returns::Is(Text))];

/// The type of a result, which may follow from those of the arguments.
#[derive(Clone, Copy, Debug)]
pub enum Returns {
    Is(CelType),
    ListOf(CelType),
    /// A list of maps with these keys.
    ListOfRecords(&'static [(&'static str, CelType)]),
    /// The type of the first argument.
    First,
    FirstOrSecond,
    /// An element of the first argument.
    Element,
    /// The first argument if it is a list, and else a list of it.
    FirstAsList,
    /// The first argument. A list may gain a string at its end.
    FirstWithNote,
    /// A list of the elements of both arguments.
    Concatenated,
    /// The first argument with one level of lists taken away, or any list if a depth is given.
    Flattened,
    /// The value inside the first argument, which is an optional.
    Unwrapped,
    UnwrappedOrSecond,
    OptionalOfFirst,
    OptionalOf(CelType),
    /// An optional of an element of the first argument.
    OptionalElement,
    EmptyOptional,
    /// One of the conditions that the first argument holds.
    Condition,
}
