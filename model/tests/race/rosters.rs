//! Reading rosters, and finding names in them.

use biotope_model::race::{Obstacle, Roster};

fn read(text: &str) -> Result<Roster, String> {
    Roster::from_csv(text.as_bytes()).map_err(|error| error.to_string())
}

fn rows(roster: &Roster) -> Vec<String> {
    let row = |pokemon: &biotope_model::race::Pokemon| {
        let [f, d, i] = Obstacle::ALL.map(|kind| pokemon.attributes.of(kind));
        format!("{},{f},{d},{i}", pokemon.name)
    };
    roster.all().iter().map(row).collect()
}

#[test]
fn the_same_roster_reads_alike_however_it_is_saved() {
    for text in [
        "Onix,8,2,3\nMr. Mime,1,6,10\nAbra,0,5,8",
        "\u{feff}ONIX;8;2;3\r\n\r\n;;;\r\nmr.  mime;1;6;10;\r\nabra;0;5;8\r\n",
        " Onix , 8 , 2 , 3 \n\"Mr. Mime\",1,6,10\nAbra, 0, 5, 8\n\n",
        "Our roster, 2026\n\nName,Strength,Dexterity,Intelligence\nOnix,8,2,3\nMr. Mime,1,6,10\nAbra,0,5,8",
        "Class 4\nOnix\t8\t2\t3\nMr. Mime\t1\t6\t10\nAbra\t0\t5\t8",
        "nombre;fuerza;destreza;inteligencia\nOnix;8,0;2,0;3,0\nMr. Mime;1;6;10,00\nAbra;0;5;8",
        "Name,Stärke,Geschick,Klugheit\nOnix,8,2,3\nMr. Mime,1,6,10\nAbra,0,5,8",
        "#,INT,Pokémon,Strength (0-10),dex,notes\n1,3,Onix,8,2,long\n2,10,Mr. Mime,1,6\n3,8,Abra,0,5,",
        "Room,5\nname,f,d,i\nOnix,8,2,3\nMr. Mime,1,6,1.0E+01\nAbra,0,5,8",
        ",,Onix,8,2,3\n,,Mr. Mime,1,6,10\n,,Abra,0,5,8",
        "name,f,d,i\nOnix,8,2,3\nname,f,d,i\nMr. Mime,1,6,10\nAbra,0,5,8",
    ] {
        assert_eq!(rows(&read(text).expect(text)), ["Abra,0,5,8", "Mr. Mime,1,6,10", "Onix,8,2,3"], "{text}");
    }
}

#[test]
fn a_bad_row_is_refused_with_its_line_even_where_a_title_could_be() {
    for (text, expected) in [
        ("A,1,2,3\n\nB,1,11,3", "line 3: B's dexterity must be a whole number from 0 to 10, not '11'"),
        ("A,-1,2,3\nB,1,2,3", "line 1: A's strength must be a whole number from 0 to 10, not '-1'"),
        ("A,1,2,3.5\nB,1,2,3", "line 1: A's intelligence must be"),
        ("A,x,y,z\nB,1,2,3", "line 1: A's strength must be"),
        ("A,1,,3\nB,1,2,3", "line 1: A's dexterity must be"),
        (
            "A,1,2\nB,1,2,3",
            "line 1: a row has name, strength, dexterity and intelligence, but this one has 3",
        ),
        ("A,1,2,3\nB,1,2,3,4", "line 2: a row has name"),
        ("A,1,2,3\nB", "line 2: a row has name"),
        (",1,2,3\nB,1,2,3", "line 1: a name must be"),
        ("Onix,1,2,3\r\nB,1,2,3\r\n ONIX,4,5,6", "line 3: Onix is on line 1 already"),
        ("Évoli,1,2,3\ne\u{301}voli,1,2,3", "line 2: Évoli is on line 1 already"),
        ("name,str,str,int\nA,1,2,3", "line 1: this header must name"),
        ("id,name,a,b,c\n1,A,1,2,3", "line 1: this header must name"),
        ("name,f,d,i\n", "it holds no Pokémon"),
        ("", "it holds no Pokémon"),
    ] {
        assert!(read(text).unwrap_err().starts_with(expected), "{text}: {:?}", read(text));
    }
}

#[test]
fn no_name_can_steer_a_terminal_or_split_a_list() {
    for name in ["A\x1b[2J", "A\u{9b}2J", "A\x07", "A\u{202e}b", "\"A,b\"", "=A1", &"a".repeat(41)] {
        let error = read(&format!("B,1,2,3\n{name},1,2,3")).unwrap_err();
        assert!(error.starts_with("line 2: a name must be"), "{error}");
        assert!(!error.contains(|letter: char| letter.is_control() || letter == '\u{202e}'), "{error}");
    }
}

#[test]
fn names_are_capitalised_and_sorted_whatever_their_case_and_accents() {
    let names = ["zubat", "ÉVOLI", "farfetch’d", "Ekans", "HO-OH", "nidoran♀", "type: null", "porygon2"];
    let roster = read(&names.map(|name| format!("{name},1,2,3\n")).concat()).unwrap();
    let shown: Vec<&str> = roster.all().iter().map(|pokemon| pokemon.name.as_str()).collect();
    assert_eq!(
        shown,
        ["Ekans", "Évoli", "Farfetch'd", "Ho-oh", "Nidoran♀", "Porygon2", "Type: Null", "Zubat"]
    );
    assert!(names.iter().all(|name| roster.find(&name.to_uppercase()).is_ok()));
    assert_eq!(roster.starting_with("e").len(), 2);
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    for (typed, nearest) in [("pikahcu", "Pikachu"), ("bulb", "Bulbasaur"), ("mrmime", "Mr. Mime")] {
        let error = Roster::default().find(typed).unwrap_err().to_string();
        assert_eq!(error, format!("no Pokémon is called '{typed}': did you mean {nearest}?"));
    }
}

#[test]
fn the_built_in_roster_keeps_the_rules_of_a_file() {
    assert_eq!(read(&rows(&Roster::default()).join("\n")), Ok(Roster::default()));
}

#[test]
fn a_roster_holds_ten_thousand_and_an_endless_file_is_refused() {
    let file = |count: usize| (0..count).map(|number| format!("P{number},1,2,3\n")).collect::<String>();
    assert_eq!(read(&file(10_000)).unwrap().all().len(), 10_000);
    assert_eq!(read(&file(20_000)).unwrap_err(), "line 10001: a roster holds up to 10000 Pokémon");
    let error = Roster::from_csv(std::io::repeat(b'a')).unwrap_err().to_string();
    assert_eq!(error, "it holds more than 4 MB, the limit for a roster");
}
