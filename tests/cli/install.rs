//! The release archive's `install.sh`.
#![cfg(target_os = "linux")]

use crate::desk::{Desk, errors};

#[test]
fn an_archive_installs_anywhere_and_removes_only_its_own_files() {
    let desk = Desk::new();
    desk.write("archive/install.sh", include_str!("../../packaging/install.sh"));
    desk.write("archive/share/applications/trabec.desktop", include_str!("../../packaging/trabec.desktop"));
    desk.write("archive/bin/trabec", "the program");
    desk.write("my $apps/bin/other", "another program");
    let install = |words: &[&str], status| {
        let output = desk.command("sh").arg("archive/install.sh").args(words).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{}", errors(&output));
    };

    install(&["my $apps"], 0);
    assert_eq!(desk.text("my $apps/bin/trabec"), "the program");
    let entry = desk.text("my $apps/share/applications/trabec.desktop");
    assert!(
        entry.matches("Exec=").count() == 1 && entry.contains(r#"/my \\$apps/bin/trabec" %f"#),
        "{entry}"
    );

    install(&["--remove", "my $apps"], 0);
    assert_eq!(desk.names("my $apps/bin"), ["other"]);
    install(&["--remove", "archive"], 2);
    assert_eq!(desk.names("archive/bin"), ["trabec"]);
}
