//! Keeps a server's discovery between commands. The server is always asked whether it still holds,
//! so a cache that cannot be read or written is no error.

use std::path::PathBuf;
use std::{env, fs};

use http::Uri;

use super::Connection;
use super::discovery::Discovery;

pub struct Cache {
    file: Option<PathBuf>,
}

impl Cache {
    pub fn of(server: &Uri, connection: &Connection) -> Self {
        let Some(folder) = folder(connection) else {
            return Self { file: None };
        };
        let host = server.host().unwrap_or_default();
        let port = server.port_u16().unwrap_or(0);
        let name = format!("{host}_{port}{}", server.path()).replace(
            |c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-',
            "_",
        );
        Self {
            file: Some(folder.join("kubectl-precis").join(name + ".json")),
        }
    }

    pub fn load(&self) -> Option<Discovery> {
        serde_json::from_slice(&fs::read(self.file.as_ref()?).ok()?).ok()
    }

    /// Writes beside the file and renames, since several commands may run at once.
    pub fn save(&self, discovery: &Discovery) {
        if let Some(file) = &self.file
            && let Some(folder) = file.parent()
            && let Ok(json) = serde_json::to_vec(discovery)
            && fs::create_dir_all(folder).is_ok()
        {
            let draft = file.with_extension(std::process::id().to_string());
            if fs::write(&draft, json).is_err() || fs::rename(&draft, file).is_err() {
                let _ = fs::remove_file(&draft);
            }
        }
    }
}

/// kubectl's cache folder: `--cache-dir`, `KUBECACHEDIR` or `~/.kube/cache`.
fn folder(connection: &Connection) -> Option<PathBuf> {
    let from_environment = env::var_os("KUBECACHEDIR").map(PathBuf::from);
    for folder in [connection.cache_dir.clone(), from_environment]
        .into_iter()
        .flatten()
    {
        if !folder.as_os_str().is_empty() {
            return Some(folder);
        }
    }
    Some(env::home_dir()?.join(".kube").join("cache"))
}
