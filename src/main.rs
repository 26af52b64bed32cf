fn main() -> std::process::ExitCode {
    ringlab::cli::Cli::from_arguments().run()
}
