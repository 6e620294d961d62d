//! Requests to Discord, with a bounded number of retries.
//!
//! serenity builds them, but its rate limiter is left out: it ignores a changed address, and keeps a
//! bucket for each interaction for ever. Without it serenity drops `Retry-After`, so we send them ourselves.

use std::time::Duration;

use anyhow::{Context, ensure};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Url, header};
use serde_json::Value;
use serenity::all::{CreateAttachment, Http, HttpBuilder};
use serenity::http::{LightMethod, Request, Route};

use super::settings::Settings;
use crate::text::clip;

const TRIES: u32 = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub struct Rest {
    client: Client,
    token: String,
    /// In place of Discord's.
    address: Option<Url>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    None,
    Json(&'a Value, &'a [CreateAttachment]),
}

/// Holds no URL, since an interaction's URL holds its token.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("Discord answered {status}: {body}")]
    Refused { status: u16, body: String },
    #[error(transparent)]
    Unreachable(reqwest::Error),
    #[error("the request could not be built")]
    Unbuildable,
}

impl RestError {
    /// A try that seemed to fail had in fact got through.
    pub fn is_already_acknowledged(&self) -> bool {
        matches!(self, Self::Refused { body, .. } if serde_json::from_str::<Value>(body).is_ok_and(|body| body["code"] == 40060))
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
            .timeout(Duration::from_secs(15))
            .pool_max_idle_per_host(32)
            .redirect(reqwest::redirect::Policy::none());
        // HTTP_PROXY would capture even a loopback address.
        let client = if address.is_some() { client.no_proxy() } else { client }.build()?;
        Ok(Self { client, token: format!("Bot {}", token.trim_start_matches("Bot ")), address })
    }

    pub fn serenity_http(&self) -> Http {
        let http = HttpBuilder::new(&self.token).client(self.client.clone()).ratelimiter_disabled(true);
        self.address.iter().fold(http, |http, address| http.proxy(address.as_str())).build()
    }

    fn request(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: Body<'_>,
    ) -> Result<reqwest::RequestBuilder, RestError> {
        let request = Request::new(route, method);
        let request = match body {
            Body::None | Body::Json(_, [_, ..]) => request,
            Body::Json(json, []) => request.body(Some(json.to_string().into_bytes())),
        };
        let request = request
            .build(&self.client, &self.token, self.address.as_ref().map(Url::as_str))
            .map_err(|_| RestError::Unbuildable)?;
        let Body::Json(json, files @ [_, ..]) = body else { return Ok(request) };
        let part = |file: &CreateAttachment| Part::bytes(file.data.clone()).file_name(file.filename.clone());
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

    /// Returns the answer's body. Tries again after a 429, a 5xx or a broken connection.
    pub async fn send(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: Body<'_>,
    ) -> Result<Vec<u8>, RestError> {
        let mut tries = 0;
        loop {
            tries += 1;
            let mut wait = Duration::from_millis(50 << tries);
            let error = match self.request(method, route, body)?.send().await {
                Ok(response) if response.status().is_success() => return Ok(response.bytes().await?.into()),
                Ok(response) => {
                    let status = response.status().as_u16();
                    let header = response
                        .headers()
                        .get(header::RETRY_AFTER)
                        .and_then(|value| value.to_str().ok()?.parse().ok());
                    let body = response.text().await.unwrap_or_default();
                    // The body's figure has fractions of a second, which matter with three to answer in.
                    let asked = serde_json::from_str::<Value>(&body)
                        .ok()
                        .and_then(|body| body["retry_after"].as_f64())
                        .or(header);
                    wait =
                        asked.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(wait);
                    RestError::Refused { status, body: clip(&body, 1000) }
                }
                Err(error) => error.into(),
            };
            if tries == TRIES
                || wait > LONGEST_WAIT
                || matches!(error, RestError::Refused { status, .. } if status < 500 && status != 429)
            {
                return Err(error);
            }
            tracing::debug!("trying again in {wait:?}: {error}");
            tokio::time::sleep(wait).await;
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
