//! An interaction as plain values.
//!
//! serenity's model refuses a whole interaction over any field that it dislikes, such as a member's
//! avatar. These structs name only what we use, so nothing else can matter.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, bail};
use serde::Deserialize;
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, CommandOptionType, GuildId, InteractionId, InteractionType,
    MessageFlags, Permissions, RoleId, UserId,
};
use tokio::time::Instant;

use crate::app::{Asker, Deferral, MessageCommand, Press};
use crate::store::NO_SERVER;
use crate::text::Choice;

/// The longest that an answer is waited for. The rest of Discord's three seconds covers the way there and a retry.
pub const PATIENCE: Duration = Duration::from_millis(1_500);

/// Enough for the database to say whether the interaction is ours.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

/// An interaction that is no older can still be answered in time.
const FRESH: Duration = Duration::from_secs(2);

pub struct Interaction {
    pub reply_to: ReplyTo,
    /// The server makes every reply to this user private, whatever we ask for.
    pub is_kept_private: bool,
    pub content: anyhow::Result<(Asker, Input)>,
}

/// All that is needed to answer.
#[derive(Deserialize)]
pub struct ReplyTo {
    pub(super) id: InteractionId,
    pub(super) application_id: ApplicationId,
    pub(super) token: String,
    #[serde(rename = "type")]
    kind: InteractionType,
    #[serde(skip, default = "Instant::now")]
    pub(super) received: Instant,
    /// Unknown for an event that is replayed on a resume.
    #[serde(skip)]
    pub(super) sent_after: Option<Instant>,
}

/// What the sender did.
pub enum Input {
    Command(Command),
    /// They are typing this command's `focused` option.
    Typing(Command),
    Press(Press),
    /// A command from a long press on a message, with that message's text.
    Message(MessageCommand, String),
}

pub struct Command {
    /// Such as `dw shoot`.
    pub name: String,
    pub options: Vec<(String, Sent)>,
    pub focused: Option<String>,
    pub attachment: Option<Attachment>,
}

/// An option's value.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Sent {
    Text(String),
    Number(serde_json::Number),
    Truth(bool),
}

#[derive(Deserialize)]
pub struct Attachment {
    pub url: String,
}

#[derive(Deserialize)]
pub(super) struct Details {
    guild_id: Option<GuildId>,
    channel_id: Option<ChannelId>,
    channel: Option<Channel>,
    member: Option<Member>,
    user: Option<User>,
    message: Option<Message>,
    /// Has the key `0` if the server has installed the app, and `1` if the user has.
    authorizing_integration_owners: Option<HashMap<String, serde_json::Value>>,
    data: Data,
}

#[derive(Deserialize)]
struct Channel {
    id: Option<ChannelId>,
    #[serde(rename = "type")]
    kind: Option<ChannelType>,
    parent_id: Option<ChannelId>,
}

#[derive(Deserialize)]
struct Member {
    user: Option<User>,
    roles: Option<Vec<RoleId>>,
    permissions: Option<String>,
}

#[derive(Deserialize)]
struct User {
    id: UserId,
}

#[derive(Deserialize)]
struct Message {
    flags: Option<u64>,
}

#[derive(Deserialize)]
struct Data {
    name: Option<String>,
    target_id: Option<String>,
    options: Option<Vec<CommandOption>>,
    resolved: Option<Resolved>,
    custom_id: Option<String>,
    values: Option<Vec<String>>,
    components: Option<Vec<Component>>,
}

#[derive(Deserialize)]
struct CommandOption {
    name: String,
    #[serde(rename = "type")]
    kind: CommandOptionType,
    value: Option<Sent>,
    options: Option<Vec<CommandOption>>,
    focused: Option<bool>,
}

#[derive(Deserialize)]
struct Resolved {
    attachments: Option<HashMap<String, Attachment>>,
    messages: Option<HashMap<String, Written>>,
}

/// The message that a command was given on. Other bots put their text in embeds.
#[derive(Deserialize)]
struct Written {
    content: Option<String>,
    embeds: Option<Vec<Embed>>,
}

#[derive(Deserialize)]
struct Embed {
    title: Option<String>,
    description: Option<String>,
    fields: Option<Vec<EmbedField>>,
}

#[derive(Deserialize)]
struct EmbedField {
    name: String,
    value: String,
}

/// A text input, or the Label or action row that holds one.
#[derive(Deserialize)]
#[expect(clippy::struct_field_names, reason = "the names are Discord's")]
struct Component {
    value: Option<String>,
    component: Option<Box<Component>>,
    components: Option<Vec<Component>>,
}

impl Interaction {
    pub(super) fn new(reply_to: ReplyTo, details: serde_json::Result<Details>) -> Self {
        let is_kept_private = details.as_ref().is_ok_and(Details::is_kept_private);
        let content = details
            .context("Discord sent an interaction that cannot be read")
            .and_then(|details| Ok((details.sender()?, details.input(reply_to.kind)?)));
        Self { reply_to, is_kept_private, content }
    }
}

impl ReplyTo {
    pub fn id(&self) -> u64 {
        self.id.get()
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.sent_after.is_some_and(|sent| sent.elapsed() < FRESH)
    }

    /// When to stop waiting for the answer, and say that it is coming.
    pub(super) fn patience(&self) -> Instant {
        let stale = self.sent_after.map_or(self.received, |sent| sent + FRESH);
        (stale.max(self.received) + LEAST_PATIENCE).min(self.received + PATIENCE)
    }

    /// Or a menu.
    pub fn is_button(&self) -> bool {
        self.kind == InteractionType::Component
    }

    /// It can be answered only with suggestions.
    pub fn is_typing(&self) -> bool {
        self.kind == InteractionType::Autocomplete
    }
}

impl Details {
    fn may(&self, permission: Permissions) -> bool {
        // Discord's bit set is free to outgrow 64 bits.
        let bits = self.member.as_ref().and_then(|member| member.permissions.as_ref()?.parse::<u128>().ok());
        bits.unwrap_or(0) & u128::from((permission | Permissions::ADMINISTRATOR).bits()) != 0
    }

    fn is_kept_private(&self) -> bool {
        let is_users_own = (self.authorizing_integration_owners.as_ref())
            .is_some_and(|owners| owners.contains_key("1") && !owners.contains_key("0"));
        self.guild_id.is_some() && is_users_own && !self.may(Permissions::USE_EXTERNAL_APPS)
    }

    fn sender(&self) -> anyhow::Result<Asker> {
        use ChannelType::{NewsThread, PrivateThread, PublicThread};
        let (member, channel) = (self.member.as_ref(), self.channel.as_ref());
        let user = member.and_then(|member| member.user.as_ref()).or(self.user.as_ref());
        let channel_id = self.channel_id.or(channel.and_then(|channel| channel.id));
        // Any other channel's parent is its category.
        let thread =
            channel.filter(|channel| matches!(channel.kind, Some(PublicThread | PrivateThread | NewsThread)));
        let server = self.guild_id.map(GuildId::get);
        let roles = member.and_then(|member| member.roles.as_ref()).into_iter().flatten();
        Ok(Asker {
            user: user.context("Discord named no user")?.id.get(),
            server: server.unwrap_or(NO_SERVER),
            is_kept_private: self.is_kept_private(),
            deferral: Deferral::default(),
            channel: channel_id.context("Discord named no channel")?.get(),
            parent: thread.and_then(|thread| thread.parent_id).map(ChannelId::get),
            // The @everyone role has the server's id, and Discord leaves it out of the list.
            roles: roles.map(|role| role.get()).chain(server).collect(),
            manages_server: self.may(Permissions::MANAGE_GUILD),
        })
    }

    fn input(self, kind: InteractionType) -> anyhow::Result<Input> {
        let (data, flags) = (self.data, self.message.and_then(|message| message.flags).unwrap_or(0));
        let values = match kind {
            InteractionType::Command if data.target_id.is_some() => return data.on_message(),
            InteractionType::Command => return Ok(Input::Command(data.command())),
            InteractionType::Autocomplete => return Ok(Input::Typing(data.command())),
            InteractionType::Component => data.values.unwrap_or_default(),
            InteractionType::Modal => {
                let fields = data.components.into_iter().flatten();
                fields.map(|field| field.text().unwrap_or_default()).collect()
            }
            other => bail!("Discord sent an interaction of the kind {other:?}"),
        };
        let is_on_private_message = flags & MessageFlags::EPHEMERAL.bits() != 0;
        Ok(Input::Press(Press { id: data.custom_id.unwrap_or_default(), values, is_on_private_message }))
    }
}

impl Written {
    /// A link's preview is an embed too, so those count only where there is no text.
    fn text(self) -> String {
        let lines = |Embed { title, description, fields }| {
            let fields = fields
                .into_iter()
                .flatten()
                .map(|field: EmbedField| format!("{}: {}", field.name.trim_end_matches(':'), field.value));
            title.into_iter().chain(description).chain(fields)
        };
        let embedded =
            || self.embeds.into_iter().flatten().flat_map(lines).collect::<Vec<String>>().join("\n");
        self.content.filter(|content| !content.is_empty()).unwrap_or_else(embedded)
    }
}

impl Data {
    fn on_message(self) -> anyhow::Result<Input> {
        let command =
            self.name.as_deref().and_then(MessageCommand::find).context("an unknown message command")?;
        let message = self.resolved.and_then(|resolved| resolved.messages?.into_values().next());
        Ok(Input::Message(command, message.context("Discord sent no message")?.text()))
    }

    fn command(self) -> Command {
        use CommandOptionType::{SubCommand, SubCommandGroup};
        let (mut name, mut options) = (self.name.unwrap_or_default(), self.options.unwrap_or_default());
        while let Some(inner) = options.pop_if(|last| matches!(last.kind, SubCommand | SubCommandGroup)) {
            name = format!("{name} {}", inner.name);
            options = inner.options.unwrap_or_default();
        }
        Command {
            name,
            focused: options
                .iter()
                .find(|option| option.focused == Some(true))
                .map(|option| option.name.clone()),
            options: options.into_iter().filter_map(|option| Some((option.name, option.value?))).collect(),
            attachment: self.resolved.and_then(|resolved| resolved.attachments?.into_values().next()),
        }
    }
}

impl Component {
    fn text(self) -> Option<String> {
        let inner =
            self.component.map(|inner| *inner).into_iter().chain(self.components.into_iter().flatten());
        self.value.into_iter().chain(inner.filter_map(Self::text)).next()
    }
}
