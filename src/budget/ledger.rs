//! Who holds how many bytes, and whose turn is next.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::task::Waker;

use super::KIB;

/// What a lease is for. Whoever holds one waits only for a later tier, and each tier has a floor
/// that the others cannot take. So someone can always finish, and waiting never deadlocks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tier {
    /// The buffers of a connection that is in use.
    Connection,
    /// A long request head, or the requests that an HTTP/2 connection may send at once.
    Burst,
    /// An HTTP/2 request while it is answered.
    Request,
    /// The checker of an upload.
    Upload,
    /// A chunk of a response, or a search.
    Work,
    /// Something that only makes a client faster. No one waits for it.
    Spare,
}

/// Each tier's floor: one part in so many of the room, and at least its largest lease.
const FLOORS: [(usize, usize); 6] = [
    (8, 128 * KIB),
    (32, 384 * KIB),
    (32, 128 * KIB),
    (16, 128 * KIB),
    (8, 1280 * KIB),
    (usize::MAX, 0),
];

pub(super) struct Ledger {
    room: usize,
    accounts: [Account; 6],
    last_ticket: u64,
}

#[derive(Default)]
struct Account {
    floor: usize,
    held: usize,
    /// The bytes that each ticket waits for. A ticket that has left the queue is granted.
    queue: BTreeMap<u64, (usize, Waker)>,
    /// Turns go to the oldest and the newest alternately. So no one waits for ever, and a client
    /// that arrives after a crowd need not wait for all of it.
    newest_is_next: bool,
}

impl Ledger {
    pub fn new(room: usize) -> Ledger {
        let accounts = FLOORS
            .map(|(parts, least)| Account { floor: least.max(room / parts), ..Account::default() });
        Ledger { room, accounts, last_ticket: 0 }
    }

    pub fn leased(&self) -> usize {
        self.accounts.iter().map(|account| account.held).sum()
    }

    pub fn waiting(&self) -> usize {
        self.accounts.iter().map(|account| account.queue.len()).sum()
    }

    /// Grants the bytes, or gives a ticket to wait with.
    pub fn ask(&mut self, tier: Tier, bytes: usize) -> Option<u64> {
        if self.accounts[tier as usize].queue.is_empty() && self.try_take(tier, bytes) {
            return None;
        }
        self.last_ticket += 1;
        self.accounts[tier as usize].queue.insert(self.last_ticket, (bytes, Waker::noop().clone()));
        self.serve_queues();
        Some(self.last_ticket)
    }

    pub fn still_waits(&mut self, tier: Tier, ticket: u64, waker: &Waker) -> bool {
        let waiter = self.accounts[tier as usize].queue.get_mut(&ticket);
        waiter.map(|(_, known)| known.clone_from(waker)).is_some()
    }

    pub fn try_take(&mut self, tier: Tier, bytes: usize) -> bool {
        let unclaimed = self.unclaimed();
        self.accounts[tier as usize].try_take(bytes, unclaimed)
    }

    /// Spare leases share an eighth of the room. Each gets at most a quarter of what is left of
    /// that, so they grow smaller as they grow many.
    pub fn take_spare(&mut self, bytes: RangeInclusive<usize>) -> Option<usize> {
        let left = (self.room / 8).saturating_sub(self.accounts[Tier::Spare as usize].held);
        // Over loopback, writes whose size is a power of two are a fifth faster.
        let share = 1 << (left.min(self.unclaimed()) / 4).checked_ilog2()?;
        let taken = *bytes.end().min(&share);
        (bytes.contains(&taken) && self.waiting() == 0 && self.try_take(Tier::Spare, taken))
            .then_some(taken)
    }

    pub fn give_back(&mut self, tier: Tier, bytes: usize, ticket: Option<u64>) {
        let account = &mut self.accounts[tier as usize];
        if ticket.and_then(|ticket| account.queue.remove(&ticket)).is_none() {
            account.held -= bytes;
        }
        self.serve_queues();
    }

    /// Later tiers go first, since they finish what has been begun.
    fn serve_queues(&mut self) {
        for tier in (0..self.accounts.len()).rev() {
            while !self.accounts[tier].queue.is_empty()
                && let unclaimed = self.unclaimed()
                && self.accounts[tier].serve_next(unclaimed)
            {}
        }
    }

    /// What is neither held nor within a floor.
    fn unclaimed(&self) -> usize {
        let claimed = self.accounts.iter().map(|account| account.held.max(account.floor));
        self.room.saturating_sub(claimed.sum())
    }
}

impl Account {
    fn try_take(&mut self, bytes: usize, unclaimed: usize) -> bool {
        let fits = bytes <= self.floor.saturating_sub(self.held) + unclaimed;
        if fits {
            self.held += bytes;
        }
        fits
    }

    fn serve_next(&mut self, unclaimed: usize) -> bool {
        let next = match self.newest_is_next {
            true => self.queue.last_key_value(),
            false => self.queue.first_key_value(),
        };
        let Some((&ticket, &(bytes, _))) = next else { return false };
        let fits = self.try_take(bytes, unclaimed);
        if fits && let Some((_, waker)) = self.queue.remove(&ticket) {
            self.newest_is_next = !self.newest_is_next;
            waker.wake();
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::MIB;

    const ROOM: usize = 16 * MIB;

    /// Takes leases until one has to wait, and gives that one's ticket.
    fn fill(ledger: &mut Ledger, tier: Tier) -> u64 {
        std::iter::repeat_with(|| ledger.ask(tier, 64 * KIB)).flatten().next().unwrap()
    }

    #[test]
    fn full_tiers_leave_the_later_ones_room_for_their_largest_lease_and_stay_within_the_room() {
        let mut ledger = Ledger::new(ROOM);
        let tiers = [Tier::Connection, Tier::Burst, Tier::Request, Tier::Upload, Tier::Work];
        for (tier, (_, largest)) in tiers.into_iter().zip(FLOORS) {
            assert_eq!(ledger.ask(tier, largest), None, "{tier:?}");
            fill(&mut ledger, tier);
        }
        assert_eq!(ledger.leased(), ROOM);
    }

    #[test]
    fn turns_go_to_the_oldest_and_the_newest_alternately() {
        let mut ledger = Ledger::new(ROOM);
        let mut waiting: Vec<u64> = (0..4).map(|_| fill(&mut ledger, Tier::Work)).collect();
        let served = [(); 4].map(|()| {
            ledger.give_back(Tier::Work, 64 * KIB, None);
            let is_granted = |&ticket: &u64| !ledger.still_waits(Tier::Work, ticket, Waker::noop());
            waiting.remove(waiting.iter().position(is_granted).unwrap())
        });
        assert_eq!(served, [1, 4, 2, 3]);
    }

    #[test]
    fn a_waiter_that_gives_up_takes_nothing_and_blocks_no_one() {
        let mut ledger = Ledger::new(ROOM);
        let too_large = ledger.ask(Tier::Work, ROOM);
        let behind = ledger.ask(Tier::Work, KIB).unwrap();
        ledger.give_back(Tier::Work, ROOM, too_large);
        assert!(!ledger.still_waits(Tier::Work, behind, Waker::noop()));
        assert_eq!((ledger.leased(), ledger.waiting()), (KIB, 0));
    }

    #[test]
    fn spare_leases_shrink_as_they_grow_many() {
        let mut ledger = Ledger::new(ROOM);
        let taken: Vec<usize> = std::iter::from_fn(|| ledger.take_spare(16 * KIB..=MIB)).collect();
        assert_eq!((taken[0], taken[taken.len() - 1]), (512 * KIB, 16 * KIB));
        assert!(ledger.leased() <= ROOM / 8);
    }
}
