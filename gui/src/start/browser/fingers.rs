//! Tells a tap or a stroke from a pinch.
//!
//! egui takes the first finger for a pressed mouse button, so a pinch would begin with a dab of paint. Here that
//! press is held back until the finger moves or lifts, and is dropped if a second finger comes first.

use eframe::egui::{
    Context, Event, Modifiers, Plugin, PointerButton, Pos2, RawInput, TouchId, TouchPhase, Vec2,
};

/// A finger that rests may wander by so many points.
const WANDER: f32 = 6.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// One finger has come down here.
    Undecided(Pos2),
    Stroke,
    /// It lasts until all fingers have lifted.
    Pinch,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<(TouchId, Pos2)>,
    gesture: Gesture,
}

impl Plugin for Fingers {
    fn debug_name(&self) -> &'static str {
        "fingers"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let has_touch = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        if !has_touch && self.down.is_empty() {
            return;
        }
        for event in std::mem::take(&mut input.events) {
            self.pass_on(event, &mut input.events);
        }
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl Fingers {
    /// The pointer's events are all made here, from those of the fingers. Only a lift is taken from the pointer,
    /// which reports it first, and while the browser still lets the page open a keyboard or a file.
    fn pass_on(&mut self, event: Event, events: &mut Vec<Event>) {
        match event {
            Event::Touch { id, phase, pos, .. } => {
                self.follow(id, phase, pos, events);
                events.push(event);
            }
            Event::PointerButton { pos, pressed: false, .. } if self.gesture != Gesture::Pinch => {
                match std::mem::take(&mut self.gesture) {
                    Gesture::Undecided(start) => events.extend([button(start, true), button(start, false)]),
                    Gesture::Stroke => events.push(button(pos, false)),
                    Gesture::None | Gesture::Pinch => {}
                }
            }
            Event::PointerButton { .. } | Event::PointerMoved(_) | Event::PointerGone => {}
            _ => events.push(event),
        }
    }

    fn follow(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2, events: &mut Vec<Event>) {
        self.down.retain(|&(other, _)| other != id);
        if matches!(phase, TouchPhase::Start | TouchPhase::Move) {
            self.down.push((id, pos));
        }
        match (self.gesture, self.down.len()) {
            (gesture, 0) => {
                events.extend((gesture == Gesture::Stroke).then(|| button(pos, false)));
                events.push(Event::PointerGone);
                self.gesture = Gesture::None;
            }
            (Gesture::None, 1) if phase == TouchPhase::Start => {
                events.push(Event::PointerMoved(pos));
                self.gesture = Gesture::Undecided(pos);
            }
            (Gesture::Undecided(start), 1) if start.distance(pos) > WANDER => {
                events.extend([button(start, true), Event::PointerMoved(pos)]);
                self.gesture = Gesture::Stroke;
            }
            (Gesture::Stroke, 1) => events.push(Event::PointerMoved(pos)),
            (_, 1) => {}
            (gesture, fingers) => {
                if gesture == Gesture::Stroke {
                    events.push(button(self.down[0].1, false));
                }
                let sum = self.down.iter().fold(Vec2::ZERO, |sum, (_, pos)| sum + pos.to_vec2());
                events.push(Event::PointerMoved((sum / fingers as f32).to_pos2()));
                self.gesture = Gesture::Pinch;
            }
        }
    }
}
