//! Values as they are typed on a command line or into a field.

use biotope_controller::Speed;
use biotope_controller::sweep::{Shard, parse_size, parse_values};
use biotope_model::life::Rule;
use biotope_model::race::{Roster, Track};
use biotope_model::rps::{EventKind, Exponents};

use crate::campaign::{Answer, fuzz};

/// The first byte chooses the parser.
fn read(which: u8, text: &str) -> Answer {
    match which {
        b'r' => {
            let (rule, _) = Rule::parse(text)?;
            assert_eq!(Rule::parse(&rule.to_string()), Ok((rule, None)));
        }
        b'v' => {
            let range = Exponents::parameter(EventKind::Swap);
            let values = parse_values(range, text)?;
            assert!(values.iter().all(|value| (range.min..=range.max).contains(value)), "out of range");
        }
        b's' => {
            let size = parse_size(text)?;
            assert_eq!(parse_size(&size.to_string()), Ok(size));
        }
        b't' => {
            let track: Track = text.parse()?;
            assert_eq!(track.to_string().parse().as_ref(), Ok(&track));
            track.time(Roster::default().all()[0].attributes);
        }
        b'n' => drop(Roster::default().find(text)?),
        b'p' => {
            let shard: Shard = text.parse()?;
            assert_eq!(shard.to_string().parse(), Ok(shard));
        }
        _ => drop(text.parse::<Speed>()?.time_of(u64::MAX)),
    }
    Ok(which.escape_ascii().to_string())
}

#[test]
fn values() {
    let samples = [
        "rB3/S23:T31,20",
        "r23/36",
        "rB02-a3ijk/S12ce4-qt8",
        "rConway's LifeHistory:P9",
        "v-0,3:0,1:0,1",
        "v1e-4:1e-2:log:5",
        "v−.5",
        "s200x100",
        "p2/7",
        "tIFD, ddd II",
        "npikachu",
        " 0,5",
    ];
    fuzz(&samples, |input, _| {
        let (&which, text) = input.split_first().unwrap_or((&0, b""));
        read(which, &String::from_utf8_lossy(text))
    });
}
