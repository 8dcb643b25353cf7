//! What the relay adds to a packet's trip, and what a room costs, as matches are added to a server.
//!
//! `cargo bench --bench server [-- MATCHES…]`, on Linux with two cores or more.

#[cfg(target_os = "linux")]
mod load;
#[cfg(target_os = "linux")]
mod timed_socket;

#[cfg(target_os = "linux")]
fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "| matches | relayed/s | median | 99% | 99.9% | worst | lost | core | memory | traffic | rulings |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for &matches in if asked.is_empty() { &[20, 50, 100, 200] } else { &asked[..] } {
        println!("{}", load::run(matches));
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark reads Linux's packet timestamps, so it runs only there.");
}
