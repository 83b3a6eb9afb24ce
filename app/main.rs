fn main() -> std::process::ExitCode {
    trabec::cli::run()
}
