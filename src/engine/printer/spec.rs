//! The Printer as admins write it.
//!
//! The doc comments become the descriptions in the CRD and the JSON Schema, for `kubectl explain`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::model::{State, Type};

/// The only version of the format.
pub const API_VERSION: &str = "kubectl-precis.dev/v1alpha1";

/// How to print the kinds that match: a table for `kubectl precis get`, and a summary for `kubectl precis describe`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// The kinds that this Printer is for. Left out, it is taken from the Printer that this one extends; with
    /// neither, this Printer only serves to be imported or extended.
    #[serde(rename = "match")]
    pub matches: Option<Match>,
    /// The name of another Printer to start from, as `kubectl precis printer list` shows it. An entry here replaces
    /// that Printer's entry of the same name, and others are added at the end. States here are tried first.
    pub extends: Option<String>,
    /// Names of Printers whose functions, variables and related entries this one may use, such as `common`. A name
    /// that the extended Printer or an earlier import has is not imported.
    #[serde(default)]
    pub imports: Vec<String>,
    /// Names of columns and fields of the extended Printer to leave out, at any depth.
    #[serde(default)]
    pub hide: Vec<String>,
    /// CEL functions for this Printer's expressions. Each may call only earlier ones.
    #[serde(default)]
    pub functions: Vec<Function>,
    /// Other objects to look up. Each entry is a list, read as `related.NAME`.
    #[serde(default)]
    pub related: Vec<Related>,
    /// Named CEL values, read as `variables.NAME`. Each may use earlier ones, and is worked out only if it is used.
    #[serde(default)]
    pub variables: Vec<Variable>,
    /// The object's state is the first of these that holds. If none does, it comes from conditions and phase.
    #[serde(default)]
    pub states: Vec<StateRule>,
    /// The table's columns. An entry of a CRD's additionalPrinterColumns pastes in unchanged.
    #[serde(default)]
    pub columns: Vec<Column>,
    /// The summary's fields, in order. An empty one takes no line.
    #[serde(default)]
    pub fields: Vec<Field>,
    /// Show the generic summary too, below `fields`. Left out, it is taken from the Printer that this one extends.
    pub generic_summary: Option<bool>,
    /// Paths, such as `.status.ready`, that only other releases of the kind have. `printer check` accepts them, all
    /// that is below them, and any value for them.
    #[serde(default)]
    pub other_releases: Vec<String>,
    /// What the server shows in stock kubectl. Nothing by default.
    #[serde(default)]
    pub publish: Publish,
}

/// Kinds, by name, by pattern or by category. Of the Printers that match a kind, the most exact wins.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Match {
    /// The API group, such as `example.com` or `*.example.com`. Left out, it is the core group or, with `categories`,
    /// any group.
    #[serde(default)]
    pub group: String,
    /// Kinds, such as `Backup`. Never a plural. `*` stands for any run of characters.
    #[serde(default)]
    pub kinds: Vec<String>,
    /// Matches only kinds in one of these categories, such as `managed`. Then `kinds` may be left out.
    #[serde(default)]
    pub categories: Vec<String>,
    /// The versions to match, such as `v1`. All of them by default.
    #[serde(default)]
    pub versions: Vec<String>,
    /// Short names by kind, for `--local`, where there is no cluster to ask. Those of a pattern stand for all its
    /// kinds, as a category does.
    #[serde(default)]
    pub short_names: BTreeMap<String, Vec<String>>,
}

/// A CEL function.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Function {
    /// The name to call it by.
    pub name: String,
    /// The names of its parameters.
    #[serde(default)]
    pub params: Vec<String>,
    /// Its body, in CEL.
    pub expression: String,
}

/// A named CEL value.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// The name after `variables.`.
    pub name: String,
    /// The value, in CEL.
    pub expression: String,
}

/// A list of other objects. With none of `refs`, `selector`, `fieldSelector`, `ownedBy` and `owns`, it is every
/// object of the kind in the namespace.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Related {
    /// The name after `related.`. An entry called `pods` has the role `pods`, unless it gives another.
    pub name: String,
    /// The API group of the objects, which may have `*` in it. Left out, it is the core group or, with `categories`,
    /// any group.
    #[serde(default)]
    pub group: String,
    /// Their kind, which may have `*` in it. It may be left out with `kindExpression`, `categories`, `refs`, `owns`
    /// or `ownedBy`.
    pub kind: Option<String>,
    /// CEL: their kind, as a name or as a map with `kind` and perhaps `group`, `apiGroup` or `apiVersion`.
    pub kind_expression: Option<String>,
    /// Looks among the kinds in these categories, such as `managed`.
    #[serde(default)]
    pub categories: Vec<String>,
    /// CEL: a list of names, or of references with `name` and perhaps `namespace`, `kind`, and `group`, `apiGroup`
    /// or `apiVersion`.
    pub refs: Option<String>,
    /// CEL: a label selector, as a string, a map of labels or a LabelSelector.
    pub selector: Option<String>,
    /// CEL: a field selector, as a map of paths to values or a string.
    pub field_selector: Option<String>,
    /// CEL: an object or a list of objects, such as `self`. Finds what they own.
    pub owned_by: Option<String>,
    /// CEL: an object or a list of objects, such as `self`. Finds their owners.
    pub owns: Option<String>,
    /// CEL: keeps the objects for which it is true. Each is `item`.
    pub filter: Option<String>,
    /// Look in every namespace, not only the object's own.
    #[serde(default)]
    pub all_namespaces: bool,
    /// Look only with `--all-related`, because the lookup is costly.
    #[serde(default)]
    pub on_demand: bool,
    /// What the objects are to this one. With a role, the diagnosis follows them to the cause.
    pub role: Option<Role>,
}

/// `pods` are the Pods that it runs. `parts` are what it is made of: one that is stuck makes it unwell.
/// `dependsOn` is what it needs, and explains only why it is unwell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Pods,
    Parts,
    DependsOn,
}

/// A state, and when it holds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StateRule {
    /// CEL: whether this state holds. Left out, it always does. It does not if it reads an absent field or a related
    /// list that is unknown.
    pub when: Option<String>,
    /// The state.
    pub state: State,
    /// Why, as fixed text. It is used when `messageExpression` is absent or gives nothing.
    pub message: Option<String>,
    /// CEL: why.
    pub message_expression: Option<String>,
    /// What to do next, as fixed text. It is used when `nextExpression` is absent or gives nothing.
    pub next: Option<String>,
    /// CEL: what to do next. A list gives one line for each element.
    pub next_expression: Option<String>,
    /// For `Progressing` and `Waiting`: how long the state may hold before it is no longer believed.
    pub progress_deadline_seconds: Option<u32>,
    /// CEL: the time from which that deadline counts. Left out, it is the last change of a condition, or else the
    /// object's creation. If it gives nothing, there is no deadline.
    pub since_expression: Option<String>,
}

/// A column of a table.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Column {
    /// The heading.
    pub name: String,
    /// What it shows, for readers of the Printer.
    pub description: Option<String>,
    /// The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
    pub json_path: Option<String>,
    /// The value, in CEL.
    pub expression: Option<String>,
    /// How the value is shown.
    #[serde(rename = "type", default)]
    pub shown_as: Type,
    /// Accepted so that a CRD's column pastes in. It changes nothing here.
    pub format: Option<String>,
    /// Above 0, it is shown only with `-o wide`.
    #[serde(default)]
    pub priority: u32,
    /// What to show when the value is empty.
    pub default: Option<serde_json::Value>,
    /// CEL: the cell is empty unless this is true.
    pub when: Option<String>,
    /// With `extends`: the name of the column that this one goes in front of.
    pub before: Option<String>,
    /// Set to false to keep this column out of stock kubectl, though `publish.columns` is on.
    pub publish: Option<bool>,
}

/// A field of a summary: one value, a group of fields, or (with `each`) a table or a block for each element.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Field {
    /// The label.
    pub name: String,
    /// What it shows, for readers of the Printer.
    #[expect(dead_code, reason = "only people read it")]
    pub description: Option<String>,
    /// The value, as a path in kubectl's dialect or RFC 9535. Every match is shown. Inside `each` it starts at the
    /// element.
    pub json_path: Option<String>,
    /// The value, in CEL.
    pub expression: Option<String>,
    /// How the value is shown.
    #[serde(rename = "type", default)]
    pub shown_as: Type,
    /// Accepted so that a CRD's column pastes in. It changes nothing here.
    #[expect(dead_code, reason = "only people read it")]
    pub format: Option<String>,
    /// Above 0, it is shown only with `-o wide`.
    #[serde(default)]
    pub priority: u32,
    /// What to show when the value is empty.
    pub default: Option<serde_json::Value>,
    /// CEL: the field is left out unless this is true.
    pub when: Option<String>,
    /// With `extends`: the name of the field that this one goes in front of.
    pub before: Option<String>,
    /// Set for a column with `publish: false`.
    #[serde(skip)]
    pub withheld: bool,
    /// A path to the elements that `columns` or `fields` are shown for.
    pub each: Option<String>,
    /// CEL: the elements that `columns` or `fields` are shown for.
    pub each_expression: Option<String>,
    /// Another name for the element, which is also `item`.
    #[serde(rename = "as")]
    pub alias: Option<String>,
    /// Makes `each` go over the entries of a map, in the order of their keys. This is the name of the key, and the
    /// element is its value.
    pub key_as: Option<String>,
    /// Variables for this field and those inside it. With `each`, they are worked out for each element.
    #[serde(default)]
    pub variables: Vec<Variable>,
    /// CEL: the title of each element's block.
    pub title_expression: Option<String>,
    /// How many elements to show. The rest are counted, and `-o wide` shows all.
    pub limit: Option<u32>,
    /// A table with a row for each element.
    #[serde(default)]
    pub columns: Vec<Column>,
    /// Fields inside this one.
    #[serde(default)]
    pub fields: Vec<Field>,
}

/// A column is compiled and checked as a field with one value.
impl From<&Column> for Field {
    fn from(column: &Column) -> Self {
        let column = column.clone();
        Self {
            name: column.name,
            description: column.description,
            json_path: column.json_path,
            expression: column.expression,
            shown_as: column.shown_as,
            format: column.format,
            priority: column.priority,
            default: column.default,
            when: column.when,
            before: column.before,
            withheld: column.publish == Some(false),
            ..Self::default()
        }
    }
}

/// What stock kubectl shows, through the server's webhook.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Publish {
    /// Stamp the summary on each object, so that `kubectl describe` opens with it.
    #[serde(default)]
    pub summary: bool,
    /// Add the columns to the kind's CRD, so that `kubectl get` shows them.
    #[serde(default)]
    pub columns: bool,
}
