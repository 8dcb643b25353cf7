//! The simulated link does what its settings say, in memory and in front of another transport.

use std::time::Duration;

use hindsight_netcode::*;

const PACKETS: u32 = 20_000;

/// Sends a numbered packet each millisecond. Gives each arrival's number and trip in milliseconds.
fn carry(
    network: &SimulatedNetwork,
    from: &mut impl Transport,
    to: &mut impl Transport,
    address: std::net::SocketAddr,
) -> Vec<(u32, i64)> {
    let mut arrivals = Vec::new();
    let mut buffer = [0; MAX_DATAGRAM_BYTES];
    for ms in 0..PACKETS + 1000 {
        let now = Duration::from_millis(ms.into());
        network.set_time(now);
        from.receive(now, &mut buffer);
        if ms < PACKETS {
            from.send(now, address, &ms.to_le_bytes());
        }
        while to.receive(now, &mut buffer).is_some() {
            let number = u32::from_le_bytes(*buffer.first_chunk().unwrap());
            arrivals.push((number, i64::from(ms) - i64::from(number)));
        }
    }
    arrivals
}

/// What arrives going out from the first side and coming in, first in memory and then through [`LinkConditioner`].
fn every_way(conditions: Conditions) -> [Vec<(u32, i64)>; 4] {
    [(false, true), (false, false), (true, true), (true, false)].map(
        |(uses_conditioner, outward)| {
            let (of_network, of_conditioner) = if uses_conditioner {
                (Conditions::default(), conditions)
            } else {
                (conditions, Conditions::default())
            };
            let network = SimulatedNetwork::new(1, of_network);
            let (first, mut second) = (network.socket(), network.socket());
            let addresses = [first.address(), second.address()];
            let mut first = LinkConditioner::new(first, 1, of_conditioner);
            if outward {
                carry(&network, &mut first, &mut second, addresses[1])
            } else {
                carry(&network, &mut second, &mut first, addresses[0])
            }
        },
    )
}

#[test]
fn trips_follow_the_round_trip_the_jitter_and_the_asymmetry() {
    let mut conditions = Conditions::new(200.0, 10.0, 0.0);
    conditions.asymmetry_percent = 50.0;
    for (arrivals, trip) in every_way(conditions).iter().zip([150, 50, 150, 50]) {
        let trips = || arrivals.iter().map(|&(_, trip)| trip);
        assert_eq!(arrivals.len(), PACKETS as usize);
        assert!(
            (trip - 10..=trip - 9).contains(&trips().min().unwrap())
                && trips().max() == Some(trip + 10)
        );
        assert!(!arrivals.is_sorted_by_key(|&(number, _)| number));
    }
}

#[test]
fn losses_come_at_their_rate_and_in_their_bursts() {
    let mut conditions = Conditions::new(0.0, 0.0, 20.0);
    conditions.burst = 4;
    for arrivals in every_way(conditions) {
        assert!(arrivals.len().abs_diff(16_000) < 400, "{}", arrivals.len());
        assert!(arrivals.windows(2).all(|pair| (pair[1].0 - pair[0].0 - 1) % 4 == 0));
    }
}

#[test]
fn duplicates_and_damage_come_at_their_rates() {
    let mut conditions = Conditions::default();
    conditions.duplicate_percent = 10.0;
    conditions.corrupt_percent = 5.0;
    for arrivals in every_way(conditions) {
        let damaged = arrivals.iter().filter(|&&(_, trip)| trip != 0).count();
        assert!(arrivals.len().abs_diff(22_000) < 200 && damaged.abs_diff(1100) < 150);
    }
}

#[test]
fn a_link_with_no_fault_holds_nothing() {
    let network = SimulatedNetwork::new(1, Conditions::default());
    let (socket, mut sender) = (network.socket(), network.socket());
    for _ in 0..200 {
        sender.send(Duration::ZERO, socket.address(), &[0; MAX_DATAGRAM_BYTES]);
    }
    let mut conditioner = LinkConditioner::new(socket, 1, Conditions::default());
    let cost = allocation_counter::measure(|| {
        assert!(conditioner.receive(Duration::ZERO, &mut [0; MAX_DATAGRAM_BYTES]).is_some())
    });
    assert!(cost.bytes_total < MAX_DATAGRAM_BYTES as u64);
}
