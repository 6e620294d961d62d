//! The REST endpoints that the bot uses.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use axum::extract::{FromRequest, Multipart, Path, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post, put};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::{Seen, Shared, TOKEN, limits};

/// An interaction that the bot may still answer.
#[expect(clippy::struct_excessive_bools, reason = "independent facts about one interaction")]
pub(super) struct Open {
    pub sent: Instant,
    /// The callback's type, whether it was private, and how long it took.
    pub acknowledged: Option<(u64, bool, Duration)>,
    /// A redrawn message stays as private as it was.
    pub is_on_private_message: bool,
    pub is_filled_in: bool,
    pub is_deleted: bool,
    /// It was not acknowledged within three seconds.
    pub is_expired: bool,
    /// Then a second acknowledgement is no fault of the bot that sends it.
    pub is_contested: bool,
    /// How many acknowledgements were tried.
    pub callbacks: usize,
    pub answers: Sender<Seen>,
}

impl Open {
    pub fn new(answers: Sender<Seen>, is_on_private_message: bool) -> Self {
        Self {
            sent: Instant::now(),
            acknowledged: None,
            is_on_private_message,
            is_filled_in: false,
            is_deleted: false,
            is_expired: false,
            is_contested: false,
            callbacks: 0,
            answers,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Callback,
    Edit,
    FollowUp,
    /// Asking where the gateway is.
    Gateway,
    Registration,
}

#[derive(Clone, Copy)]
pub enum Mishap {
    /// With this status.
    Refused(u16),
    /// With 429, for an hour, on this route alone.
    Limited,
    /// The request has no effect, and no answer.
    Lost,
    /// The request takes effect, and is answered with this status or not at all.
    Landed(Option<u16>),
}

pub(super) fn routes(shared: &Shared) -> Router<Shared> {
    let gateway = async |State(shared): State<Shared>, headers: HeaderMap| {
        if headers["authorization"] != format!("Bot {TOKEN}") {
            return refusal(401, 0);
        }
        let mut state = shared.state();
        if let Some(Mishap::Refused(status)) = state.next_mishap(Way::Gateway) {
            return refusal(status, 0);
        }
        let limit = json!({ "total": 1000, "remaining": 1000 - state.logins_used, "reset_after": 1000, "max_concurrency": 1 });
        Json(json!({ "url": format!("ws://{}", shared.address), "shards": 1, "session_start_limit": limit }))
            .into_response()
    };
    let by = |way| {
        async move |State(shared): State<Shared>, Path((_, token)): Path<(u64, String)>, request| {
            answer(&shared, &token, way, request).await
        }
    };
    Router::new()
        .route("/api/v10/gateway", get(gateway))
        .route("/api/v10/gateway/bot", get(gateway))
        .route("/api/v10/applications/100/commands", put(register).get(registered))
        .route("/api/v10/interactions/{id}/{token}/callback", post(by(Way::Callback)))
        .route(
            "/api/v10/webhooks/{id}/{token}/messages/@original",
            patch(by(Way::Edit)).get(original).delete(delete_original),
        )
        .route("/api/v10/webhooks/{id}/{token}", post(by(Way::FollowUp)))
        .route(
            "/uploads/{index}",
            get(async |State(shared): State<Shared>, Path(index): Path<usize>| {
                shared.state().uploads[index].clone()
            }),
        )
        .fallback(async |State(shared): State<Shared>, request: Request| {
            shared.state().violations.push(format!("no such endpoint: {}", request.uri()));
            refusal(404, 0)
        })
        .layer(from_fn_with_state(shared.clone(), cloudflare))
}

async fn cloudflare(State(shared): State<Shared>, request: Request, next: Next) -> Response {
    let ban = shared.state().banned_until.and_then(|until| until.checked_duration_since(Instant::now()));
    let Some(left) = ban else { return next.run(request).await };
    shared.state().requests_in_ban += 1;
    let wait = [("retry-after", (left.as_secs() + 1).to_string())];
    (StatusCode::TOO_MANY_REQUESTS, wait, "error code: 1015").into_response()
}

fn id_of(token: &str) -> u64 {
    token.trim_start_matches("interaction-token-").parse().unwrap()
}

async fn original(State(shared): State<Shared>, Path((_, token)): Path<(u64, String)>) -> Response {
    match shared.state().interactions.get(&id_of(&token)) {
        Some(&Open { acknowledged: Some((callback, is_private, _)), is_filled_in, .. }) => {
            let flags = u64::from(is_private) << 6 | u64::from(callback == 5 && !is_filled_in) << 7;
            Json(json!({ "id": "900", "flags": flags })).into_response()
        }
        _ => refusal(404, 10015),
    }
}

async fn delete_original(State(shared): State<Shared>, Path((_, token)): Path<(u64, String)>) -> Response {
    let state = &mut *shared.state();
    let Some(open) = state.interactions.get_mut(&id_of(&token)) else { return refusal(404, 10015) };
    open.is_deleted = true;
    let is_placeholder = matches!(open.acknowledged, Some((5, ..)));
    state
        .violations
        .extend((!is_placeholder).then(|| "a message other than a placeholder was deleted".to_owned()));
    StatusCode::NO_CONTENT.into_response()
}

fn refusal(status: u16, code: u32) -> Response {
    (
        StatusCode::from_u16(status).unwrap(),
        Json(json!({ "code": code, "message": "no", "retry_after": 0.05 })),
    )
        .into_response()
}

async fn register(State(shared): State<Shared>, Json(commands): Json<Value>) -> Response {
    limits::record("bulk_set_application_commands", &commands);
    let mut state = shared.state();
    if let Some(Mishap::Refused(status)) = state.next_mishap(Way::Registration) {
        return refusal(status, 0);
    }
    if state.rejects_commands {
        return refusal(400, 50035);
    }
    state.violations.extend(limits::of_commands(&commands));
    state.commands = Some(commands.clone());
    state.registrations += 1;
    Json(commands).into_response()
}

/// As Discord lists them: in its own order, with ids, and without what is empty or false.
async fn registered(State(shared): State<Shared>) -> Json<Value> {
    fn trimmed(value: &Value) -> Value {
        let is_kept = |value: &Value| ![json!(null), json!(false), json!([]), json!({})].contains(value);
        match value {
            Value::Array(items) => items.iter().map(trimmed).collect(),
            Value::Object(fields) => fields
                .iter()
                .filter(|(_, value)| is_kept(value))
                .map(|(key, value)| (key, trimmed(value)))
                .collect(),
            other => other.clone(),
        }
    }
    let commands = shared.state().commands.clone().unwrap_or_default();
    let listed = limits::items(&commands).iter().rev().map(|command| {
        let mut command = trimmed(command);
        let kind = command.get("type").cloned().unwrap_or(json!(1));
        for (key, value) in
            [("id", json!("500")), ("version", json!("1")), ("type", kind), ("nsfw", json!(false))]
        {
            command[key] = value;
        }
        command
    });
    Json(listed.collect())
}

/// With the time at which it had all arrived, before the stand-in's own work on it.
async fn body(request: Request) -> (Value, Vec<(String, Vec<u8>)>, Instant) {
    if request.headers()["content-type"] == "application/json" {
        let bytes = axum::body::Bytes::from_request(request, &()).await.unwrap();
        let arrived = Instant::now();
        return (serde_json::from_slice(&bytes).unwrap(), Vec::new(), arrived);
    }
    let (mut parts, mut payload, mut files) =
        (Multipart::from_request(request, &()).await.unwrap(), Value::Null, Vec::new());
    while let Some(part) = parts.next_field().await.unwrap() {
        if part.name() == Some("payload_json") {
            payload = serde_json::from_slice(&part.bytes().await.unwrap()).unwrap();
        } else if part.name() == Some(&format!("files[{}]", files.len())) {
            files.push((part.file_name().unwrap().to_owned(), part.bytes().await.unwrap().to_vec()));
        }
    }
    (payload, files, Instant::now())
}

async fn answer(shared: &Shared, token: &str, way: Way, request: Request) -> Response {
    let (payload, files, arrived) = body(request).await;
    limits::record(
        ["create_interaction_response", "update_original_webhook_message", "execute_webhook"][way as usize],
        &payload,
    );
    if shared.state().rejects_files && !files.is_empty() {
        return refusal(413, 40005);
    }
    let mishap = shared.state().next_mishap(way);
    let status = match mishap {
        None => return take(&mut shared.state(), token, way, &payload, files, arrived),
        Some(Mishap::Refused(status)) => Some(status),
        Some(Mishap::Limited) => {
            let body = Json(json!({ "message": "no", "retry_after": 3600.0, "global": false }));
            return (StatusCode::TOO_MANY_REQUESTS, [("x-ratelimit-scope", "user")], body).into_response();
        }
        Some(Mishap::Lost) => None,
        Some(Mishap::Landed(status)) => {
            take(&mut shared.state(), token, way, &payload, files, arrived);
            status
        }
    };
    match status {
        Some(status) => refusal(status, 0),
        None => std::future::pending().await,
    }
}

fn take(
    state: &mut super::State,
    token: &str,
    way: Way,
    payload: &Value,
    files: Vec<(String, Vec<u8>)>,
    arrived: Instant,
) -> Response {
    let Some(open) = state.interactions.get_mut(&id_of(token)) else { return refusal(404, 10062) };
    open.callbacks += usize::from(way == Way::Callback);
    if open.is_expired {
        return refusal(404, 10062);
    }
    let data = if way == Way::Callback { &payload["data"] } else { payload };
    let asks_private = data["flags"].as_u64().unwrap_or(0) & 64 != 0;
    if (way == Way::Callback) == open.acknowledged.is_some() {
        // A bot that has heard nothing for so long is right to try again.
        if way != Way::Callback || !open.is_contested && open.sent.elapsed() < Duration::from_millis(1_900) {
            state
                .violations
                .push(format!("a second acknowledgement, or an answer before the first: {payload}"));
        }
        return refusal(400, 40060);
    }
    let (callback, was_private, took) = *open.acknowledged.get_or_insert((
        payload["type"].as_u64().unwrap_or(0),
        asks_private,
        arrived - open.sent,
    ));
    if way == Way::Callback && matches!(callback, 5 | 6) {
        return StatusCode::NO_CONTENT.into_response();
    }
    // As on Discord: after a deferral, the first follow-up fills in the deferred message, and keeps its audience.
    let is_original = way != Way::FollowUp || (callback == 5 && !open.is_filled_in);
    open.is_filled_in = true;
    state.violations.extend(match callback {
        8 => limits::of_choices(data),
        9 => limits::of_form(data),
        _ => limits::of_message(data, &files),
    });
    let replaces = is_original && matches!(callback, 6 | 7);
    let was_private = was_private || replaces && open.is_on_private_message;
    let seen = Seen {
        content: data["content"].as_str().unwrap_or_default().to_owned(),
        is_private: if is_original { was_private } else { asks_private },
        replaces,
        is_follow_up: !is_original,
        was_deferred: matches!(callback, 5 | 6),
        acknowledged_in: took,
        data: data.clone(),
        files,
    };
    open.answers.send(seen).ok();
    if way == Way::Callback {
        StatusCode::NO_CONTENT.into_response()
    } else {
        Json(json!({ "id": "900" })).into_response()
    }
}
