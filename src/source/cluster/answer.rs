//! The body of a response, parsed as it arrives, so that a long list is never held as text.

use bytes::Bytes;
use http_body_util::BodyExt;

use super::transport::{RequestError, Timeout};
use crate::base::object;
use crate::base::value::{Parser, Value};

/// An item that is cut off at the end of the buffer is parsed twice, so the buffer holds many
/// items.
const BATCH: usize = 128 << 10;
/// Far more than etcd lets one object be.
const LARGEST_VALUE: usize = 128 << 20;

pub struct Answer<B> {
    pub etag: Option<String>,
    /// This is `None` once the body has ended.
    body: Option<B>,
    timeout: Timeout,
    buffer: Vec<u8>,
    /// How much of the buffer is parsed.
    parsed: usize,
    parser: Parser,
}

impl<B: BodyExt<Data = Bytes, Error: std::error::Error + 'static> + Unpin> Answer<B> {
    pub fn new(body: B, timeout: Timeout, etag: Option<String>) -> Self {
        let parser = Parser::skipping(object::is_bookkeeping);
        Self {
            etag,
            body: Some(body),
            timeout,
            buffer: Vec::new(),
            parsed: 0,
            parser,
        }
    }

    pub async fn into_value(mut self) -> Result<Value, RequestError> {
        self.fill(LARGEST_VALUE).await?;
        self.value().await
    }

    /// The value with its `managedFields`, which are otherwise skipped.
    pub async fn into_whole_value(mut self) -> Result<Value, RequestError> {
        self.parser = Parser::default();
        self.into_value().await
    }

    /// Hands over each of a list's `items`, and returns its `metadata`.
    pub async fn items(mut self, mut take: impl FnMut(Value)) -> Result<Value, RequestError> {
        let mut metadata = Value::Null;
        let mut has_items = false;
        self.expect(b'{').await?;
        while !self.eat(b'}').await? {
            let key = self.value().await?;
            self.expect(b':').await?;
            if key.str() == "items" && self.eat(b'[').await? {
                while !self.eat(b']').await? {
                    let item = self.value().await?;
                    if !item["metadata"].is_map() {
                        return Err(RequestError::Malformed);
                    }
                    take(item);
                    self.eat(b',').await?;
                }
                has_items = true;
            } else {
                match (key.str(), self.value().await?) {
                    ("metadata", value) => metadata = value,
                    // Go writes an empty list as null.
                    ("items", Value::Null) => has_items = true,
                    _ => {}
                }
            }
            self.eat(b',').await?;
        }
        if !has_items {
            return Err(RequestError::Malformed);
        }
        // A connection is used again only if its last answer was read to the end.
        self.fill(BATCH).await?;
        Ok(metadata)
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.parsed..]
    }

    async fn value(&mut self) -> Result<Value, RequestError> {
        loop {
            let left = self.rest().len();
            let has_ended = self.body.is_none();
            match self.parser.json_prefix(&self.buffer[self.parsed..]) {
                // A number that reaches the end of the buffer may have more digits.
                Ok((value, length)) if length < left || has_ended => {
                    self.parsed += length;
                    return Ok(value);
                }
                _ if has_ended || left >= LARGEST_VALUE => return Err(RequestError::Malformed),
                _ => self.fill(BATCH.max(2 * left)).await?,
            }
        }
    }

    /// Skips white space, and then this punctuation mark if it comes next. Returns whether it did.
    async fn eat(&mut self, mark: u8) -> Result<bool, RequestError> {
        loop {
            self.parsed = self.buffer.len() - self.rest().trim_ascii_start().len();
            match self.rest().first() {
                Some(&next) => {
                    let found = next == mark;
                    self.parsed += usize::from(found);
                    return Ok(found);
                }
                None if self.body.is_none() => return Err(RequestError::Malformed),
                None => self.fill(BATCH).await?,
            }
        }
    }

    async fn expect(&mut self, mark: u8) -> Result<(), RequestError> {
        if self.eat(mark).await? {
            Ok(())
        } else {
            Err(RequestError::Malformed)
        }
    }

    /// Reads until this many bytes are unparsed, or to the end.
    async fn fill(&mut self, wanted: usize) -> Result<(), RequestError> {
        self.buffer.drain(..std::mem::take(&mut self.parsed));
        while self.buffer.len() < wanted
            && let Some(body) = &mut self.body
        {
            match self.timeout.wait(body.frame()).await? {
                Some(Ok(frame)) => self
                    .buffer
                    .extend_from_slice(&frame.into_data().unwrap_or_default()),
                Some(Err(error)) => return Err(RequestError::connection(error)),
                None => self.body = None,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use http_body_util::Full;

    use super::*;
    use crate::base::value::value;

    /// Reads a list of which only the text before `cut` has arrived at first.
    async fn read(text: &str, cut: usize) -> Result<(Vec<Value>, Value), RequestError> {
        let (arrived, later) = text.as_bytes().split_at(cut);
        let body = Full::new(Bytes::copy_from_slice(later));
        let mut answer = Answer::new(body, Timeout::Idle(Duration::from_secs(60)), None);
        answer.buffer = arrived.to_vec();
        let mut items = Vec::new();
        let metadata = answer.items(|item| items.push(item)).await?;
        Ok((items, metadata))
    }

    const LIST: &str = r#" {"count": 1234, "items" : [ {"a": "é\"],", "b": [-1.5e3, true], "metadata": {}},
        {"metadata": {"managedFields": [{"x": -1.5}], "name": "n"}} ], "metadata": {"continue": "c"}}"#;

    #[tokio::test]
    async fn a_list_reads_the_same_wherever_it_is_cut() {
        let items = vec![
            value!({"a": "é\"],", "b": [-1500, true], "metadata": {}}),
            value!({"metadata": {"name": "n"}}),
        ];
        for cut in 0..=LIST.len() {
            assert_eq!(
                read(LIST, cut).await.unwrap(),
                (items.clone(), value!({"continue": "c"})),
                "{cut}"
            );
        }
        assert_eq!(read(r#"{"items": null}"#, 0).await.unwrap().0, []);
    }

    #[tokio::test]
    async fn a_list_that_breaks_off_is_an_error_and_not_a_shorter_list() {
        for end in (0..LIST.len()).filter(|end| LIST.is_char_boundary(*end)) {
            assert!(read(&LIST[..end], 0).await.is_err(), "{end}");
        }
        assert!(read("<html>Sign in</html>", 0).await.is_err());
    }
}
