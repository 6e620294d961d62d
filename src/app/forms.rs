//! Sheets and homebrew that are written in a form, or taken from a message.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_id::FormUse;
use super::here::Here;
use super::kept::keep;
use super::press::Press;
use super::reply::{Button, Reply, Response, Style};
use super::{characters, commands, foes, joining};
use crate::failure::Failure;
use crate::limits;
use crate::refusal::refuse;
use crate::rulebook::Kind;
use crate::store::StoredRoll;
use crate::table::{
    Call, Character, CharacterCommand, Field, HomebrewCommand, Question, Request, ServerCommand,
};
use crate::text::{self, Choice, choice, grouped, joined};

choice! {
    /// Offered by a long press on any message, under these names.
    pub enum MessageCommand {
        AddToFight = "Add to fight",
        SaveAsCharacter = "Save as character",
    }
}

/// With `name` and `text` filled in.
fn form(purpose: FormUse, name: &str, text: String) -> Result<Response, Failure> {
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
    let name = text::clip(name, limits::NAME_CHARS);
    let fields = vec![
        Field { label: "Name".to_owned(), example: hint, text: name, is_optional, is_long: false },
        Field { label: label.to_owned(), example, text, is_optional: false, is_long: true },
    ];
    Ok(Response::asking(ButtonId::Form { draft: 0, purpose }, Question::Form { title, fields }, None))
}

/// A line for each list, which reads back the same and is easier to edit.
fn in_lines(text: &str) -> String {
    let headings = ["skills:", "weapons:", "armour:", "cards:", "talents:", "powers:", "effects:", "notes:"];
    let broken =
        |text: String, heading: &&str| text.replace(&format!("; {heading}"), &format!(";\n{heading}"));
    headings.iter().fold(text.to_owned(), broken)
}

/// Whether `call` is a command that needs a text and came without.
pub fn is_opened_by(call: &Call) -> bool {
    match call.command.as_str() {
        "character save" => call.options.keys().all(|option| option == "name"),
        "homebrew add" => !call.has("profile"),
        _ => false,
    }
}

/// With the text that is saved under that name now.
pub async fn open(app: &App, asker: &Asker, call: &Call) -> Result<Response, Failure> {
    let (table, typed) = (asker.table(app).await?, call.get("name"));
    if let Request::Server(ServerCommand::Homebrew(HomebrewCommand::Add { kind, name, hidden, .. })) =
        call.request()?
    {
        asker.check_in_server()?;
        table.viewer.check_gm()?;
        let now =
            table.library(table.profiles()).entries(kind).find(|it| text::is_same_name(&it.name, &name));
        let now = now.map(|entry| in_lines(&text::plain(&entry.profile)));
        return form(FormUse::Homebrew(kind, hidden), &name, now.unwrap_or_default());
    }
    let own = |name| Character::among(table.own_characters(), name).ok();
    let character = typed.map_or(table.character.as_ref(), own);
    let name = character.map(|character| &*character.name).or(typed).unwrap_or_default();
    let now = character.and_then(|character| character.defaults.get("sheet")).map(|sheet| in_lines(sheet));
    form(FormUse::Character, name, now.unwrap_or_default())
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
        let StoredRoll { verdict: name, content: text, .. } =
            kept.map(|kept| kept.record).unwrap_or_default();
        return form(purpose, &name, text);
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
            Ok(saved.followed_by(joining::join_as(app, asker, fight, name).await?))
        }
        FormUse::Homebrew(kind, hidden) => {
            let call = Call::new("homebrew add").with("kind", kind.name()).with("name", name);
            commands::answer(app, asker, &call.with("profile", text).with_any("hidden", hidden), None).await
        }
        FormUse::Foes(fight, batch) => {
            let mut here = Here::queued(app, asker).await?;
            here.table.fight_in_progress()?.check_is(fight)?;
            foes::add(&mut here, batch, Some(name).filter(|name| !name.trim().is_empty()), text).await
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
    characters::answer(&Here::load(app, asker).await?, CharacterCommand::Save(save), &call).await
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
    match command {
        MessageCommand::AddToFight => {
            Ok(commands::answer(app, asker, &Call::new("fight add").with("sheet", text), None).await?.into())
        }
        MessageCommand::SaveAsCharacter => {
            form(FormUse::Character, &asker.table(app).await?.name_in_sheet(&text).unwrap_or_default(), text)
        }
    }
}
