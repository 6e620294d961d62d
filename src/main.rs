fn main() -> std::process::ExitCode {
    // The stream strips colour codes where the output is no terminal.
    genericus::run(std::env::args_os(), &mut anstream::stdout())
}
