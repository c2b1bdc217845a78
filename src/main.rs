fn main() -> std::process::ExitCode {
    puzzle_judge::run()
}
