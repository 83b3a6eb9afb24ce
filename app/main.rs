/// Each layer takes and frees megabytes, which the system's allocator would hand back and fault in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    trabec::cli::run()
}
