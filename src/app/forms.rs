//! Sheets and homebrew that are written in a form, or taken from a message.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_id::FormUse;
use super::kept::keep;
use super::press::Press;
use super::reply::{Button, Field, Form, Reply, Response, Style};
use super::{characters, commands, foes, heroes};
use crate::failure::Failure;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Entry, Kind};
use crate::store::StoredRoll;
use crate::table::{Call, Character, CharacterCommand, HomebrewCommand, Request, ServerCommand};
use crate::text::{self, Choice, choice, grouped, joined};

choice! {
    /// Offered by a long press on any message, under these names.
    pub enum MessageCommand {
        AddToFight = "Add to fight",
        SaveAsCharacter = "Save as character",
    }
}

/// What a form holds.
#[derive(Default)]
struct Draft {
    name: String,
    text: String,
}

fn form(purpose: FormUse, Draft { name, text }: Draft) -> Result<Response, Refusal> {
    const SHEET: &str = "Paste a stat block, or give a name from /lookup with any changes";
    if text.encode_utf16().count() > limits::SHEET_CHARS {
        refuse!(
            "That is longer than the {} characters that a form holds. Type just the changes in the command.",
            grouped(limits::SHEET_CHARS as i64)
        );
    }
    let (title, label, example) = match purpose {
        FormUse::Character | FormUse::Join(_) => ("Your character".to_owned(), "Sheet", SHEET),
        FormUse::Foes(..) => ("Add foes".to_owned(), "Sheet", SHEET),
        FormUse::Homebrew(Kind::Sheet, _) => ("Homebrew sheet".to_owned(), "Sheet", SHEET),
        FormUse::Homebrew(kind, _) => {
            (format!("Homebrew {kind}"), "Profile", "Paste it, or give a name from /lookup with any changes")
        }
    };
    let is_optional = matches!(purpose, FormUse::Foes(..));
    let hint = if is_optional { "Leave it out to use the sheet's own" } else { "What to call it" };
    let name = text::clip(&name, limits::NAME_CHARS);
    let fields = vec![
        Field { label: "Name".to_owned(), example: hint.to_owned(), text: name, is_optional, is_long: false },
        Field {
            label: label.to_owned(),
            example: example.to_owned(),
            text,
            is_long: true,
            is_optional: false,
        },
    ];
    Ok(Response::Form(Form { id: ButtonId::Form { draft: 0, purpose }, title, fields }))
}

/// A line for each list, which reads back the same and is easier to edit.
fn in_lines(text: &str) -> String {
    let headings = ["skills:", "weapons:", "armour:", "cards:", "talents:", "powers:", "effects:", "notes:"];
    let broken =
        |text: String, heading: &&str| text.replace(&format!("; {heading}"), &format!(";\n{heading}"));
    headings.iter().fold(text.to_owned(), broken)
}

/// The form that `call` opens, if it is a command that needs a text and came without.
pub async fn in_place_of(app: &App, asker: &Asker, call: &Call) -> Result<Option<Response>, Failure> {
    let is_bare = match call.command.as_str() {
        "character save" => call.options.keys().all(|option| option == "name"),
        "homebrew add" => !call.has("profile"),
        _ => false,
    };
    if !is_bare {
        return Ok(None);
    }
    let table = asker.table(app).await?;
    let (purpose, name, now) =
        if let Request::Server(ServerCommand::Homebrew(HomebrewCommand::Add { kind, name, hidden, .. })) =
            call.request()?
        {
            asker.check_in_server()?;
            table.viewer.check_gm()?;
            let library = table.library(table.profiles());
            let is_it = |entry: &&Entry| text::is_same_name(&entry.name, &name);
            let now = library.entries(kind).find(is_it).map(|entry| text::plain(&entry.profile));
            (FormUse::Homebrew(kind, hidden), name, now)
        } else {
            let own = app.store.characters(asker.server, asker.user).await?;
            let character =
                call.get("name").map_or(table.character.as_ref(), |name| Character::among(&own, name).ok());
            let name = character.map(|character| &*character.name).or(call.get("name")).unwrap_or_default();
            let now = character.and_then(|character| character.defaults.get("sheet").cloned());
            (FormUse::Character, name.to_owned(), now)
        };
    Ok(Some(form(purpose, Draft { name, text: in_lines(&now.unwrap_or_default()) })?))
}

/// A form that was filled in, or a press of the button that opens one.
pub async fn answer(
    app: &App,
    asker: &Asker,
    purpose: FormUse,
    draft: i64,
    press: &Press,
) -> Result<Response, Failure> {
    let [name, text] = &press.values[..] else {
        let kept = app.store.roll(asker.server, draft).await?.filter(|kept| kept.player == asker.user);
        let kept = kept.map(|kept| Draft { name: kept.record.verdict, text: kept.record.content });
        return Ok(form(purpose, kept.unwrap_or_default())?);
    };
    let refusal = match submit(app, asker, purpose, name, text).await {
        Err(Failure::Refused(refusal)) => refusal,
        done => return done.map(Response::from),
    };
    // A slip must not cost all that was written.
    let record = StoredRoll { verdict: name.clone(), content: text.clone(), ..StoredRoll::default() };
    let again = Button::new(ButtonId::Form { draft: keep(app, asker, record).await?, purpose }, "Edit it");
    Ok(app.refused(&refusal).with_buttons(vec![again.styled(Style::Primary)]).into())
}

async fn submit(
    app: &App,
    asker: &Asker,
    purpose: FormUse,
    name: &str,
    text: &str,
) -> Result<Reply, Failure> {
    match purpose {
        FormUse::Character => save(app, asker, name, text).await,
        FormUse::Join(fight) => {
            let saved = save(app, asker, name, text).await?;
            Ok(saved.followed_by(heroes::join_as(app, asker, fight, name).await?))
        }
        FormUse::Homebrew(kind, hidden) => {
            let call = Call::new("homebrew add").with("kind", kind.name()).with("name", name);
            commands::answer(app, asker, &call.with("profile", text).with_any("hidden", hidden), None).await
        }
        FormUse::Foes(fight, batch) => {
            let _queued = app.store.queue_at(asker.place()).await;
            let table = asker.table(app).await?;
            table.fight_called(fight)?;
            foes::add(app, asker, table, batch, Some(name).filter(|name| !name.trim().is_empty()), text).await
        }
    }
}

/// `text` is the whole sheet, and not changes to the one that is saved.
async fn save(app: &App, asker: &Asker, name: &str, text: &str) -> Result<Reply, Failure> {
    let call = Call::new("character save").with("name", name).with("sheet", text);
    let Request::Server(ServerCommand::Character(CharacterCommand::Save(mut save))) = call.request()? else {
        unreachable!("that is what the call is")
    };
    save.is_whole = true;
    characters::answer(app, asker, CharacterCommand::Save(save), &call).await
}

/// A message's words, without the marks that Discord draws as code, emphasis or a quote.
fn unmarked(message: &str) -> String {
    let is_fence =
        |line: &&str| line.strip_prefix("```").is_some_and(|rest| rest.len() < 12 && !rest.contains(' '));
    let lines =
        message.lines().filter(|line| !is_fence(line)).map(|line| line.trim_start_matches(['>', '#']).trim());
    joined(lines, "\n").replace("**", "").replace("__", "").replace('`', "").trim().to_owned()
}

pub async fn on_message(
    app: &App,
    asker: &Asker,
    command: MessageCommand,
    message: &str,
) -> Result<Response, Failure> {
    let text = unmarked(message);
    if text.is_empty() {
        refuse!(
            "That message has no text. A picture or a file cannot be read: paste the stat block as words."
        );
    }
    Ok(match command {
        MessageCommand::AddToFight => {
            commands::answer(app, asker, &Call::new("fight add").with("sheet", text), None).await?.into()
        }
        MessageCommand::SaveAsCharacter => {
            let name = asker.table(app).await?.name_in_sheet(&text).unwrap_or_default();
            form(FormUse::Character, Draft { name, text })?
        }
    })
}
