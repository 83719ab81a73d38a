//! How fast turns pass.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use biotope_model::{RealParameter, SettingError};

const TURNS_A_SECOND: RealParameter = RealParameter { name: "the speed", help: "", min: 0.01, max: 1e9 };
/// A run that has fallen further behind does not hurry to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(100);

/// Turns a second, or no limit. The default is 30.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Speed(f64);

impl Speed {
    /// No limit.
    pub const MAX: Self = Self(f64::INFINITY);

    pub(crate) const fn turns_a_second(turns: u16) -> Self {
        Self(turns as f64)
    }

    /// The speeds that a view offers, slowest first.
    pub const LADDER: &[Self] = &[
        Self(1.0),
        Self(2.0),
        Self(5.0),
        Self(10.0),
        Self(20.0),
        Self(30.0),
        Self(60.0),
        Self(120.0),
        Self(250.0),
        Self(500.0),
        Self(1000.0),
        Self::MAX,
    ];

    /// The next step up the ladder.
    pub fn faster(self) -> Self {
        Self::LADDER.iter().copied().find(|&step| step > self).unwrap_or(self)
    }

    /// The next step down the ladder.
    pub fn slower(self) -> Self {
        Self::LADDER.iter().copied().rfind(|&step| step < self).unwrap_or(self)
    }

    /// How long so many turns take.
    pub fn time_of(self, turns: u64) -> Duration {
        Duration::try_from_secs_f64(turns as f64 / self.0).unwrap_or_default()
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(30.0)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::MAX { f.write_str("max") } else { write!(f, "{}/s", self.0) }
    }
}

impl FromStr for Speed {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        if text.trim().eq_ignore_ascii_case("max") {
            return Ok(Self::MAX);
        }
        let allowed = || format!("max or {}", TURNS_A_SECOND.allowed());
        TURNS_A_SECOND
            .parse(text)
            .map(Self)
            .map_err(|_| SettingError::must_be(TURNS_A_SECOND.name, &allowed(), text))
    }
}

/// Says when the next turn is due.
pub(super) struct Pacer {
    speed: Speed,
    due: Instant,
}

impl Pacer {
    pub(super) fn new(now: Instant) -> Self {
        Self { speed: Speed::default(), due: now }
    }

    pub(super) fn due(&self) -> Instant {
        self.due
    }

    /// The present turn gets its full time on the screen.
    pub(super) fn restart(&mut self, now: Instant) {
        self.due = now + self.speed.time_of(1);
    }

    pub(super) fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        self.due = self.due.clamp(now, now + speed.time_of(1));
    }

    /// How many turns may run now.
    pub(super) fn owed(&self, now: Instant) -> u64 {
        match now.checked_duration_since(self.due) {
            _ if self.speed == Speed::MAX => u64::MAX,
            Some(lag) => 1 + (lag.as_secs_f64() * self.speed.0) as u64,
            None => 0,
        }
    }

    pub(super) fn spend(&mut self, turns: u64, now: Instant) {
        self.due = (self.due + self.speed.time_of(turns)).max(now.checked_sub(LONGEST_LAG).unwrap_or(now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The turns that run in ten seconds, if the pacer is asked every `gap` milliseconds.
    fn turns(speed: &str, gap: u64) -> u64 {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.set_speed(speed.parse().unwrap(), start);
        pacer.restart(start);
        let ask = |millis| {
            let now = start + Duration::from_millis(millis);
            let owed = pacer.owed(now);
            pacer.spend(owed, now);
            owed
        };
        (0..=10_000).step_by(gap as usize).map(ask).sum()
    }

    #[test]
    fn turns_pass_at_the_set_speed_however_often_it_is_asked() {
        assert_eq!(
            [turns("0,5", 10), turns("20", 1), turns("20", 40), turns("5000", 20)],
            [5, 200, 200, 50_000]
        );
    }

    #[test]
    fn a_faster_speed_does_not_wait_out_the_slow_one() {
        let now = Instant::now();
        let mut pacer = Pacer::new(now);
        pacer.set_speed(Speed(0.01), now);
        pacer.restart(now);
        pacer.set_speed(Speed(10.0), now);
        assert_eq!(pacer.due() - now, Duration::from_millis(100));
    }

    #[test]
    fn the_ladder_joins_any_speed_and_has_two_ends() {
        let odd = Speed(7.0);
        assert_eq!([odd.slower(), odd.faster(), Speed(1.0).slower()], [Speed(5.0), Speed(10.0), Speed(1.0)]);
        assert_eq!([Speed::MAX.faster(), "MAX".parse().unwrap()], [Speed::MAX; 2]);
        assert!(
            "0".parse::<Speed>().unwrap_err().to_string().starts_with("the speed must be max or a number")
        );
    }
}
