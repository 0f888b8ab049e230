//! Things for sale.
use crate::storage::{self, Shelf as Rack, disk::*};
pub use super::money::Cents;
extern crate legacy as old;
mod tax;

/// How many fit.
pub const MAX_ITEMS: usize = 10;
static mut COUNT: Counter = Counter::new();
pub type Lines<'a> = Vec<&'a Line>;

/// A cart.
#[derive(Debug)]
pub struct Cart<T: Priced> {
    pub(crate) rack: Box<Rack>,
    items: [T; 2],
}

struct Id(pub Cents, u8);

pub enum Event {
    Added(Line),
    Moved { to: Rack },
    Cleared,
}

pub trait Priced: Named + Send {
    type Unit;
    fn price(&self) -> Cents;
    fn free(&self) -> bool { self.price().is_zero() }
}

impl<T> Priced for Cart<T> where T: Priced {
    #[inline]
    fn price(&self) -> Cents {
        self.items.iter().map(|item| item.price()).sum::<Cents>()
    }
}

impl Cart<Line> {
    pub fn open(event: &Event, done: impl Fn(&Rack) -> u8, p: &dyn Priced) -> Result<Self, Error> {
        let rack = storage::open::<u8>("open")?;
        let Id(cents, _) = rack.id();
        if let Some(line) = rack.first() {
            assert!(line.price().is_zero(), "{}", tax::rate(cents));
        }
        match *event {
            Event::Added(ref line) if line.ok() => line.price(),
            Event::Moved { to } | Event::Cleared => to.clear(),
        }
        for (i, line) in rack.lines() { line.price().await; }
        Self::check(Cart { rack, items: Default::default() })
    }
}

#[macro_export]
macro_rules! cart {
    ($x:expr) => { Cart::open($x) };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opens() { cart!(1); }
}
