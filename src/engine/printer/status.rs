//! The status that the server writes on a Printer in the cluster.
//!
//! The doc comments become the CRD's descriptions, for `kubectl explain`.

use schemars::JsonSchema;
use serde::Serialize;

/// What the server made of this Printer.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The generation that this status describes.
    pub observed_generation: i64,
    /// The Ready condition.
    pub conditions: Vec<Condition>,
    /// The details for each kind that the Printer matches.
    pub kinds: Vec<KindStatus>,
    /// What it matches, if it takes that from the Printer that it extends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#match: Option<InheritedMatch>,
}

/// The group and the kinds that a Printer inherits.
#[derive(Debug, Serialize, JsonSchema)]
pub struct InheritedMatch {
    /// The API group.
    pub group: String,
    /// The kinds.
    pub kinds: Vec<String>,
}

/// Whether the Printer does all that it asks for.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// Ready.
    pub r#type: &'static str,
    /// True or False.
    pub status: &'static str,
    /// Compiles or Published when ready. Otherwise DoesNotCompile, MayNotPublish, KindNotFound, Shadowed,
    /// MissingRights or ColumnsPending.
    pub reason: &'static str,
    /// The same in words, with what is published and what is missing.
    pub message: String,
    /// The generation that this condition describes.
    pub observed_generation: i64,
    /// When the status last changed between True and False.
    pub last_transition_time: String,
}

/// What the Printer does for one kind.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KindStatus {
    /// The kind.
    pub kind: String,
    /// Whether the cluster serves it, at a version that the Printer matches.
    pub exists: bool,
    /// The Printer that is used for this kind instead, because its name comes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadowed_by: Option<String>,
    /// Whether the summary is published.
    pub summary: bool,
    /// The columns that are published.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// The columns that cannot be published.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped_columns: Vec<SkippedColumn>,
    /// The verbs and resources that the server's account needs and lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_rights: Vec<String>,
}

/// A column that stock kubectl could not show faithfully.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SkippedColumn {
    /// Its heading.
    pub name: String,
    /// Why.
    pub reason: String,
}
