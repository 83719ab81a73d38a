//! The manual's commands run, its links lead somewhere, and it stays short.

use std::path::{Path, PathBuf};

use crate::folder::{Folder, numbers, shell};

const MOST_WORDS: usize = 24_000;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "md")
}

fn pages() -> Vec<PathBuf> {
    let docs = ["docs", "docs/reference", "docs/contributing"].into_iter().flat_map(files_in);
    docs.filter(|path| is_page(path)).chain([root().join("README.md")]).collect()
}

fn text_of(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap()
}

/// The lines of a page's shell blocks that run `biotope`.
fn commands(page: &str) -> Vec<String> {
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let lines = blocks.collect::<String>().replace("\\\n", " ");
    let runs_biotope = |line: &&str| line.starts_with("biotope ") || line.contains("| biotope ");
    lines.lines().filter(runs_biotope).map(str::to_owned).collect()
}

/// The same command with small worlds, and few turns and runs.
fn shrunk(command: &str) -> String {
    let is_sweep = command.starts_with("biotope sweep");
    let mut option = "";
    let mut side = 6;
    let mut words = Vec::new();
    for word in command.split_whitespace() {
        option = if word.starts_with("--") { word } else { option };
        words.push(match option {
            _ if word == option => word.to_owned(),
            "--turns" => "20".to_owned(),
            "--burn-in" => "5".to_owned(),
            "--slope" => "2:20".to_owned(),
            "--every" if !word.starts_with("log:") => "5".to_owned(),
            "--runs" if command.contains("--resume") => "16".to_owned(),
            "--runs" => "8".to_owned(),
            "--network" => "random:200:10".to_owned(),
            "--size" if is_sweep => {
                side += 2;
                if word.ends_with("x1") { format!("{side}x1") } else { side.to_string() }
            }
            _ => word.to_owned(),
        });
    }
    // With no terminal, a view that runs until it is quit needs an end.
    let is_view = words[1] == "lattice" || words[1].parse::<u32>().is_ok();
    if is_view && !command.contains("--turns") {
        words.push("--turns 20".to_owned());
    }
    words.join(" ")
}

#[test]
fn each_pages_commands_run_in_their_order() {
    let mut count = 0;
    for page in pages() {
        let folder = Folder::new();
        for example in files_in("docs/examples").filter(|path| path.is_file()) {
            folder.take(example.to_str().unwrap());
        }
        for command in commands(&text_of(&page)) {
            let script = format!("biotope() {{ BIOTOPE_DATA=data \"$0\" \"$@\"; }}; {}", shrunk(&command));
            let ran = shell(&folder, &script);
            assert_eq!(ran.code, Some(0), "{}: {script}: {}", page.display(), ran.err);
            count += 1;
        }
    }
    assert!(count >= 40, "only {count} commands were found");
}

/// What follows the `#` of a link to each heading, as GitHub spells it.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let spelled = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
    };
    headings.map(spelled).collect()
}

#[test]
fn each_link_leads_to_a_file_or_a_heading_and_each_page_and_picture_is_linked() {
    let mut linked = Vec::new();
    for page in pages().into_iter().chain([root().join("CHANGELOG.md")]) {
        let text = text_of(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let has_anchor = || anchors(&text_of(&target)).iter().any(|found| found == anchor);
            assert!(anchor.is_empty() || has_anchor(), "{}: {link}", page.display());
            linked.push(target.canonicalize().unwrap());
        }
    }
    let pictures = ["docs/pictures", "docs/pictures/models"].into_iter().flat_map(files_in);
    for file in
        pages().into_iter().chain(pictures).filter(|path| path.is_file() && !path.ends_with("README.md"))
    {
        assert!(linked.contains(&file.canonicalize().unwrap()), "nothing links to {}", file.display());
    }
}

#[test]
fn the_models_that_the_guides_print_are_the_example_files() {
    for (page, name) in [
        ("tutorial.md", "meadow.toml"),
        ("writing-a-model.md", "dry-meadow.toml"),
        ("writing-a-model.md", "hillside.toml"),
    ] {
        let model = text_of(&root().join("docs/examples").join(name));
        assert!(text_of(&root().join("docs").join(page)).contains(&model), "{name}");
        let folder = Folder::new();
        folder.write(name, model);
        let counts = folder.ok(&format!("lattice {name} --size 30 --turns 20 --seed 1 --csv -"));
        assert!(numbers(&counts, "clover")[20] > 0.0, "{name}");
    }
}

#[test]
fn each_built_in_model_has_its_picture() {
    let page = text_of(&root().join("docs/built-in-models.md"));
    for name in biotope_model::lattice::Model::built_in_names() {
        assert!(page.contains(&format!("(pictures/models/{name}.png)")), "{name}");
    }
}

#[test]
fn the_manual_is_short() {
    let words: usize = pages().iter().map(|page| text_of(page).split_whitespace().count()).sum();
    assert!(words <= MOST_WORDS, "{words} words");
}
