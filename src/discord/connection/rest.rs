//! Requests to Discord, tried again when that is safe.
//!
//! serenity builds them, but its rate limiter is left out: it ignores a changed address, and keeps a
//! bucket for each interaction for ever. Without it serenity drops `Retry-After`, so we send them ourselves.

use std::time::Duration;

use anyhow::{Context, ensure};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Url, header};
use serde::Deserialize;
use serde_json::Value;
use serenity::http::{LightMethod, Request, Route};
use tokio::time::{Instant, sleep};

use super::availability::Availability;
use super::backoff::Backoff;
use crate::app::File;
use crate::discord::settings::Settings;
use crate::text::clip;

const TRIES: u32 = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const TIMEOUT: Duration = Duration::from_secs(15);
const LEAST_TIMEOUT: Duration = Duration::from_millis(500);

/// No interaction can wait out a longer rate limit.
const SHORTEST_BAN: Duration = Duration::from_secs(3);

pub struct Rest {
    pub availability: Availability,
    client: Client,
    token: String,
    /// In place of Discord's.
    address: Option<Url>,
}

#[derive(Clone, Copy)]
pub enum RequestBody<'a> {
    None,
    Json(&'a Value, &'a [File]),
}

#[derive(Clone, Copy)]
pub enum Retry {
    /// Doing it twice does no harm.
    Freely,
    /// Doing it twice would post twice, so it is tried again only if it surely did not land.
    IfTurnedAway,
    /// An acknowledgement: harmless twice and useless late, so no try may use up all the time.
    Before(Instant),
}

/// What we read of the body of a refusal.
#[derive(Default, Deserialize)]
struct Reason {
    code: Option<u32>,
    retry_after: Option<f64>,
}

/// Holds no URL, since an interaction's URL holds its token.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("Discord answered {status}: {body}")]
    Refused { status: u16, body: String, code: Option<u32>, retry_after: Option<Duration> },
    #[error("Discord has banned the bot's requests for another {} s", .0.as_secs())]
    Banned(Duration),
    #[error(transparent)]
    Unreachable(reqwest::Error),
    #[error("the request could not be built")]
    Unbuildable,
}

impl RestError {
    pub fn is_already_acknowledged(&self) -> bool {
        matches!(self, Self::Refused { code: Some(40060), .. })
    }

    /// The interaction's token is no longer any use.
    pub fn is_expired(&self) -> bool {
        matches!(self, Self::Refused { code: Some(10015 | 10062 | 50027), .. })
    }

    /// A smaller or plainer request might get through.
    pub fn may_be_the_payloads(&self) -> bool {
        matches!(self, Self::Refused { status: 400 | 403 | 413, .. }) && !self.is_already_acknowledged()
            || self.is_timeout()
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::Unreachable(error) if error.is_timeout())
    }

    fn is_temporary(&self) -> bool {
        matches!(self, Self::Refused { status: 429 | 500.., .. } | Self::Banned(_) | Self::Unreachable(_))
    }

    fn is_turned_away(&self) -> bool {
        matches!(self, Self::Refused { status: 429 | 503, .. } | Self::Banned(_))
            || matches!(self, Self::Unreachable(error) if error.is_connect())
    }

    fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Refused { retry_after, .. } => *retry_after,
            Self::Banned(left) => Some(*left),
            _ => None,
        }
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(error.without_url())
    }
}

impl Rest {
    pub fn new(settings: &Settings) -> anyhow::Result<Self> {
        let (token, address) = (settings.token()?, settings.api_url()?);
        let client = Client::builder()
            .timeout(TIMEOUT)
            .pool_max_idle_per_host(32)
            .redirect(reqwest::redirect::Policy::none());
        // HTTP_PROXY would capture even a loopback address.
        let client = if address.is_some() { client.no_proxy() } else { client }.build()?;
        Ok(Self { availability: Availability::default(), client, token: format!("Bot {token}"), address })
    }

    fn request(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: RequestBody<'_>,
    ) -> Result<reqwest::RequestBuilder, RestError> {
        let request = Request::new(route, method);
        let request = match body {
            RequestBody::None | RequestBody::Json(_, [_, ..]) => request,
            RequestBody::Json(json, []) => request.body(Some(json.to_string().into_bytes())),
        };
        let request = request
            .build(&self.client, &self.token, self.address.as_ref().map(Url::as_str))
            .map_err(|_| RestError::Unbuildable)?;
        let RequestBody::Json(json, files @ [_, ..]) = body else { return Ok(request) };
        let part = |file: &File| Part::bytes(file.bytes.clone()).file_name(file.name);
        let form = Form::new().text("payload_json", json.to_string());
        let form = files
            .iter()
            .enumerate()
            .fold(form, |form, (id, file)| form.part(format!("files[{id}]"), part(file)));
        // serenity's own form numbers every file 0, and its request without one claims to be empty.
        let mut request = request.build()?;
        request.headers_mut().remove(header::CONTENT_LENGTH);
        Ok(reqwest::RequestBuilder::from_parts(self.client.clone(), request).multipart(form))
    }

    /// Returns the answer's body.
    async fn try_once(&self, request: reqwest::RequestBuilder) -> Result<Vec<u8>, RestError> {
        if let Some(left) = self.availability.ban() {
            return Err(RestError::Banned(left));
        }
        let response = request.send().await?;
        if response.status().is_success() {
            self.availability.set_failing(false);
            return Ok(response.bytes().await?.into());
        }
        let status = response.status().as_u16();
        let header =
            response.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        // One token's limit must not silence the bot for everyone. Cloudflare's ban names no scope.
        let is_for_all = response.headers().get("x-ratelimit-scope").is_none_or(|scope| scope == "global");
        let body = response.text().await.unwrap_or_default();
        let Reason { code, retry_after } = serde_json::from_str(&body).unwrap_or_default();
        // The body's figure has fractions of a second, which matter with three to answer in.
        let retry_after =
            retry_after.or(header).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if let Some(length) = retry_after.filter(|&wait| status == 429 && is_for_all && wait >= SHORTEST_BAN)
        {
            self.availability.note_ban(length);
        }
        Err(RestError::Refused { status, body: clip(&body, 1000), code, retry_after })
    }

    /// For what someone is waiting to see: a few tries, soon after each other.
    pub async fn send(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: RequestBody<'_>,
        retry: Retry,
    ) -> Result<Vec<u8>, RestError> {
        let (mut tries, mut may_have_landed) = (0, false);
        loop {
            tries += 1;
            let timeout = match retry {
                Retry::Before(deadline) => {
                    (deadline.duration_since(Instant::now()) * 2 / 3).max(LEAST_TIMEOUT)
                }
                _ => TIMEOUT,
            };
            let error = match self.try_once(self.request(method, route, body)?.timeout(timeout)).await {
                Err(error) if error.is_temporary() => error,
                // By an earlier try of ours. Otherwise it was by someone else.
                Err(error) if error.is_already_acknowledged() && may_have_landed => return Ok(Vec::new()),
                done => return done,
            };
            may_have_landed |= !error.is_turned_away();
            let wait = error.retry_after().unwrap_or(Duration::from_millis(50 << tries));
            let is_worth_it = match retry {
                Retry::Freely => true,
                Retry::IfTurnedAway => error.is_turned_away(),
                // An upload that was too slow once would be so again.
                Retry::Before(_) if error.is_timeout() && matches!(body, RequestBody::Json(_, [_, ..])) => {
                    false
                }
                Retry::Before(deadline) => Instant::now() + wait < deadline,
            };
            if !is_worth_it || wait > LONGEST_WAIT || tries == TRIES {
                if matches!(retry, Retry::Before(_)) {
                    self.availability.set_failing(true);
                }
                return Err(error);
            }
            tracing::debug!("trying again in {wait:?}: {error}");
            sleep(wait).await;
        }
    }

    /// For what the bot cannot run without: tried until the failure is not a temporary one.
    pub async fn insist(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: RequestBody<'_>,
    ) -> Result<Vec<u8>, RestError> {
        let mut backoff = Backoff::default();
        loop {
            let error = match self.try_once(self.request(method, route, body)?).await {
                Err(error) if error.is_temporary() => error,
                done => return done,
            };
            let wait = backoff.after_failure().max(error.retry_after().unwrap_or_default());
            tracing::warn!(
                "Discord is not available, and is asked again in {wait:?}: {:#}",
                anyhow::Error::from(error)
            );
            sleep(wait).await;
        }
    }

    /// An attachment, up to a little past `most` bytes.
    pub async fn download(&self, url: &str, most: usize) -> anyhow::Result<Vec<u8>> {
        let url = Url::parse(url)?;
        let is_allowed = self.address.as_ref().is_none_or(|address| address.host() == url.host());
        ensure!(is_allowed, "DISCORD_API_URL is set, and the attachment is on another host");
        let fetch = async {
            let mut response = self.client.get(url).send().await?.error_for_status()?;
            let mut bytes = Vec::new();
            while bytes.len() <= most
                && let Some(chunk) = response.chunk().await?
            {
                bytes.extend_from_slice(&chunk);
            }
            Ok::<_, RestError>(bytes)
        };
        fetch.await.context("downloading an attachment")
    }
}
