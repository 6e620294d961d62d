//! The terminal's grammar: the table commands, and what only a terminal has.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Args, Command, FromArgMatches, Subcommand};
use clap_complete::Shell;

use crate::app::request::TableCommand;
use crate::app::{Call, GRAMMAR};

pub enum Arguments {
    Table(Call, Output),
    Program(Program),
}

#[derive(Subcommand)]
pub enum Program {
    /// Run the Discord bot; it needs `DISCORD_TOKEN`
    Serve {
        /// A TOML file of settings
        #[arg(long, value_name = "FILE")]
        settings: Option<PathBuf>,
    },
    /// Exit with 0 if the bot on this machine is healthy
    Health {
        /// The settings file that the bot was started with
        #[arg(long, value_name = "FILE")]
        settings: Option<PathBuf>,
    },
    /// Print completions for a shell
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Output {
    /// Print JSON
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// Roll the same dice every time
    #[arg(long, global = true, value_name = "N", display_order = 101)]
    pub seed: Option<u64>,
    /// Write the chart of an odds command
    #[arg(long, global = true, value_name = "FILE.png", display_order = 102)]
    pub chart: Option<PathBuf>,
}

fn grammar() -> Command {
    // `lookup boltgun` is what people type, so these take their name bare as well.
    let bare_name = |command: Command| {
        command.arg(Arg::new("bare").value_name("NAME").conflicts_with("name").help("The same as --name"))
    };
    let odds = GRAMMAR.find_subcommand("fight").and_then(|fight| fight.find_subcommand("odds")).cloned();
    let fight = Command::new("fight").about("Ask whether a fight is fair. Only the bot keeps one");
    let fight = fight.subcommands(odds).subcommand_required(true);
    let table = TableCommand::augment_subcommands(Command::new("genericus")).subcommand(fight);
    Output::augment_args(Program::augment_subcommands(table))
        .mut_subcommand("lookup", bare_name)
        .mut_subcommand("rules", |rules| rules.mut_subcommand("show", bare_name))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help("--rules also takes the path of a TOML rules file, as config export writes.")
        .subcommand_required(true)
        .arg_required_else_help(true)
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "genericus", &mut script);
    script
}

impl Arguments {
    pub fn read(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Result<Self, clap::Error> {
        let all = grammar().try_get_matches_from(args)?;
        if all.subcommand_name().is_some_and(Program::has_subcommand) {
            return Program::from_arg_matches(&all).map(Self::Program);
        }
        let (mut words, mut matches) = (Vec::new(), &all);
        while let Some((word, inner)) = matches.subcommand() {
            words.push(word);
            matches = inner;
        }
        let mut call = Call::new(&words.join(" "));
        for option in call.known_options().chain(["bare"]) {
            if let Some(value) = matches
                .try_get_raw(&option.replace('-', "_"))
                .ok()
                .flatten()
                .and_then(|mut values| values.next())
            {
                call = call.with(if option == "bare" { "name" } else { option }, value.to_string_lossy());
            }
        }
        Ok(Self::Table(call, Output::from_arg_matches(matches)?))
    }
}
