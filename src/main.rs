//! The `hexwatch` program.

fn main() -> std::process::ExitCode {
    hexwatch::cli::main()
}
