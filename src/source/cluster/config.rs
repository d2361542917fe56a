//! Merges kubeconfig files and flags by kubectl's rules.

use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;

use http::Uri;
use kube::config::{AuthInfo, Cluster, Context, ExecAuthCluster, Kubeconfig, KubeconfigError};

use super::{Connection, proxy};
use crate::base::text::did_you_mean;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot use the kubeconfig {}: {cause}", file.display())]
    File { file: PathBuf, cause: String },
    #[error("cannot use the kubeconfig: {0}")]
    Kubeconfig(#[from] KubeconfigError),
    #[error("the kubeconfig has no {what} {name:?}{hint}")]
    Missing {
        what: &'static str,
        name: String,
        hint: String,
    },
    #[error(
        "no cluster is configured: there is no kubeconfig, or it has no current context; give --context or --kubeconfig, or read files with --local -f FILE"
    )]
    NoCluster,
    #[error("the address of the {0} is not a URL")]
    Url(&'static str),
    #[error("impersonating a group or a UID needs a user too: add --as")]
    NobodyToImpersonate,
}

impl Connection {
    /// Credentials are left as the kubeconfig describes them, so that a long-lived client can refresh them.
    pub fn config(&self) -> Result<kube::Config, ConfigError> {
        let file = self.kubeconfig()?;
        let contexts = file.contexts.iter().map(|one| (&one.name, &one.context));
        let context: Context = entry(
            "context",
            set(&self.context).or(set(&file.current_context)),
            contexts,
        )?;
        let clusters = || file.clusters.iter().map(|one| (&one.name, &one.cluster));
        let users = || {
            file.auth_infos
                .iter()
                .map(|one| (&one.name, &one.auth_info))
        };
        // A name that a flag gives must exist. What a context names may be missing if flags stand in for it.
        let cluster = match entry(
            "cluster",
            set(&self.cluster).or(Some(&context.cluster)),
            clusters(),
        ) {
            Err(_) if set(&self.cluster).is_none() && set(&self.server).is_some() => {
                Cluster::default()
            }
            found => found?,
        };
        let user = match set(&self.user) {
            Some(name) => entry("user", Some(name), users())?,
            None => entry("user", set(&context.user), users()).unwrap_or_default(),
        };

        let cluster = self.amend_cluster(cluster);
        let mut config = match set(&cluster.server) {
            Some(server) => connect_to(server, &cluster, self.amend_user(user))?,
            None => self.in_cluster()?,
        };
        if let Some(namespace) = set(&context.namespace) {
            namespace.clone_into(&mut config.default_namespace);
        }
        let user = &config.auth_info;
        if user.impersonate.is_none()
            && (user.impersonate_groups.is_some() || user.impersonate_uid.is_some())
        {
            return Err(ConfigError::NobodyToImpersonate);
        }
        Ok(config)
    }

    /// The files that may be read, in the order in which they win.
    pub fn kubeconfig_files(&self) -> Vec<PathBuf> {
        if let Some(file) = self.named_file() {
            return vec![file.clone()];
        }
        match env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) {
            Some(list) => env::split_paths(&list)
                .filter(|file| !file.as_os_str().is_empty())
                .collect(),
            None => env::home_dir()
                .map(|home| home.join(".kube").join("config"))
                .into_iter()
                .collect(),
        }
    }

    fn named_file(&self) -> Option<&PathBuf> {
        self.kubeconfig
            .as_ref()
            .filter(|file| !file.as_os_str().is_empty())
    }

    pub fn kubeconfig(&self) -> Result<Kubeconfig, ConfigError> {
        let mut merged = Kubeconfig::default();
        for file in self.kubeconfig_files() {
            let cause = match Kubeconfig::read_from(&file) {
                Ok(mut next) => {
                    // kubectl writes an empty name where there is no current context.
                    next.current_context.take_if(|name| name.is_empty());
                    merged = merged.merge(next)?;
                    continue;
                }
                Err(KubeconfigError::ReadConfig(error, _)) => match error.kind() {
                    ErrorKind::NotFound if self.named_file().is_none() => continue,
                    _ => error.to_string(),
                },
                // Later lines quote the file, with its credentials.
                Err(error) => error
                    .to_string()
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .to_owned(),
            };
            return Err(ConfigError::File { file, cause });
        }
        Ok(merged)
    }

    fn amend_cluster(&self, mut cluster: Cluster) -> Cluster {
        if set(&self.certificate_authority).is_some() || self.insecure_skip_tls_verify == Some(true)
        {
            cluster.certificate_authority = self.certificate_authority.clone();
            cluster.certificate_authority_data = None;
            cluster.insecure_skip_tls_verify = self.insecure_skip_tls_verify;
        }
        // The kubeconfig's name belongs to the kubeconfig's server.
        if set(&self.server).or(set(&self.tls_server_name)).is_some() {
            cluster.tls_server_name = self.tls_server_name.clone();
        }
        amend(&mut cluster.server, &self.server);
        cluster.disable_compression = self.disable_compression.or(cluster.disable_compression);
        for text in [
            &mut cluster.certificate_authority,
            &mut cluster.certificate_authority_data,
        ] {
            text.take_if(|text| text.is_empty());
        }
        cluster
    }

    fn amend_user(&self, mut user: AuthInfo) -> AuthInfo {
        if set(&self.client_certificate).is_some() {
            user.client_certificate_data = None;
        }
        if set(&self.client_key).is_some() {
            user.client_key_data = None;
        }
        if set(&self.token).is_some() {
            (user.token_file, user.auth_provider) = (None, None);
        }
        amend(&mut user.client_certificate, &self.client_certificate);
        amend(&mut user.client_key, &self.client_key);
        amend(&mut user.token, &self.token);
        amend(&mut user.username, &self.username);
        amend(&mut user.password, &self.password);
        amend(&mut user.impersonate, &self.as_user);
        amend(&mut user.impersonate_uid, &self.as_uid);
        if !self.as_group.is_empty() {
            user.impersonate_groups = Some(self.as_group.clone());
        }
        user.impersonate.take_if(|name| name.is_empty());
        user.impersonate_groups.take_if(|groups| groups.is_empty());
        user
    }

    fn in_cluster(&self) -> Result<kube::Config, ConfigError> {
        let mut config = kube::Config::incluster().map_err(|_| ConfigError::NoCluster)?;
        config.auth_info = self.amend_user(config.auth_info);
        if let Some(namespace) = set(&env::var("POD_NAMESPACE").ok()) {
            namespace.clone_into(&mut config.default_namespace);
        }
        Ok(config)
    }
}

fn connect_to(
    server: &str,
    cluster: &Cluster,
    mut user: AuthInfo,
) -> Result<kube::Config, ConfigError> {
    let loaded = ExecAuthCluster::try_from(cluster)?;
    let insecure = cluster.insecure_skip_tls_verify.unwrap_or(false);
    let has_certificate =
        user.client_certificate.is_some() || user.client_certificate_data.is_some();
    let uses_tls = insecure || has_certificate || loaded.certificate_authority_data.is_some();
    let mut config = kube::Config::new(url(
        server,
        if uses_tls { "https" } else { "http" },
        "server",
    )?);

    if let Some(bundle) = &loaded.certificate_authority_data {
        let blocks = pem::parse_many(bundle).map_err(KubeconfigError::ParseCertificates)?;
        let certificates = blocks
            .into_iter()
            .filter(|block| block.tag() == "CERTIFICATE");
        config.root_cert = Some(certificates.map(pem::Pem::into_contents).collect());
    }
    config.accept_invalid_certs = insecure;
    config.disable_compression = cluster.disable_compression.unwrap_or(false);
    config.tls_server_name = set(&cluster.tls_server_name).map(str::to_owned);
    let from_environment =
        || proxy::from_environment(&config.cluster_url, |name| env::var(name).ok());
    let proxy = set(&cluster.proxy_url)
        .map(str::to_owned)
        .or_else(from_environment);
    config.proxy_url = proxy
        .map(|proxy| url(&proxy, "http", "proxy"))
        .transpose()?;

    if let Some(plugin) = user
        .exec
        .as_mut()
        .filter(|plugin| plugin.provide_cluster_info)
    {
        plugin.cluster = Some(loaded);
    }
    config.auth_info = match config.cluster_url.scheme_str() {
        Some("https") => user,
        // Like kubectl, never send a credential in the clear.
        _ => AuthInfo {
            impersonate: user.impersonate,
            impersonate_uid: user.impersonate_uid,
            impersonate_groups: user.impersonate_groups,
            impersonate_user_extra: user.impersonate_user_extra,
            ..AuthInfo::default()
        },
    };
    Ok(config)
}

fn url(address: &str, usual_scheme: &str, of: &'static str) -> Result<Uri, ConfigError> {
    let url = if address.contains("://") {
        address.parse()
    } else {
        format!("{usual_scheme}://{address}").parse()
    };
    url.map_err(|_| ConfigError::Url(of))
}

/// To kubectl an empty value is no value.
fn set(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}

fn amend<T: From<String>>(setting: &mut Option<T>, flag: &Option<String>) {
    if let Some(value) = set(flag) {
        *setting = Some(value.to_owned().into());
    }
}

/// The kubeconfig's entry of this name. With no name it is an empty one.
fn entry<'a, T: Clone + Default + 'a>(
    what: &'static str,
    name: Option<&str>,
    entries: impl Iterator<Item = (&'a String, &'a Option<T>)> + Clone,
) -> Result<T, ConfigError> {
    let Some(name) = name.filter(|name| !name.is_empty()) else {
        return Ok(T::default());
    };
    let found = entries
        .clone()
        .find(|(own, _)| *own == name)
        .map(|(_, entry)| entry.clone().unwrap_or_default());
    found.ok_or_else(|| {
        let hint = did_you_mean(name, entries.map(|(name, _)| name.as_str()));
        ConfigError::Missing {
            what,
            name: name.to_owned(),
            hint,
        }
    })
}
