//! GET requests to the API server.

use http::StatusCode;
use http_body_util::BodyExt;
use kube::client::Body;

use crate::value::Value;

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("{}", if .message.is_empty() { .code.to_string() } else { .message.clone() })]
    Status { code: StatusCode, message: String },
    #[error("{0}")]
    Connection(String),
    #[error("the answer is not JSON: {0}")]
    Json(#[from] serde_json::Error),
}

impl RequestError {
    pub fn code(&self) -> Option<StatusCode> {
        match self {
            Self::Status { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// The innermost cause, which is the one that says what happened.
    fn connection(error: impl std::error::Error + 'static) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        Self::Connection(causes.last().map(ToString::to_string).unwrap_or_default())
    }
}

pub struct Transport {
    client: kube::Client,
    pub server: String,
}

impl Transport {
    pub fn new(mut config: kube::Config) -> Result<Self, kube::Error> {
        config.default_retry = false;
        Ok(Self { server: config.cluster_url.to_string(), client: config.try_into()? })
    }

    pub async fn get(&self, path: &str, accept: &str) -> Result<Value, RequestError> {
        let request = http::Request::get(path).header(http::header::ACCEPT, accept).body(Body::empty());
        let response = self.client.send(request.map_err(RequestError::connection)?).await;
        let (head, body) = response.map_err(RequestError::connection)?.into_parts();
        let body = serde_json::from_slice::<Value>(&body.collect().await.map_err(RequestError::connection)?.to_bytes());
        if head.status.is_success() {
            return Ok(body?);
        }
        Err(RequestError::Status { code: head.status, message: body.unwrap_or_default()["message"].to_string() })
    }
}
