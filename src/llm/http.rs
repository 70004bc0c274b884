//! One request to a provider's server, read as it arrives and never past the size limit.

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap, RETRY_AFTER};
use reqwest::{Response, Url, redirect};
use serde_json::Value;

use super::adapter::{self, Message};
use super::address::{is_nearby, parse_base_url};
use super::failure::{Failure, excerpt};
use super::reply::{Finish, Reply, check_size};
use crate::domain::provider::{Api, Key};
use crate::error::{Context, Error, Kind, Result};

pub struct Server {
    api: Api,
    base: Url,
    key: Option<Key>,
    client: reqwest::Client,
}

impl Server {
    pub fn new(api: Api, base_url: &str, key: Option<Key>) -> Result<Self> {
        let base = parse_base_url(base_url)?;
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("viva/", env!("CARGO_PKG_VERSION")))
            // A redirect would carry the key and the answer to a host that the user did not choose.
            .redirect(redirect::Policy::none())
            .connect_timeout(Duration::from_secs(15))
            // Each request has its own runtime, which a connection cannot outlive.
            .pool_max_idle_per_host(0);
        if is_nearby(&base) {
            builder = builder.no_proxy();
        }
        let client = builder.build().context(Kind::Network, "cannot set up the HTTP client")?;
        Ok(Self { api, base, key, client })
    }

    pub async fn send(&self, message: &Message<'_>, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let adapter = adapter::of(self.api);
        let url = self.url(message.model);
        let place = format!("{}{}", url.origin().ascii_serialization(), url.path());
        let mut request = self.client.post(url).header(CONTENT_TYPE, "application/json");
        for (name, value) in adapter.headers(self.key.as_ref().map(Key::reveal)) {
            request = request.header(name, value);
        }
        let sent = request.body(adapter.body(message).to_string()).send().await;
        let response = sent.map_err(|error| broken(&place, error))?;

        let (status, headers) = (response.status(), response.headers());
        let wait = retry_after(headers);
        let kind = headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        if status.is_success() && kind.is_some_and(|kind| kind.starts_with("text/event-stream")) {
            return self.read_events(response, &place, reply).await;
        }
        let body = read_whole(response, &place).await?;
        if !status.is_success() {
            return Err(Failure::of_status(status.as_u16(), &place, &self.complaint(&body), wait));
        }
        self.read_event(&body, &place, reply)?;
        reply.finish.get_or_insert(Finish::Complete);
        Ok(())
    }

    /// People paste a bare host, a base with or without its last slash, or the whole endpoint.
    fn url(&self, model: &str) -> Url {
        let route = adapter::of(self.api).route(model);
        let base = match self.base.path().trim_end_matches('/') {
            "" => route.version,
            path => path.trim_end_matches(&route.path).trim_end_matches('/'),
        };
        let mut url = self.base.clone();
        url.set_path(&format!("{base}/{}", route.path));
        if let Some((name, value)) = route.query {
            url.query_pairs_mut().append_pair(name, value);
        }
        url
    }

    /// Server-sent events. All three APIs put each event's JSON on one `data:` line.
    async fn read_events(
        &self,
        mut response: Response,
        place: &str,
        reply: &mut Reply<'_>,
    ) -> Result<(), Failure> {
        let mut unread = Vec::new();
        loop {
            let chunk = response.chunk().await.map_err(|error| broken(place, error))?;
            let bytes = chunk.as_deref().unwrap_or(b"\n");
            for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
                unread.extend(piece);
                check_size(unread.len())?;
                let Some(line) = unread.strip_suffix(b"\n") else { continue };
                match String::from_utf8_lossy(line).strip_prefix("data:").map(str::trim) {
                    None | Some("") => {}
                    Some("[DONE]") => {
                        reply.finish.get_or_insert(Finish::Complete);
                        return Ok(());
                    }
                    Some(event) => self.read_event(event, place, reply)?,
                }
                if reply.is_stopped() {
                    return Ok(());
                }
                unread.clear();
            }
            if chunk.is_none() {
                let error = Error::new(Kind::Network, format!("{place} hung up in mid-reply"));
                let early = || Failure::Passing(error.with_hint("Try again."), None);
                return reply.finish.as_ref().map(drop).ok_or_else(early);
            }
        }
    }

    fn read_event(&self, json: &str, place: &str, reply: &mut Reply) -> Result<(), Failure> {
        let Ok(event) = serde_json::from_str::<Value>(json) else {
            let message = format!("{place} did not answer in JSON: {}", self.complaint(json));
            let error = Error::new(Kind::Network, message.trim_end_matches([':', ' ']));
            return Err(error.with_hint("Try again, and check `provider.base_url`.").into());
        };
        // Once a stream has begun, an error can only arrive inside it.
        if !event["error"].is_null() {
            let status = event["error"]["code"].as_u64().and_then(|code| code.try_into().ok());
            let said = self.complaint(json);
            return Err(Failure::of_status(status.unwrap_or(500), place, &said, None));
        }
        Ok(adapter::of(self.api).read(&event, reply)?)
    }

    /// The server's own words, from any of the places where servers put them.
    fn complaint(&self, body: &str) -> String {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let places = ["/error/message", "/0/error/message", "/error", "/message", "/detail"];
        let said = places.into_iter().find_map(|place| json.pointer(place)?.as_str());
        excerpt(said.unwrap_or(body), self.key.as_ref())
    }
}

async fn read_whole(mut response: Response, place: &str) -> Result<String, Failure> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| broken(place, error))? {
        body.extend(chunk);
        check_size(body.len())?;
    }
    Ok(String::from_utf8_lossy(&body).into_owned())
}

/// Seconds, or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            let until = jiff::fmt::rfc2822::parse(value).ok()?.timestamp();
            jiff::Timestamp::now().duration_until(until).try_into().ok()
        }
    }
}

fn broken(place: &str, error: reqwest::Error) -> Failure {
    let cause = std::iter::successors(Some(&error as &dyn std::error::Error), |e| e.source());
    // Only the innermost cause says anything new, and the outermost repeats the query.
    let cause = cause.skip(1).last().map_or("no cause given".to_owned(), ToString::to_string);
    if error.is_connect() {
        let error = Error::new(Kind::Network, format!("cannot reach {place}: {cause}"));
        error.with_hint("Check that the server is running and that you are online.").into()
    } else {
        let error = Error::new(Kind::Network, format!("lost the connection to {place}: {cause}"));
        Failure::Passing(error.with_hint("Try again."), None)
    }
}
