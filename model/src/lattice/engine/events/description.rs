//! A cell's *description* is the sum of those of its rates that read only the cells near it, and for each other rate
//! the values of the parts that do. Cells with one description have one rate, whatever the shares and the turn.

use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::fault::Fault;
use crate::lattice::model::expression::{ReadCells, Reads, Surroundings};

/// When a cell's rate can change although no cell near it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Changes {
    Never,
    WithTurns,
    WithEvents,
}

/// Makes `words` the description of `cell`. The last is the sum, so an idle cell has only a 0.
pub(super) fn describe<Cells: ReadCells + ?Sized>(
    channels: &Channels,
    world: &Surroundings<Cells>,
    cell: u32,
    words: &mut Vec<u64>,
) -> Result<Changes, Fault> {
    let own = world.site(cell);
    let mut sum = 0.0;
    let mut changes = Changes::Never;
    words.clear();
    if world.neighbours.space.is_well_mixed() {
        // Any cell may be drawn as a partner, so each is in a class, with others of its state.
        words.push(own.state.into());
        for channel in channels.of(own.state) {
            world.describe(&channel.rate, own, &channel.pick_of_any(own), words);
        }
        changes = Changes::WithEvents;
    } else {
        channels.for_each_opening(world, own, |opening| {
            let reads = opening.channel.rate.reads();
            if reads.intersects(world.global()) {
                // A rate that the neighbours share depends on how many they are.
                let links =
                    if opening.channel.is_shared { world.neighbours.space.linked(cell).len() } else { 0 };
                words.push((links as u64) << u32::BITS | u64::from(opening.channel.number));
                world.describe(&opening.channel.rate, own, &opening.pick, words);
                changes = changes.max(if reads.contains(Reads::SHARES) {
                    Changes::WithEvents
                } else {
                    Changes::WithTurns
                });
            } else {
                sum += opening.channel.rate_at(world, own, &opening.pick)?;
            }
            Ok(())
        })?;
    }
    words.push(sum.to_bits());
    Ok(changes)
}
