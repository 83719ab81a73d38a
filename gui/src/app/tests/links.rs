//! Links: copied from each tab, followed, and refused.

use super::*;

/// Each line is a link of the format's version 1 or 2, a tab, and words that its window shows.
pub(super) const PINNED: &str = include_str!("links.tsv");

impl Window {
    pub(super) fn copy_link(&mut self) -> String {
        self.click("File");
        self.widget("Copy a link").click();
        self.0.step();
        match &self.0.output().platform_output.commands[..] {
            [OutputCommand::CopyText(link)] => link.clone(),
            _ => panic!("{:?}", self.0.state().notices.errors),
        }
    }

    pub(super) fn counts_at_the_end(&mut self) -> Vec<u8> {
        self.wait_until(|window| window.0.state().page().controls().unwrap().has_ended());
        let path = self.1.path().join("counts.csv");
        self.export(["Export", "Counts as CSV…"], &path)
    }
}

fn copied_from(line: &str) -> String {
    let mut window = Window::open(line);
    window.wait_until(|window| {
        window.0.state().page().controls().is_some()
            || window.0.state().page().has_world()
            || window.says("Run")
    });
    window.copy_link()
}

fn refusal(link: &str) -> String {
    biotope_controller::arguments::worded(&Launch::of_link(link).err().unwrap())
}

#[test]
fn a_copied_link_is_the_command_line_that_gave_the_settings() {
    for line in [
        "rps 100 80 -0.02 0.75 0 --seed 1",
        "rps 64 64 --mobility 3e-2 --seed 1",
        "rps 32 32 0 0 0 --species 5 --neighbourhood moore --edge wall --start sectors --engine literal --seed 1 \
         --turns 9 --until fixation --versus set=swap=0.5",
        "rps 32 32 -2.5 0 0 --engine batched --seed 1 --run 300",
        "lattice contact --size 50x1 --set lambda=3.25 --neighbourhood von-neumann --edge torus --start weights=1:0.5 \
         --seed 2 --versus size=25x1",
        "life --worldsize 40x30 --edge torus --rule B36/S23 --seed 3 --turns 7 --step 4",
        "vehicles --size 500x400 --vehicles 9 --food 8 --poison 7 --food-rate 0.5 --poison-rate 0.25 --clone-rate 0.01 \
         --mutation 0.2 --scatter --seed 4",
        "flood 3x3:012123230,6",
        "flood 3x3:012123230,6 --level expert",
        "race --seed 5",
    ] {
        assert_eq!(copied_from(line), format!("#{}", line.replace(' ', "+")));
    }
}

#[test]
fn a_link_holds_the_files_of_its_run_and_gives_the_same_counts_without_them() {
    for (line, name, text) in [
        (
            "lattice FILE --size 20x20 --seed 1",
            "own.toml",
            "states = ['a', 'b']\nreactions = ['a + b -> a + a @ 1']",
        ),
        (
            "rps 20 20 0 0 0 --dominance FILE --seed 1",
            "matrix.csv",
            ",ant,bee,11x\nant,0,0.3,0\nbee,0,0,1\n11x,0.7,0,0",
        ),
        ("lattice contact --start FILE --seed 1", "start.csv", "0,1,1\n1,0,0\n1,1,0"),
        ("life FILE", "r.rle", "x = 3, y = 3\nb2o$2o$bo!"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        std::fs::write(&file, text).unwrap();
        let mut teacher =
            Window::open(&format!("{} --turns 6", line.replace("FILE", file.to_str().unwrap())));
        let link = teacher.copy_link();
        drop(folder);
        teacher.click("Play");
        let mut student = Window::open(&format!("https://example.org/biotope/{link}+--play"));
        assert_eq!(student.counts_at_the_end(), teacher.counts_at_the_end(), "{link}");
    }
}

#[test]
fn a_model_in_a_link_of_version_1_keeps_its_meaning_through_a_new_link() {
    const PACKED: &str = "H4sIAAAAAAACA0WMwQ6CMBBE73zFpFerERITLxgufIXxULChBKFku5oY47-7tBAvu7OzbyawYRtQ4qrqcea30lAdmRAW0T78y5K6ZWRNy72fEhj_2CEGsL9gM9KuMPzDy3tVFXKpCmyIpeaz0iWOh-KkNyid-GazITNathQiPMjMNZqe2IksNCbbd67xT3Le38U6S-gH25-8hs4AAAA";
    let line = "#lattice+m.toml+--size+8+--set+birth=3+--start+dot=Empty+--seed+1+--turns+100";
    let mut older = Window::open(&format!("{line}+--attach+m.toml+1.{PACKED}"));
    let link = older.copy_link();
    assert!(
        link.contains("+birth=3.0+") && link.contains("+dot=Empty:random+") && link.contains("+2.H4sI"),
        "{link}"
    );
    Window::open(&format!("{link}+--play")).wait_for("Empty died out");
    assert!(refusal(&format!("{}+--attach+m.toml+2.{PACKED}", &line[1..])).contains("changes no cell"));
}

#[test]
fn a_link_holds_a_roster() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("roster.csv");
    std::fs::write(&file, "Mr. Mime,1,2,3\nFarfetch'd,10,0,4\n").unwrap();
    let mut window = Window::open(&copied_from(&format!("race {}", file.display())));
    window.wait_for("2 Pokémon");
}

#[test]
fn a_link_to_an_experiment_holds_its_question_and_the_model_of_the_other_tab() {
    let mut teacher = Window::open(
        "lattice contact --edge wall --experiment model=contact --experiment runs=16 --experiment size=8",
    );
    teacher.choose("Model", "Models tab's");
    teacher.fill("Turns", "12");
    let link = teacher.copy_link();
    let mut student = Window::open(&format!("{link}+--play"));
    student.wait_for("Done: ");
    assert!(student.says("--edge wall"));
    assert!(student.says("--turns 12 --runs 16"));
    assert_eq!(student.copy_link(), link);
}

#[test]
fn a_link_copied_during_a_run_plays_at_once_with_that_runs_seed() {
    let mut window = Window::open("rps 20 20 0 0 0 --play");
    window.wait_for("Turn ");
    let link = window.copy_link();
    let seed = link.strip_prefix("#rps+20+20+0+0+0+--seed+").unwrap().strip_suffix("+--play").unwrap();
    assert!(window.says(&format!("seed {seed}")));
}

#[test]
fn a_link_leaves_the_remembered_settings_as_they_are() {
    let mut window = Window::open("rps 31 32 0 0 0").reopen("#rps+41+42+0+0+0").reopen("");
    window.wait_for("31 × 32");
}

#[test]
fn options_after_a_link_are_refused() {
    let error = Launch::parse(["biotope-gui", "#race", "--present"].map(Into::into)).err().unwrap();
    assert!(error.to_string().starts_with("a link stands alone"));
}

#[test]
fn play_starts_a_tab_that_was_given_no_settings() {
    let mut window = Window::open("life --play");
    window.wait_until(|window| {
        window.page::<LifePage>().session.frame.as_ref().is_some_and(|it| it.turn.0 > 0)
    });
}

#[test]
fn no_link_is_copied_of_settings_that_are_wrong() {
    let mut window = Window::open("");
    window.fill("Width", "wide");
    window.choose("File", "Copy a link");
    assert!(window.says("No link was copied: mend the settings first"));
}

#[test]
fn a_link_reads_no_file_writes_none_and_cannot_end_the_program() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml").replace('%', "%25").replace('+', "%2B");
    for (link, words) in [
        (format!("lattice+{manifest}").as_str(), "no such file is attached"),
        ("life+-", "cannot read '-': no such file is attached"),
        (format!("life+{}", "a".repeat(4000)).as_str(), "…': no such file is attached"),
        ("rps+--turns+1+--screenshot+a.png", "a link writes no file: leave out --screenshot"),
        ("--version", "It must begin with one of rps, lattice, life, flood, vehicles, race"),
        ("help", "It must begin with one of"),
        ("race+--help", "'--help'. After race, it may have --roster, --seed,"),
        ("completions+bash", "SWAP is missing"),
        ("rps+99999+9+0+0+0", "from 2 to 16384, not '99999'"),
        ("rps+--%1b[2J", "'--\\u{1b}[2J'"),
    ] {
        assert!(refusal(link).contains(words), "{link}: {}", refusal(link));
    }
}

#[test]
fn a_second_world_or_an_experiment_that_is_wrong_is_named_and_nothing_plays() {
    for (option, words) in [
        ("--versus set=speed=1", "one of the model's: swap, reproduction, selection, not 'speed'"),
        ("--versus colour=red", "start=KIND or seed=next, not 'colour=red'"),
        ("--experiment rnus=5", "no setting 'rnus', only burn-in, from, measure,"),
        ("--experiment model=nothing", "choices that its form offers, not 'nothing'"),
    ] {
        let window = Window::open(&format!("rps {option} --play"));
        assert!(window.says(words), "{:?}", window.0.state().notices.errors);
        assert_eq!(window.page::<FiveArgumentsPage>().session.state(), RunState::Stopped);
    }
}

#[test]
fn the_links_of_each_version_open() {
    for line in PINNED.lines() {
        let [link, tab, words] = Vec::from_iter(line.split('\t'))[..] else { panic!("{line}") };
        let mut window = Window::open(link);
        window.wait_for(words);
        assert_eq!(window.0.state().tab.word, tab);
        assert!(window.0.state().notices.errors.is_empty(), "{link}");
    }
}
