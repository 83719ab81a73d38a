use std::io::{self, Read};

use biotope_model::{Cells, GridFormat, Legend, Size};

use crate::{ring, sample};

fn read(file: impl Read) -> Result<Cells, String> {
    let names = ["empty", "rock", "paper", "Scissors"].map(String::from);
    Cells::read(file, &Legend::new(&names)).map_err(|error| error.to_string())
}

#[test]
fn what_was_written_is_read_back() {
    // The first rows or columns of some could be taken for numbers.
    let pairs = (0..4u8.pow(3)).map(|code| [code % 4, code / 4 % 4, code / 16, 1]);
    let squares = pairs.map(|states| Cells::new(Size { width: 2, height: 2 }, states.into()).unwrap());
    for cells in squares.chain([sample(), ring(&[1, 2, 3]), ring(&[0, 1, 2])]) {
        let mut bytes = Vec::new();
        GridFormat::Csv.write(&cells, &mut bytes).unwrap();
        assert_eq!(read(&bytes[..]), Ok(cells));
    }
}

#[test]
fn the_same_cells_are_read_whichever_program_saved_them() {
    for text in [
        "\u{feff}Turn 20;;\r\n;;\r\n0;1,0;2\r\n\r\n3;0;1\r\n;;\r\n",
        "0,1,2\nempty,rock,paper\nscissors,empty,rock\n",
        "0,empty,rock,paper\n1,scissors,empty,rock\n",
        "#Saved by hand\n# No header\n0,1,2\n3,0,1\n",
        "Run 3\nEMPTY;Rock;paper\nscissors;empty;1\n",
        "empty\trock\tpaper\rscissors\tempty\trock\r",
        ",0,1,2\n0,0,1,2\n1,3,0,1\n",
        ",0,1,2\n0,empty,rock,paper\n1,scissors,empty,rock\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,2\n\"2\",3,0,1\n",
        "\"\";\"X1\";\"X2\";\"X3\"\n\"1\";0;1;2\n\"2\";3;0;1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 2\n\"2\" 3 0 1\n",
        "\"V1\",\"V2\",\"V3\"\n0,1,2\n3,0,1\n",
        "# turn 20, seed 1\n0.000e+00 1.000e+00 2.000e+00\n3.000e+00 0.000e+00 1.000e+00\n",
        "# no header\n  0  1  2 \n  3  0  1 \n",
    ] {
        assert_eq!(read(text.as_bytes()), Ok(sample()), "{text}");
    }
}

#[test]
fn columns_numbered_past_the_last_state_are_a_header() {
    assert_eq!(read(&b"0,1,2,3,4\n3,3,0,1,1\n"[..]), Ok(ring(&[3, 3, 0, 1, 1])));
}

#[test]
fn rows_numbered_past_the_last_state_lose_their_numbers() {
    let cells = Cells::new(Size { width: 2, height: 5 }, vec![3, 1, 2, 2, 0, 0, 1, 1, 2, 3]).unwrap();
    assert_eq!(read(&b"0,3,1\n1,2,2\n2,0,0\n3,1,1\n4,2,3\n"[..]), Ok(cells));
}

#[test]
fn numbers_that_could_be_cells_and_blank_cells_are_refused_with_their_place() {
    for (text, expected) in [
        ("0,1,2\n1,1,2\n3,2,2\n", "line 1: the first row counts up from 0, so it could be cells or a header"),
        ("0\n2\n1\n", "line 1: the first row counts up from 0"),
        ("Title\n0,3,3\n1,1,2\n2,2,2\n", "line 2: the first column counts up from 0"),
        ("1,1,2\n0,0,2\n,,\n2,1,0\n", "line 3: this row's cells are blank"),
        ("1,1,2,\n0,0,2,\n", "line 1: the cell in column 4 is blank"),
        (",1,1\n,0,2\n", "line 1: the cell in column 1 is blank"),
        ("1\t1\n2\t\n", "line 2: the cell in column 2 is blank"),
        ("1\n2\n\"\"\n3\n", "line 3: this row's cells are blank"),
        ("1\n\n3\n", "line 2: this row's cells are blank"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.starts_with(expected), "{text}\n{error}");
    }
}

#[test]
fn a_single_column_is_a_ring() {
    for text in
        ["2.0e+00\n0.0e+00\n1.0e+00\n", ",0\n0,2\n1,0\n2,1\n", "\"\",\"x\"\n\"1\",2\n\"2\",0\n\"3\",1\n"]
    {
        assert_eq!(read(text.as_bytes()), Ok(ring(&[2, 0, 1])), "{text}");
    }
}

#[test]
fn a_fault_is_named_by_its_line_and_column() {
    let allowed = "must be a whole number from 0 to 3 or a state's name (empty, rock, paper, scissors)";
    for (text, expected) in [
        ("0,1\n\n2,4\n", format!("line 3: the cell in column 2 {allowed}, not '4'")),
        ("7,7\n0,1\n", format!("line 1: the cell in column 1 {allowed}, not '7'")),
        ("0,1.5\n", format!("line 1: the cell in column 2 {allowed}, not '1.5'")),
        ("0,-1\n", format!("line 1: the cell in column 2 {allowed}, not '-1'")),
        ("1,2\n2,2\n3,2\n4,2\n1,2", format!("line 4: the cell in column 1 {allowed}, not '4'")),
        (",0,1\n0,1,x\n", format!("line 2: the cell in column 3 {allowed}, not 'x'")),
        ("0,1\n#REF!,1\n", format!("line 2: the cell in column 1 {allowed}, not '#REF!'")),
        ("rok\nrock\npaper\n", format!("line 1: the cell in column 1 {allowed}, not 'rok'")),
        ("0,1,2\n0,1\n", "line 2: this row has 2 cells, and the first has 3".into()),
        ("V1,V2,V3\n0,1\n", "line 2: this row has 2 cells, and the header has 3".into()),
        (",0,1\n0,1,1\n2,1,1\n", "line 3: this row's number must be 1, not '2'".into()),
        (",0,1,2\n0,1,1\n1,1,1\n", "line 2: this row has 2 cells, and the header has 3".into()),
        ("", "it holds no cells".into()),
    ] {
        assert_eq!(read(text.as_bytes()), Err(expected), "{text}");
    }
}

#[test]
fn the_longest_ring_is_read_and_nothing_larger() {
    let row = |cells: usize| "1,".repeat(cells - 1) + "1\n";
    assert_eq!(
        read(row(1 << 24).as_bytes()).unwrap().dimensions().layer(),
        Size { width: 1 << 24, height: 1 }
    );
    for (text, expected) in [
        (row((1 << 24) + 1), "line 1: this row makes 16777217 × 1 cells"),
        (row(16_385).repeat(2), "line 2: this row makes 16385 × 2 cells"),
        (row(2).repeat(16_385), "line 16385: this row makes 2 × 16385 cells"),
    ] {
        assert!(read(text.as_bytes()).unwrap_err().starts_with(expected), "{expected}");
    }
    assert!(read(io::repeat(b'1')).unwrap_err().starts_with("line 1: no row ends within 80 MB"));
}
