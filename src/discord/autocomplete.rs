//! Suggestions while an option is typed.

use super::asker::Asker;
use super::bot::Bot;
use super::message::Completion;
use crate::failure::Failure;
use crate::table::Call;
use crate::table::request::OptionKind;

/// What could stand in `call`'s option `focused`, best first. None for an option that is not completed.
pub async fn suggest(
    bot: &Bot,
    asker: &Asker,
    call: &Call,
    focused: &str,
) -> Result<Vec<Completion>, Failure> {
    let table = asker.table(bot).await?;
    let own = match call.option_kind(focused) {
        Some(OptionKind::Character | OptionKind::CharacterOrNone) => {
            bot.store.characters(asker.server, asker.user).await?
        }
        _ => Vec::new(),
    };
    let found = table.suggestions(call, focused, &own).into_iter();
    Ok(found.map(|found| Completion { value: found.value, help: found.help }).collect())
}
