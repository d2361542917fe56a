//! Why a cluster cannot be used at all, in one line each.

use http::StatusCode;

use super::client::ClientError;
use super::config::ConfigError;
use super::login::LoginError;
use super::transport::RequestError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Login(#[from] LoginError),
    #[error("cannot set up the connection: {0}")]
    Client(#[from] ClientError),
    #[error("cannot start the async runtime: {0}")]
    Runtime(#[from] std::io::Error),
    #[error("cannot reach the server at {server}: {cause}")]
    Unreachable { server: String, cause: RequestError },
    #[error("cannot trust the server at {server}: {cause}{advice}")]
    Untrusted {
        server: String,
        cause: String,
        advice: &'static str,
    },
    #[error("the server at {server} does not accept your credentials; log in again")]
    Unauthorized { server: String },
    #[error("the server at {server} answers: {cause}")]
    Refused { server: String, cause: RequestError },
}

impl Error {
    /// Whether there is no cluster to talk to at all.
    pub fn is_unconfigured(&self) -> bool {
        matches!(self, Self::Config(ConfigError::NoCluster))
    }

    /// Whether trying again later may help.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::Refused { cause, .. } => cause.code() != Some(StatusCode::FORBIDDEN),
            other => matches!(other, Self::Unreachable { .. }),
        }
    }

    pub(super) fn of_server(config: &kube::Config, cause: RequestError) -> Self {
        let mut server = address(&config.cluster_url).to_owned();
        if let Some(proxy) = &config.proxy_url {
            server += &format!(" (through the proxy {})", address(proxy));
        }
        match cause {
            RequestError::Connection(cause) if cause.contains("peer certificate") => {
                Self::Untrusted {
                    server,
                    advice: advice(&cause, config),
                    cause,
                }
            }
            RequestError::Status {
                code: StatusCode::UNAUTHORIZED,
                ..
            } => Self::Unauthorized { server },
            RequestError::Status { .. } => Self::Refused { server, cause },
            _ => Self::Unreachable { server, cause },
        }
    }
}

/// The host and port of a URL. The rest is never quoted, since it may hold a password.
fn address(url: &http::Uri) -> &str {
    match url.authority() {
        Some(authority) => authority.as_str().rsplit('@').next().unwrap_or_default(),
        None => "",
    }
}

/// What to do about a certificate that rustls refused with this message.
fn advice(cause: &str, config: &kube::Config) -> &'static str {
    let is_unsigned = ["UnknownIssuer", "CaUsedAsEndEntity", "BadSignature"]
        .iter()
        .any(|fault| cause.contains(fault));
    if is_unsigned && config.root_cert.is_none() {
        "; no certificate-authority is given, and this system does not know its signer"
    } else if is_unsigned {
        "; certificate-authority must be the authority that signed the server's certificate, not that certificate itself"
    } else if cause.contains("not valid for name") {
        "; set tls-server-name to one of its names"
    } else {
        ""
    }
}
