//! The websocket: hello, identify, resume, heartbeats and events.

use std::time::Instant;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use super::Shared;

pub enum Signal {
    Event(&'static str, Value),
    Close(u16),
    CloseWithNoCode,
    /// Such as 7, to reconnect, or 9, an invalid session.
    Opcode(u8, Value),
    /// The connection breaks with no close frame.
    Drop,
    Stall(oneshot::Receiver<()>),
}

pub(super) async fn connect(State(shared): State<Shared>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    shared.state().connections += 1;
    if shared.state().is_gateway_down {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    upgrade.on_upgrade(async move |socket| {
        session(socket, shared, uri.path() == "/resume/").await.unwrap_or_default();
    })
}

async fn session(mut socket: WebSocket, shared: Shared, is_resume_address: bool) -> Option<()> {
    let (signals, mut incoming) = mpsc::unbounded_channel();
    let text = |value: Value| Message::Text(value.to_string().into());
    socket.send(text(json!({ "op": 10, "d": { "heartbeat_interval": 41_250 } }))).await.ok()?;
    let (mut sequence, mut sent) = (0, Vec::new());
    loop {
        let reply = tokio::select! {
            // Events go out before the answer to any later heartbeat.
            biased;
            signal = incoming.recv() => match signal? {
                Signal::Event(name, data) => {
                    sequence += 1;
                    text(json!({ "op": 0, "s": sequence, "t": name, "d": data }))
                }
                Signal::Close(code) => Message::Close(Some(CloseFrame { code, reason: "".into() })),
                Signal::CloseWithNoCode => Message::Close(None),
                Signal::Opcode(op, data) => text(json!({ "op": op, "d": data })),
                Signal::Drop => return None,
                Signal::Stall(end) => {
                    end.await.ok();
                    continue;
                }
            },
            message = socket.recv() => {
                let Message::Text(message) = message?.ok()? else { continue };
                let message: Value = serde_json::from_str(&message).unwrap();
                let (data, mut state) = (&message["d"], shared.state());
                sent.retain(|at: &Instant| at.elapsed().as_secs() < 60);
                sent.push(Instant::now());
                state.violations.extend((sent.len() > 120).then(|| "over 120 gateway messages in a minute".to_owned()));
                let shard = match message["op"].as_u64()? {
                    1 => None,
                    2 => {
                        let shard = data["shard"][0].as_u64()?;
                        let guilds: Value = state.servers.iter().map(|id| json!({ "id": id.to_string(), "unavailable": true })).collect();
                        let ready = json!({
                            "v": 10, "user": { "id": "100", "username": "bot" }, "guilds": guilds, "session_id": shard.to_string(),
                            "resume_gateway_url": format!("ws://{}/resume", shared.address), "application": { "id": "100", "flags": 0 },
                        });
                        signals.send(Signal::Event("READY", ready)).ok()?;
                        state.identifies.push((Instant::now(), data.clone()));
                        state.logins_used += 1;
                        Some(shard)
                    }
                    6 => {
                        sequence = data["seq"].as_u64()?;
                        let shard = data["session_id"].as_str()?.parse().ok()?;
                        for (_, interaction) in state.missed.extract_if(.., |(other, _)| *other == shard) {
                            signals.send(Signal::Event("INTERACTION_CREATE", interaction)).ok()?;
                        }
                        signals.send(Signal::Event("RESUMED", json!({}))).ok()?;
                        state.resumes += 1;
                        state.violations.extend((!is_resume_address).then(|| "a resume at the first address".to_owned()));
                        Some(shard)
                    }
                    _ => continue,
                };
                if let Some(shard) = shard {
                    state.shards.insert(shard, signals.clone());
                    continue;
                }
                text(json!({ "op": 11 }))
            }
        };
        socket.send(reply).await.ok()?;
    }
}
