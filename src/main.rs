use clap::Parser;

fn main() -> std::process::ExitCode {
    ringlab::cli::Cli::parse().run()
}
