//! The terminal: translates arguments into a call, and prints its answer.

mod arguments;
mod table;

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, Program};

use crate::discord;
use crate::failure::Failure;
use crate::render;

/// Runs the `genericus` program with `args`, of which the first is its name.
///
/// Answers go to `out`, with colour codes unless they are JSON. Errors go to standard error.
/// The status is 0 for an answer, 2 for wrong input and 1 for a failure.
pub fn run(args: impl IntoIterator<Item = impl AsRef<OsStr>>, out: &mut dyn Write) -> ExitCode {
    let done = match Arguments::read(&Vec::from_iter(args)) {
        Ok(Arguments::Table(asked)) => table::answer(*asked, out),
        Ok(Arguments::Program(Program::Serve { settings })) => {
            discord::serve(settings.as_deref()).map_err(Failure::from)
        }
        Ok(Arguments::Program(Program::Health { settings })) => {
            discord::check_health(settings.as_deref()).map_err(Failure::from)
        }
        Ok(Arguments::Program(Program::Completions { shell })) => {
            out.write_all(&arguments::completions(shell)).map_err(Failure::from)
        }
        Err(usage) if usage.use_stderr() => {
            anstream::eprint!("{}", usage.render().ansi());
            return ExitCode::from(2);
        }
        Err(help) => write!(out, "{}", help.render().ansi()).map_err(Failure::from),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Refused(refusal)) => {
            eprint!("{}", render::refusal(&refusal).plain());
            ExitCode::from(2)
        }
        // As in `genericus … | head`.
        Err(Failure::Fault(fault))
            if fault
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(Failure::Fault(fault)) => {
            eprintln!("genericus: {fault:#}");
            ExitCode::FAILURE
        }
    }
}
