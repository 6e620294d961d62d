//! Answers a roll, an odds question or a lookup in the terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};

use super::arguments::Asked;
use crate::dice::Fair;
use crate::failure::Failure;
use crate::limits;
use crate::odds::Budget;
use crate::refusal::{Refusal, refuse};
use crate::render::{self, Detail, json};
use crate::rulebook::{RulesFile, ServerRules};
use crate::table::Request;
use crate::table::{Calculator, Call, OddsAnswer, Table, Viewer};

/// A quicker simulation shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn answer(Asked { call, request, output }: Asked, out: &mut dyn Write) -> Result<(), Failure> {
    let table =
        Table { open_file: Some(open_rules), ..Table::new(Viewer::at_terminal(), Arc::default(), []) };
    let mut dice = Fair::new(output.seed);
    let request = request?;
    if output.chart.is_some() && !matches!(request, Request::Odds(..)) {
        refuse!("chart" => "Only odds have a chart. Leave --chart out, or ask for the odds.");
    }
    let text = match request {
        Request::Roll(request)
            if let Some(group) = table.roll_for_each(&call, &request, || dice.split())? =>
        {
            let each = group.rolls.iter().map(|rolled| json::roll(rolled) + "\n");
            if output.json { each.collect() } else { render::group(&group, Detail::Full).for_terminal() }
        }
        Request::Roll(request) => {
            let rolled = table.roll(&call, &request, dice)?;
            let mut page = render::roll(&rolled, Detail::Full, true);
            page.credits.extend(rolled.secret.map(|_| "secret has no effect in a terminal".to_owned()));
            if output.json { json::roll(&rolled) + "\n" } else { page.for_terminal() }
        }
        Request::Odds(..) => {
            let answer = odds(&table, &call, request, dice)?;
            if let Some(path) = &output.chart {
                write_chart(path, &answer)?;
            }
            if output.json {
                json::odds(&answer) + "\n"
            } else {
                render::odds(&answer, Detail::Full).for_terminal()
            }
        }
        Request::Reference(lookup, rules) => {
            let reference = table.reference(lookup, rules)?;
            if output.json {
                json::reference(&reference) + "\n"
            } else {
                render::reference(&reference).for_terminal()
            }
        }
        Request::Server(_) => refuse!("That command works only in Discord."),
    };
    Ok(out.write_all(text.as_bytes())?)
}

fn odds(table: &Table, call: &Call, request: Request, dice: Fair) -> Result<OddsAnswer, Refusal> {
    let (start, mut bar) = (Instant::now(), None);
    let mut watch = |done: i32, trials: i32| {
        if trials > 0 && start.elapsed() > PATIENCE {
            let bar =
                bar.get_or_insert_with(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
            bar.set_length(trials as u64);
            bar.set_position(done as u64);
        }
        Ok(())
    };
    table.odds_as_read(call, request, &mut Calculator::new(dice, Budget::default(), &mut watch))
}

fn write_chart(path: &Path, answer: &OddsAnswer) -> Result<(), Failure> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        refuse!("chart" => "A chart is a PNG. End the file's name with .png.");
    }
    let png = render::chart::png(answer).context("drawing the chart")?;
    if let Err(error) = fs::write(path, png) {
        refuse!("chart" => "Cannot write {}: {error}. Pick a folder that exists and that you may write to.", path.display());
    }
    Ok(())
}

/// A preset's name has no slash, so a value with one, or that ends in `.toml`, is a path.
fn open_rules(typed: &str) -> Result<Option<ServerRules>, Refusal> {
    let path = Path::new(typed);
    if !typed.contains(std::path::is_separator)
        && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    if let Err(error) =
        File::open(path).and_then(|file| file.take(limits::IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes))
    {
        refuse!("rules" => "Cannot read {typed}: {error}. Check the path.");
    }
    RulesFile::from_bytes(bytes)
        .and_then(|file| file.alone())
        .map(Some)
        .map_err(|refusal| refusal.within(typed))
}
