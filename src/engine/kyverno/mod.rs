//! What Kyverno does with a policy: whom a rule matches, whether it blocks, and who is exempt.
//!
//! It follows Kyverno 1.19. It evaluates no pattern, condition or CEL expression: where a match
//! rests on one, the answer is that it may apply.
//!
//! | File | Has |
//! | --- | --- |
//! | `policy`, `rule` | A ClusterPolicy or Policy, and one of its rules |
//! | `kinds`, `matching` | `match` and `exclude` |
//! | `action` | Enforce or Audit, by namespace |
//! | `autogen` | The copies of Pod rules for Pod controllers |
//! | `anchors`, `loops` | The structure of patterns and patches, and of `foreach` |
//! | `exception` | The PolicyException of `kyverno.io` |
//! | `cel_policy` | The kinds of `policies.kyverno.io` |
//! | `wording`, `cost` | All of that in words for Printers, and a bound on that work |

mod action;
mod anchors;
mod autogen;
mod cel_policy;
pub mod cost;
mod exception;
mod kinds;
mod loops;
mod matching;
mod policy;
mod rule;
#[cfg(test)]
mod tests;
mod wording;

pub use self::action::Action;
pub use self::autogen::copy_names;
pub use self::cel_policy::CelPolicy;
pub use self::exception::Exemption;
pub use self::policy::Policy;
pub use self::rule::RuleType;
pub use self::wording::Wording;
use crate::base::value::Value;

/// The API group of ClusterPolicies and Policies.
pub const GROUP: &str = "kyverno.io";

/// The API group of the kinds that are written in CEL.
pub const CEL_GROUP: &str = "policies.kyverno.io";

/// `namespace/name`, or the bare name, of an object's metadata or of a reference.
fn full_name(named: &Value) -> String {
    match (named["namespace"].str(), named["name"].str()) {
        ("", only) | (only, "") => only.to_owned(),
        (namespace, name) => format!("{namespace}/{name}"),
    }
}
