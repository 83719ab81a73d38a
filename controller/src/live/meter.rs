//! How fast a counter climbs.

use std::time::Duration;

use web_time::Instant;

/// Long enough for a steady figure, and short enough to follow a change of speed.
const WINDOW: Duration = Duration::from_millis(700);

/// Turns the readings of a counter, such as a frame's turn, into a rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateMeter {
    since: Option<(Instant, u64)>,
    rate: Option<f64>,
}

impl RateMeter {
    /// Takes a reading made at `now`.
    pub fn read(&mut self, now: Instant, counter: u64) {
        match self.since {
            Some((then, before)) if counter >= before => {
                if counter > before && now - then >= WINDOW {
                    self.rate = Some((counter - before) as f64 / (now - then).as_secs_f64());
                    self.since = Some((now, counter));
                }
            }
            _ => *self = Self { since: Some((now, counter)), rate: None },
        }
    }

    /// The rise a second, once there is enough to tell.
    pub fn rate(&self) -> Option<f64> {
        self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_follows_the_counter_and_starts_afresh_when_that_falls() {
        let mut meter = RateMeter::default();
        let start = Instant::now();
        let mut read = |millis, counter| {
            meter.read(start + Duration::from_millis(millis), counter);
            meter.rate()
        };
        assert_eq!([read(0, 5), read(100, 9), read(2000, 65), read(2100, 0)], [None, None, Some(30.0), None]);
    }
}
