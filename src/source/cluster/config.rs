//! Merges kubeconfig files and flags by kubectl's rules.

use std::collections::BTreeMap;
use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;

use http::Uri;
use kube::config::{AuthInfo, Cluster, Context, ExecAuthCluster, Kubeconfig, KubeconfigError};

use super::kuberc::{self, KubercError};
use super::{Connection, login, proxy};
use crate::base::text::did_you_mean;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot use the kubeconfig {}: {cause}", file.display())]
    File { file: PathBuf, cause: String },
    #[error("cannot use the kubeconfig: {0}")]
    Kubeconfig(#[from] KubeconfigError),
    #[error(transparent)]
    Kuberc(#[from] KubercError),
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
    /// The client's settings. Credentials are left as the kubeconfig describes them, so that a
    /// long-lived client can refresh them. A plugin among them is one that may run.
    pub fn config(&self) -> Result<kube::Config, ConfigError> {
        let mut config = self.merged_config()?;
        let user = &mut config.auth_info;
        login::drop_outranked(user);
        let mut commands = Vec::new();
        if let Some(plugin) = &mut user.exec {
            commands.extend(plugin.command.as_mut());
        }
        // kube also runs the command of the old `gcp` provider.
        if let Some(provider) = &mut user.auth_provider {
            commands.extend(provider.config.get_mut("cmd-path"));
        }
        for command in commands {
            *command = kuberc::permit(command, self.kuberc.as_deref())?;
        }
        Ok(config)
    }

    /// The server's address, whether or not the user could log in.
    pub(super) fn server_url(&self) -> Result<Uri, ConfigError> {
        Ok(self.merged_config()?.cluster_url)
    }

    fn merged_config(&self) -> Result<kube::Config, ConfigError> {
        let file = self.kubeconfig()?;
        let entries = Entries::of(&file);
        let context_name = set(&self.context).or(set(&file.current_context));
        let context = entry("context", context_name, &entries.contexts)?;
        // A name that a flag gives must exist. What a context names may be missing, if flags stand
        // in for it.
        let cluster_name = set(&self.cluster).unwrap_or(&context.cluster);
        let cluster = match entry("cluster", Some(cluster_name), &entries.clusters) {
            Err(_) if set(&self.cluster).is_none() && set(&self.server).is_some() => {
                Cluster::default()
            }
            found => found?,
        };
        let user = match set(&self.user) {
            Some(name) => entry("user", Some(name), &entries.users)?,
            None => entry("user", set(&context.user), &entries.users).unwrap_or_default(),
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
        let list = env::var_os("KUBECONFIG").unwrap_or_default();
        if !list.is_empty() {
            return env::split_paths(&list)
                .filter(|file| !file.as_os_str().is_empty())
                .collect();
        }
        match env::home_dir() {
            Some(home) => vec![home.join(".kube").join("config")],
            None => Vec::new(),
        }
    }

    fn named_file(&self) -> Option<&PathBuf> {
        self.kubeconfig
            .as_ref()
            .filter(|file| !file.as_os_str().is_empty())
    }

    /// All the kubeconfig files, merged.
    pub fn kubeconfig(&self) -> Result<Kubeconfig, ConfigError> {
        let mut merged = Kubeconfig::default();
        for file in self.kubeconfig_files() {
            let cause = match Kubeconfig::read_from(&file) {
                Ok(mut next) => {
                    // kubectl writes an empty name where there is no current context.
                    unset_if_empty(&mut next.current_context);
                    merged = merged.merge(next)?;
                    continue;
                }
                Err(KubeconfigError::ReadConfig(error, _)) => match error.kind() {
                    ErrorKind::NotFound if self.named_file().is_none() => continue,
                    _ => error.to_string(),
                },
                // Only the first line is kept, since the others quote the file and its credentials.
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
        // The kubeconfig's TLS name is for the kubeconfig's server, and not for one from a flag.
        if set(&self.server).or(set(&self.tls_server_name)).is_some() {
            cluster.tls_server_name = self.tls_server_name.clone();
        }
        amend(&mut cluster.server, &self.server);
        cluster.disable_compression = self.disable_compression.or(cluster.disable_compression);
        unset_if_empty(&mut cluster.certificate_authority);
        unset_if_empty(&mut cluster.certificate_authority_data);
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
            user.token_file = None;
            user.auth_provider = None;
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
        unset_if_empty(&mut user.impersonate);
        user.impersonate_groups.take_if(|groups| groups.is_empty());
        user
    }

    /// The settings of a Pod's ServiceAccount.
    fn in_cluster(&self) -> Result<kube::Config, ConfigError> {
        let mut config = kube::Config::incluster().map_err(|_| ConfigError::NoCluster)?;
        config.auth_info = self.amend_user(config.auth_info);
        config.disable_compression = self.disable_compression.unwrap_or(false);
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
    let scheme = if uses_tls { "https" } else { "http" };
    let mut config = kube::Config::new(url(server, scheme, "server")?);

    if let Some(bundle) = &loaded.certificate_authority_data {
        let mut certificates = Vec::new();
        for block in pem::parse_many(bundle).map_err(KubeconfigError::ParseCertificates)? {
            if block.tag() == "CERTIFICATE" {
                certificates.push(block.into_contents());
            }
        }
        config.root_cert = Some(certificates);
    }
    config.accept_invalid_certs = insecure;
    config.disable_compression = cluster.disable_compression.unwrap_or(false);
    config.tls_server_name = set(&cluster.tls_server_name).map(str::to_owned);
    let proxy = match set(&cluster.proxy_url) {
        Some(proxy) => Some(proxy.to_owned()),
        None => proxy::from_environment(&config.cluster_url, |name| env::var(name).ok()),
    };
    if let Some(proxy) = proxy {
        config.proxy_url = Some(url(&proxy, "http", "proxy")?);
    }

    if let Some(plugin) = &mut user.exec
        && plugin.provide_cluster_info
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

/// Parses an address that may lack its scheme. `of` says whose it is, for the error.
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

fn unset_if_empty(value: &mut Option<String>) {
    value.take_if(|value| value.is_empty());
}

/// Overrides a setting with a flag, if that is set.
fn amend<T: From<String>>(setting: &mut Option<T>, flag: &Option<String>) {
    if let Some(value) = set(flag) {
        *setting = Some(value.to_owned().into());
    }
}

/// A kubeconfig's entries by name. Of two with the same name, the first wins.
#[derive(Default)]
pub struct Entries<'a> {
    pub contexts: BTreeMap<&'a str, &'a Option<Context>>,
    pub clusters: BTreeMap<&'a str, &'a Option<Cluster>>,
    pub users: BTreeMap<&'a str, &'a Option<AuthInfo>>,
}

impl<'a> Entries<'a> {
    pub fn of(file: &'a Kubeconfig) -> Self {
        let mut entries = Self::default();
        for named in &file.contexts {
            entries
                .contexts
                .entry(&named.name)
                .or_insert(&named.context);
        }
        for named in &file.clusters {
            entries
                .clusters
                .entry(&named.name)
                .or_insert(&named.cluster);
        }
        for named in &file.auth_infos {
            entries.users.entry(&named.name).or_insert(&named.auth_info);
        }
        entries
    }
}

/// The entry of this name, or an empty one if there is no name. `what` is for the error.
fn entry<T: Clone + Default>(
    what: &'static str,
    name: Option<&str>,
    entries: &BTreeMap<&str, &Option<T>>,
) -> Result<T, ConfigError> {
    let name = name.unwrap_or_default();
    if name.is_empty() {
        return Ok(T::default());
    }
    match entries.get(name) {
        Some(&entry) => Ok(entry.clone().unwrap_or_default()),
        None => Err(ConfigError::Missing {
            what,
            name: name.to_owned(),
            hint: did_you_mean(name, entries.keys().copied()),
        }),
    }
}
