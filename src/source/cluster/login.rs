//! Turns a kubeconfig's user into a credential. Left to itself, kube runs a credential plugin three
//! times.

use std::io::{self, IsTerminal};
use std::process::{Command, ExitStatus, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use secrecy::ExposeSecret;
use serde_json::json;

use crate::base::document;
use crate::base::value::Value;

#[derive(Debug, thiserror::Error)]
pub enum LoginError {
    #[error("cannot read the token file {file}: {cause}")]
    TokenFile { file: String, cause: io::Error },
    #[error("cannot log in: the credential plugin {plugin} {fault}")]
    Plugin { plugin: String, fault: PluginFault },
}

#[derive(Debug, thiserror::Error)]
pub enum PluginFault {
    #[error("did not start: {cause}. {hint}")]
    Start { cause: io::Error, hint: String },
    #[error("needs a terminal")]
    NoTerminal,
    #[error("failed ({0})")]
    Exit(ExitStatus),
    #[error("printed neither a token nor a certificate")]
    NoCredential,
}

/// Replaces a token file or a plugin with what it gives, and says when that expires.
pub fn log_in(user: &mut AuthInfo) -> Result<Option<Timestamp>, LoginError> {
    user.token.take_if(|token| token.expose_secret().is_empty());
    if let Some(file) = user.token_file.take()
        && user.token.is_none()
    {
        let token = std::fs::read_to_string(&file)
            .map_err(|cause| LoginError::TokenFile { file, cause })?;
        user.token = Some(token.trim().into());
    }
    let has_certificate =
        user.client_certificate.is_some() || user.client_certificate_data.is_some();
    let has_credential = has_certificate || user.token.is_some() || user.username.is_some();
    let plugin = match user.exec.take() {
        Some(plugin) if !has_credential => plugin,
        _ => return Ok(None),
    };

    let name = plugin.command.clone().unwrap_or_default();
    let status = run(&name, &plugin).map_err(|fault| LoginError::Plugin {
        plugin: name,
        fault,
    })?;
    user.token = status["token"].non_empty_str().map(Into::into);
    user.client_certificate_data = base64_of(&status["clientCertificateData"]);
    user.client_key_data = base64_of(&status["clientKeyData"]).map(Into::into);
    Ok(status["expirationTimestamp"].time())
}

/// A plugin prints PEM, where a kubeconfig holds it in base64.
fn base64_of(pem: &Value) -> Option<String> {
    Some(BASE64_STANDARD.encode(pem.non_empty_str()?))
}

/// Runs a credential plugin, and returns the `status` of its ExecCredential.
fn run(program: &str, plugin: &ExecConfig) -> Result<Value, PluginFault> {
    let interactive = match (&plugin.interactive_mode, io::stdin().is_terminal()) {
        (Some(ExecInteractiveMode::Always), false) => return Err(PluginFault::NoTerminal),
        (Some(ExecInteractiveMode::Never), _) => false,
        (_, has_terminal) => has_terminal,
    };
    let mut spec = json!({"interactive": interactive});
    if let Some(cluster) = &plugin.cluster {
        spec["cluster"] = json!(cluster);
    }
    let request = json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": spec});
    let mut command = Command::new(program);
    for variable in plugin.env.iter().flatten() {
        if let (Some(name), Some(value)) = (variable.get("name"), variable.get("value")) {
            command.env(name, value);
        }
    }
    let output = command
        .args(plugin.args.iter().flatten())
        .env("KUBERNETES_EXEC_INFO", request.to_string())
        .stdin(if interactive {
            Stdio::inherit()
        } else {
            Stdio::null()
        })
        .stderr(Stdio::inherit())
        .output()
        .map_err(|cause| PluginFault::Start {
            cause,
            hint: plugin.install_hint.clone().unwrap_or_default(),
        })?;
    if !output.status.success() {
        return Err(PluginFault::Exit(output.status));
    }
    // A parser's error could quote the credential, so it is not passed on.
    let documents = document::parse(&String::from_utf8_lossy(&output.stdout)).unwrap_or_default();
    let status = &documents.first().unwrap_or_default()["status"];
    let credential = status["token"].or(&status["clientCertificateData"]);
    if credential.non_empty_str().is_none() {
        return Err(PluginFault::NoCredential);
    }
    Ok(status.clone())
}
