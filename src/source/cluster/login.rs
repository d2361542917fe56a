//! Turns a kubeconfig's user into a credential. Left to itself, kube runs a credential plugin three
//! times.

use std::io::{self, IsTerminal, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};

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
    #[error("had not answered when the time was up")]
    TimedOut,
    #[error("cannot be waited for: {0}")]
    Wait(#[from] io::Error),
    #[error("failed ({0})")]
    Exit(ExitStatus),
    #[error("printed neither a token nor a certificate")]
    NoCredential,
}

/// Removes the credentials that kubectl would pass over. A token file comes before a token, unless
/// it cannot be read, and a plugin is for a user who has nothing else.
pub fn drop_outranked(user: &mut AuthInfo) {
    user.token.take_if(|token| token.expose_secret().is_empty());
    user.token_file.take_if(|file| file.is_empty());
    if user.token.is_some()
        && let Some(file) = user.token_file.take()
        && let Ok(text) = fs::read_to_string(&file)
        && !text.trim().is_empty()
    {
        user.token = None;
        user.token_file = Some(file);
    }
    let has_certificate =
        user.client_certificate.is_some() || user.client_certificate_data.is_some();
    let has_token = user.token.is_some() || user.token_file.is_some();
    if has_certificate || has_token || user.username.is_some() {
        user.exec = None;
    }
}

/// Replaces a token file or a plugin with what it gives, and says when that expires.
pub fn log_in(
    user: &mut AuthInfo,
    deadline: Option<Instant>,
) -> Result<Option<Timestamp>, LoginError> {
    if let Some(file) = user.token_file.take() {
        let token =
            fs::read_to_string(&file).map_err(|cause| LoginError::TokenFile { file, cause })?;
        user.token = Some(token.trim().into());
    }
    let Some(plugin) = user.exec.take() else {
        return Ok(None);
    };

    let name = plugin.command.clone().unwrap_or_default();
    let status = run(&name, &plugin, deadline).map_err(|fault| LoginError::Plugin {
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
fn run(
    program: &str,
    plugin: &ExecConfig,
    deadline: Option<Instant>,
) -> Result<Value, PluginFault> {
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
    let child = command
        .args(plugin.args.iter().flatten())
        .env("KUBERNETES_EXEC_INFO", request.to_string())
        .stdin(if interactive {
            Stdio::inherit()
        } else {
            Stdio::null()
        })
        .stderr(Stdio::inherit())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|cause| PluginFault::Start {
            cause,
            hint: plugin.install_hint.clone().unwrap_or_default(),
        })?;
    let output = finish(child, deadline)?;
    // A parser's error could quote the credential, so it is not passed on.
    let documents = document::parse(&String::from_utf8_lossy(&output)).unwrap_or_default();
    let status = &documents.first().unwrap_or_default()["status"];
    let credential = status["token"].or(&status["clientCertificateData"]);
    if credential.non_empty_str().is_none() {
        return Err(PluginFault::NoCredential);
    }
    Ok(status.clone())
}

/// Waits for a plugin to succeed, and returns what it printed.
fn finish(mut plugin: Child, deadline: Option<Instant>) -> Result<Vec<u8>, PluginFault> {
    let (sender, receiver) = mpsc::channel();
    let stdout = plugin.stdout.take();
    thread::Builder::new().spawn(move || {
        let mut output = Vec::new();
        if let Some(mut stdout) = stdout {
            // What is cut short is refused as no credential.
            let _ = stdout.read_to_end(&mut output);
        }
        sender.send(output)
    })?;
    let time_left = match deadline {
        Some(deadline) => deadline.saturating_duration_since(Instant::now()),
        None => Duration::MAX,
    };
    let Ok(output) = receiver.recv_timeout(time_left) else {
        // Left running, it might go on reading from the terminal.
        plugin.kill()?;
        plugin.wait()?;
        return Err(PluginFault::TimedOut);
    };
    let status = plugin.wait()?;
    if !status.success() {
        return Err(PluginFault::Exit(status));
    }
    Ok(output)
}
