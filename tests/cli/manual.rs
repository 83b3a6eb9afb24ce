//! The manual cannot rot: every command line in it and in `--help` is run, on a small model.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;

use trabec_samples::Sample;

use crate::desk::{Desk, TRABEC, errors};

/// Options that only make a command slow, and what the test has in their place.
const QUICKER: [(&str, &str, &str); 6] = [
    ("render", "--size", "64x48"),
    ("render", "--samples", "0"),
    ("render", "--layer", "1"),
    ("slice", "--layer", "1"),
    ("check", "--layer", "1"),
    ("mesh", "--tolerance", "0.2"),
];

fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let pages = pages.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)));
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// The text of `trabec --help`, and then that of each command that it lists.
fn helps() -> Vec<(String, String)> {
    let desk = Desk::new();
    let help = |line: String| (line.clone(), String::from_utf8(desk.run(&line).stdout).unwrap());
    let main = help("--help".into());
    let listed = main.1.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    [main.clone()].into_iter().chain(names.map(|name| help(format!("{name} --help")))).collect()
}

fn command_lines(text: &str) -> Vec<String> {
    let text = text.replace("\\\n", " ");
    let lines = text.lines().map(|line| line.trim().trim_start_matches("$ "));
    let lines = lines.filter(|line| line.starts_with("trabec ") && !line.contains('['));
    lines.map(|line| line.split(" # ").next().unwrap().trim_end().to_owned()).collect()
}

/// Makes the models and projects that a line reads, unless an earlier line has.
fn supply(desk: &Desk, words: &[&str]) {
    let read = words.windows(2).filter(|pair| !["-o", ">"].contains(&pair[0])).map(|pair| pair[1]);
    for name in read.flat_map(|word| ["a", "b"].map(|wild| word.replace('*', wild))) {
        match Path::new(&name).extension().and_then(|extension| extension.to_str()) {
            _ if desk.path(&name).exists() => {}
            // Models are known by their contents.
            Some("stl" | "3mf") => desk.write(&name, Sample::Box.stl()),
            Some("trabec") => desk.write(&name, "version = 1\nsample = 'box'\nlayers.printer = 'mars-4-dlp'"),
            _ => {}
        }
    }
}

/// Runs a page's lines in order, and returns the complaints.
fn faults(page: &str, lines: &[String]) -> Vec<String> {
    let desk = Desk::new();
    let fault = |line: &String| {
        let mut words: Vec<&str> = line.split(' ').collect();
        supply(&desk, &words);
        let command = words[1];
        for (_, option, value) in QUICKER.into_iter().filter(|quicker| quicker.0 == command) {
            match words.iter().position(|word| *word == option) {
                Some(index) => words[index + 1] = value,
                None => drop(words.splice(2..2, [option, value])),
            }
        }
        let script = format!("trabec() {{ \"$TRABEC\" \"$@\"; }}; {}", words.join(" "));
        let mut shell = desk.command("sh");
        shell.args(["-c", &script]).env("TRABEC", TRABEC).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = shell.output().unwrap();
        // A line that opens the window gets as far as looking for a display.
        let works =
            matches!(output.status.code(), Some(0 | 3)) || errors(&output).contains("cannot open a window");
        (!works).then(|| format!("{page}: {line}\n{}", errors(&output)))
    };
    lines.iter().filter_map(fault).collect()
}

#[test]
fn every_command_line_in_the_manual_works() {
    let code = |text: &str| text.split("```").skip(1).step_by(2).collect::<String>();
    let pages: Vec<_> = pages().into_iter().map(|(page, text)| (page, command_lines(&code(&text)))).collect();
    assert!(pages.iter().map(|(_, lines)| lines.len()).sum::<usize>() > 20);
    let faults: Vec<_> = pages.iter().flat_map(|(page, lines)| faults(page, lines)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_command_has_examples_that_work() {
    let helps = helps();
    assert!(helps.len() > 8);
    for (page, help) in helps {
        let lines = command_lines(help.split_once("Examples:").map_or("", |(_, examples)| examples));
        assert!(!lines.is_empty(), "{page} has no examples");
        assert_eq!(faults(&page, &lines), [""; 0]);
    }
}

#[test]
fn the_manual_names_every_option_and_no_others() {
    let options = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        let is_option =
            |word: &&str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
        words.filter(is_option).map(String::from).collect()
    };
    let real: Vec<_> = helps().iter().flat_map(|(_, help)| options(help)).collect();
    let mut named = Vec::new();
    for (page, text) in pages() {
        let spans = text.split('`').skip(1).step_by(2);
        let ours = spans.filter(|span| span.starts_with("--") || span.starts_with("trabec "));
        // That page also has other programs' options.
        for option in ours.flat_map(options).filter(|_| !page.ends_with("performance.md")) {
            assert!(real.contains(&option), "{page} names {option}, which no command has");
        }
        named.extend(options(&text));
    }
    let unnamed: Vec<_> = real.iter().filter(|option| !named.contains(option)).collect();
    assert!(unnamed.is_empty(), "the manual leaves out {unnamed:?}");
}

#[test]
fn the_manuals_projects_open() {
    let (desk, text) = (Desk::new(), include_str!("../../docs/projects.md"));
    let examples: Vec<_> =
        text.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        desk.write("example.trabec", example);
        desk.write("box.stl", Sample::Box.stl());
        desk.json("slice example.trabec --model box.stl -o a --layer 2 --pixel 0.2");
    }
}

#[test]
fn a_slip_in_the_first_word_is_put_right() {
    let desk = Desk::new();
    assert!(desk.refusal("slcie cube.stl -o a", 2).contains("'slice'"));
    assert_eq!(desk.run("--json info cube.stl"), desk.run("info cube.stl --json"));
    assert!(desk.refusal("cube.stl cube.stl", 2).contains("one file at a time"));
}

#[test]
fn bash_completes_commands_options_and_values() {
    let desk = Desk::new();
    desk.write("trabec.bash", desk.run("completions bash").stdout);
    for (typed, expected) in [
        ("trabec sli", "slice"),
        ("trabec slice --hole-s", "--hole-size"),
        ("trabec check --pattern oc", "octet"),
        ("trabec slice --printer jup", "jupiter-2"),
    ] {
        let script = format!(
            ". ./trabec.bash; COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _trabec trabec ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = desk.command("bash").args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), expected, "{}", errors(&output));
    }
}

#[test]
fn the_ranges_in_the_manual_are_the_real_ones() {
    let (desk, text) = (Desk::new(), include_str!("../../docs/limits.md"));
    let rows: Vec<Vec<&str>> = text
        .lines()
        .filter(|line| line.starts_with("| `--"))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert!(rows.len() > 20);
    for row in rows {
        for option in row[1].split('`').skip(1).step_by(2) {
            let value = if option == "--set" { "a=1e30" } else { "1e30" };
            let message = desk.refusal(&format!("save cube.stl -o a.trabec {option} {value}"), 2);
            assert!(message.contains(&format!("from {} to {},", row[2], row[3])), "{message}");
        }
    }
}
