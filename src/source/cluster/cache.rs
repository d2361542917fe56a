//! Keeps a server's discovery between commands. It is only ever a guess, so any fault here is passed over.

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
        let given = connection
            .cache_dir
            .clone()
            .into_iter()
            .chain(env::var_os("KUBECACHEDIR").map(PathBuf::from));
        let usual = env::home_dir().map(|home| home.join(".kube").join("cache"));
        let folder = given
            .chain(usual)
            .find(|folder| !folder.as_os_str().is_empty());
        let address = format!(
            "{}_{}{}",
            server.host().unwrap_or_default(),
            server.port_u16().unwrap_or(0),
            server.path()
        );
        let name = address.replace(
            |c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-',
            "_",
        );
        Self {
            file: folder.map(|folder| folder.join("kubectl-precis").join(name + ".json")),
        }
    }

    pub fn load(&self) -> Option<Discovery> {
        serde_json::from_slice(&fs::read(self.file.as_ref()?).ok()?).ok()
    }

    /// Writes beside the file and renames, since several commands may run at once.
    pub fn save(&self, discovery: &Discovery) -> Option<()> {
        let file = self.file.as_ref()?;
        let draft = file.with_extension(std::process::id().to_string());
        fs::create_dir_all(file.parent()?).ok()?;
        let written = fs::write(&draft, serde_json::to_vec(discovery).ok()?)
            .and_then(|()| fs::rename(&draft, file));
        written.or_else(|_| fs::remove_file(&draft)).ok()
    }
}
