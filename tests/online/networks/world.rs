//! A small internet of network namespaces, with no way out to the real one.
//!
//! A namespace has no name, and lasts as long as a process that waits on the test's pipe. So nothing
//! is left behind, however a test ends, and the machine's own network is never touched.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::game::{Game, HINDSIGHT, wait_for};

/// The first three numbers of every address on this internet. miniupnpd will not open a port on any
/// of the ranges that are kept for tests and documentation.
pub(super) const INTERNET: &str = "11.0.0";

pub(super) struct Machine(Child);

impl Machine {
    fn new() -> Self {
        let mut holder = Command::new("unshare");
        holder.args(["--net", "sh", "-c", "ip link set lo up && echo made && exec cat"]);
        let mut holder = holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(holder.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, "made\n", "no network namespace could be made");
        Self(holder)
    }

    /// What `ip` and `nsenter` know this machine by.
    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.id().to_string(), program]);
        command
    }

    /// Runs a script, and gives what it printed.
    #[track_caller]
    pub(super) fn shell(&self, script: &str) -> String {
        let output = self.command("sh").args(["-ec", script]).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub(super) fn play(&self, arguments: &str) -> Game {
        Game::headless(self.command(HINDSIGHT), arguments)
    }

    /// The kernel may take a second to notice that a cable is in or out.
    pub(super) fn wait_for_link(&self, name: &str, state: &str) {
        wait_for(|| {
            let link = self.shell(&format!("ip link show {name}"));
            if link.contains(&format!("state {state}")) { Ok(()) } else { Err(link) }
        });
    }

    /// Gives this machine a switch called `switch`, at `address`.
    fn with_switch(self, address: &str) -> Self {
        self.shell(&format!(
            "ip link add switch type bridge mcast_snooping 0; ip address add {address}/24 dev switch; ip link set switch up"
        ));
        self
    }

    /// A new machine at `address`, with a cable called `uplink` to this one's switch.
    pub(super) fn plug_in(&self, address: &str) -> Self {
        let new = Self::new();
        let id = new.id();
        self.shell(&format!("ip link add to{id} type veth peer name uplink netns {id}; ip link set to{id} master switch up"));
        new.shell(&format!("ip address add {address}/24 dev uplink; ip link set uplink up"));
        new.wait_for_link("uplink", "UP");
        new
    }

    /// The internet's switch. It is also where servers run, at the addresses that end in 1 and 2.
    pub(super) fn internet() -> Self {
        let internet = Self::new().with_switch(&format!("{INTERNET}.1"));
        internet.shell(&format!("ip address add {INTERNET}.2/24 dev switch"));
        internet
    }

    /// A home router at the internet address that ends in `number`. Like a real one, it drops what
    /// nobody inside asked for. `translation` is its nftables statement.
    pub(super) fn router(&self, number: u8, translation: &str) -> Self {
        let router = self.plug_in(&format!("{INTERNET}.{number}")).with_switch("192.168.1.1");
        router.shell(&format!(
            "echo 1 > /proc/sys/net/ipv4/ip_forward
            nft -f - <<RULES
            table inet filter {{
                chain miniupnpd {{ }}
                chain prerouting_miniupnpd {{ }}
                chain postrouting_miniupnpd {{ }}
                chain input {{ type filter hook input priority 0; iifname uplink drop; }}
                chain forward {{
                    type filter hook forward priority 0; policy drop;
                    iifname switch accept; ct state established accept; jump miniupnpd;
                }}
                chain prerouting {{ type nat hook prerouting priority -100; jump prerouting_miniupnpd; }}
                chain postrouting {{ type nat hook postrouting priority 100; oifname uplink {translation}; }}
            }}\nRULES"
        ));
        router
    }

    /// A computer behind this router.
    pub(super) fn computer(&self, number: u8) -> Self {
        let computer = self.plug_in(&format!("192.168.1.{number}"));
        computer.shell("ip route add default via 192.168.1.1");
        computer
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
