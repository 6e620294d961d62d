//! The terminal's grammar: the table commands, and what only a terminal has.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::{Arg, Args, Command, FromArgMatches, Subcommand};
use clap_complete::Shell;

use crate::refusal::Refusal;
use crate::table::{Call, GRAMMAR};
use crate::table::{Request, TableCommand};

pub enum Arguments {
    Table(Box<Asked>),
    Program(Program),
}

pub struct Asked {
    pub call: Call,
    pub request: Result<Request, Refusal>,
    pub output: Output,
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

#[derive(Args, Debug, Default, PartialEq)]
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

/// A right command in its usual shape: its words, then `--option value` or `--option=value`.
///
/// Building the terminal's grammar takes longer than most answers, so it is left for all else: help, mistakes, odd shapes.
fn plainly(args: &[impl AsRef<OsStr>]) -> Option<Asked> {
    let mut args = args.iter().skip(1).map(|arg| arg.as_ref().to_str());
    let (mut command, mut call, mut output) = (&*GRAMMAR, Call::default(), Output::default());
    while command.has_subcommands() {
        command = command.find_subcommand(args.next()??)?;
        call.command.extend([if call.command.is_empty() { "" } else { " " }, command.get_name()]);
    }
    let bare = call.bare_option();
    while let Some(arg) = args.next() {
        let arg = arg?;
        let (option, value) = match arg.strip_prefix("--") {
            Some("json") if !std::mem::replace(&mut output.json, true) => continue,
            Some(option) => (option.split_once('=').or_else(|| Some((option, args.next()??))))
                .filter(|&(option, _)| Some(option) != bare)?,
            None => (bare?, arg),
        };
        let is_new = match option {
            _ if value.is_empty() || value.starts_with('-') => return None,
            "seed" => output.seed.replace(value.parse().ok()?).is_none(),
            "chart" => output.chart.replace(value.into()).is_none(),
            _ => call.options.insert(option.to_owned(), value.to_owned()).is_none(),
        };
        is_new.then_some(())?;
    }
    let request = call.request().ok().filter(|request| !matches!(request, Request::Server(_)))?;
    Some(Asked { call, request: Ok(request), output })
}

impl Arguments {
    pub fn read(args: &[impl AsRef<OsStr>]) -> Result<Self, clap::Error> {
        plainly(args).map_or_else(|| Self::by_grammar(args), |asked| Ok(Self::Table(Box::new(asked))))
    }

    fn by_grammar(args: &[impl AsRef<OsStr>]) -> Result<Self, clap::Error> {
        let all = grammar().try_get_matches_from(args.iter().map(AsRef::as_ref))?;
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
        Ok(Self::Table(Box::new(Asked {
            request: call.request(),
            call,
            output: Output::from_arg_matches(matches)?,
        })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_read_plainly_is_what_the_grammar_reads() {
        let heads = ["roll", "odds roll", "dw test", "lookup", "fight odds", "fight", "history", "odds"];
        let parts = [
            "",
            "1d6",
            "--json",
            "--seed 7",
            "--seed=x",
            "--value=40",
            "--value 40",
            "--rules core",
            "--rules",
            "--expression 1d6",
            "--chart a.png",
            "--label=",
            "--help",
            "-- 2d6",
        ];
        let mut plain = 0;
        for (head, one, other) in heads
            .iter()
            .flat_map(|head| parts.iter().flat_map(move |one| parts.map(|other| (head, one, other))))
        {
            let line = format!("genericus {head} {one} {other}");
            let args: Vec<_> = line.split_whitespace().collect();
            let Some(quick) = plainly(&args) else { continue };
            let Ok(Arguments::Table(slow)) = Arguments::by_grammar(&args) else { panic!("{line}") };
            assert_eq!((quick.call, quick.output), (slow.call, slow.output), "{line}");
            plain += 1;
        }
        assert!(plain > 50, "{plain}");
    }
}
