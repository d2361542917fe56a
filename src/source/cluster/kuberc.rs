//! Which credential plugins may run, by the `credentialPluginPolicy` in kubectl's preferences.

use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use crate::base::document::{self, SyntaxError};
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::source::programs;

#[derive(Debug, thiserror::Error)]
pub enum KubercError {
    #[error("cannot use the kuberc {}: {fault}", file.display())]
    File { file: PathBuf, fault: Fault },
    #[error("--kuberc cannot be used while KUBERC is off")]
    TurnedOff,
    #[error("the credential plugin {plugin} may not run: {} {why}", file.display())]
    Forbidden {
        plugin: String,
        file: PathBuf,
        why: &'static str,
    },
    #[error("the credential plugin {0} is not installed, or not in PATH")]
    NotFound(String),
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("it holds no Preference of kubectl.config.k8s.io")]
    NoPreference,
    #[error("credentialPluginPolicy is AllowAll, DenyAll or Allowlist, and not {0:?}")]
    UnknownPolicy(String),
    #[error("credentialPluginAllowlist needs credentialPluginPolicy: Allowlist")]
    UnusedAllowlist,
    #[error("the policy Allowlist needs entries in credentialPluginAllowlist")]
    EmptyAllowlist,
    #[error("entry {0} of credentialPluginAllowlist needs one command: a name, or a plain path")]
    Entry(usize),
}

enum Policy {
    AllowAll,
    DenyAll,
    Allowlist(Vec<PathBuf>),
}

/// The program to start for a plugin's command, if it may run. `flag` is `--kuberc`.
pub fn permit(command: &str, flag: Option<&Path>) -> Result<String, KubercError> {
    let Some(source) = Source::find(flag)? else {
        return Ok(command.to_owned());
    };
    let policy = source.policy().map_err(|fault| KubercError::File {
        file: source.file.clone(),
        fault,
    })?;
    let why = match policy {
        Policy::AllowAll => return Ok(command.to_owned()),
        Policy::DenyAll => "has credentialPluginPolicy: DenyAll",
        Policy::Allowlist(entries) => {
            let Some(program) = locate(Path::new(command)) else {
                return Err(KubercError::NotFound(command.to_owned()));
            };
            // The very file that was checked is started, since a kubeconfig may set the plugin's
            // PATH.
            let mut allowed = entries.iter().filter_map(|entry| locate(entry));
            if allowed.any(|file| file == program) {
                return Ok(program.display().to_string());
            }
            "does not have it in credentialPluginAllowlist"
        }
    };
    Err(KubercError::Forbidden {
        plugin: command.to_owned(),
        file: source.file,
        why,
    })
}

struct Source {
    file: PathBuf,
    /// Whether the user named the file, which must then be usable.
    is_named: bool,
}

impl Source {
    fn find(flag: Option<&Path>) -> Result<Option<Self>, KubercError> {
        let feature = env::var("KUBECTL_KUBERC").unwrap_or_default();
        let variable = PathBuf::from(env::var_os("KUBERC").unwrap_or_default());
        if feature.eq_ignore_ascii_case("false") || variable == Path::new("off") {
            return match flag {
                Some(_) => Err(KubercError::TurnedOff),
                None => Ok(None),
            };
        }
        let named = flag.unwrap_or(&variable);
        if !named.as_os_str().is_empty() {
            return Ok(Some(Self {
                file: named.to_owned(),
                is_named: true,
            }));
        }
        Ok(env::home_dir().map(|home| Self {
            file: home.join(".kube").join("kuberc"),
            is_named: false,
        }))
    }

    fn policy(&self) -> Result<Policy, Fault> {
        let text = match fs::read(&self.file) {
            Ok(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            Err(error) if self.is_named => return Err(error.into()),
            Err(_) => return Ok(Policy::AllowAll),
        };
        // Like kubectl, go on without a usual file that is damaged, unless it was meant to forbid.
        if !self.is_named && !text.contains("credentialPlugin") {
            return Ok(Policy::AllowAll);
        }
        let documents = document::parse(&text)?;
        let kind = GroupKind::new("kubectl.config.k8s.io", "Preference");
        match documents.iter().find(|one| GroupKind::of(one) == kind) {
            Some(preference) => Policy::of(preference),
            None if documents.is_empty() => Ok(Policy::AllowAll),
            None => Err(Fault::NoPreference),
        }
    }
}

impl Policy {
    fn of(preference: &Value) -> Result<Self, Fault> {
        let name = preference["credentialPluginPolicy"].to_string();
        let allowlist = &preference["credentialPluginAllowlist"];
        match name.as_str() {
            "" | "AllowAll" | "DenyAll" if !allowlist.is_null() => Err(Fault::UnusedAllowlist),
            "" | "AllowAll" => Ok(Self::AllowAll),
            "DenyAll" => Ok(Self::DenyAll),
            "Allowlist" if allowlist.list().is_empty() => Err(Fault::EmptyAllowlist),
            "Allowlist" => {
                let mut commands = Vec::new();
                for (number, entry) in (1..).zip(allowlist.list()) {
                    commands.push(command_of(entry).ok_or(Fault::Entry(number))?);
                }
                Ok(Self::Allowlist(commands))
            }
            _ => Err(Fault::UnknownPolicy(name)),
        }
    }
}

/// An entry's `command`, which kubectl 1.35 calls `name`.
fn command_of(entry: &Value) -> Option<PathBuf> {
    let command = entry["command"].or(&entry["name"]).non_empty_str()?;
    let has_two = !entry["name"].is_empty() && entry["name"].str() != command;
    if has_two || clean(Path::new(command)).as_os_str() != command {
        return None;
    }
    Some(command.into())
}

/// The file that a command would start. As in kubectl, links are not followed.
fn locate(command: &Path) -> Option<PathBuf> {
    let file = programs::find_all(command).into_iter().next()?;
    // A name must not come to mean a file in whatever folder the user happens to be in.
    if programs::is_bare(command) && file.is_relative() {
        return None;
    }
    Some(clean(&std::path::absolute(file).ok()?))
}

/// The path without its `.` and `..`, as Go's `filepath.Clean` leaves it.
fn clean(path: &Path) -> PathBuf {
    let mut cleaned = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if cleaned.file_name().is_some() => {
                cleaned.pop();
            }
            _ => cleaned.push(part),
        }
    }
    cleaned
}
