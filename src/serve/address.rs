//! Where the server listens, and the links and codes by which a device finds it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::str::FromStr;

use axum::http::Uri;
use qrcode::{Color, EcLevel, QrCode};
use serde::{Deserialize, Serialize};

const USUAL_PORT: u16 = 4000;

/// Who can reach the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reach {
    pub(crate) interface: IpAddr,
    /// None is the game's last, or the usual one, or any. 0 is its last, or any.
    pub(crate) port: Option<u16>,
    /// The machine's address to put in links, if it has several.
    pub(crate) shown: Option<IpAddr>,
    pub(crate) public_url: Option<PublicUrl>,
}

impl Reach {
    pub(crate) fn new(is_lan: bool) -> Self {
        let interface = if is_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }.into();
        Self { interface, port: None, shown: None, public_url: None }
    }

    pub(crate) fn is_lan(&self) -> bool {
        !self.interface.is_loopback()
    }

    pub(super) fn bind(&self, last_port: Option<u16>) -> Result<(TcpListener, Address), String> {
        let ports = match self.port {
            None => vec![last_port, Some(USUAL_PORT), Some(0)],
            Some(0) => vec![last_port, Some(0)],
            exact => vec![exact],
        };
        let places = Vec::from_iter(
            ports.into_iter().flatten().map(|it| SocketAddr::new(self.interface, it)),
        );
        let failure = |error| format!("cannot listen on {}: {error}", places[places.len() - 1]);
        let listener = TcpListener::bind(&places[..]).map_err(failure)?;
        let listening = listener.local_addr().map_err(failure)?;
        let own = if self.interface.is_unspecified() {
            network_addresses()
        } else {
            vec![self.interface]
        };
        Ok((listener, Address { reach: self.clone(), listening, own }))
    }
}

/// The address of someone's own proxy or tunnel. It ends in a slash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_web = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        if text.trim().parse().is_ok_and(is_web) && !text.contains(['?', '#']) {
            return Ok(Self(format!("{}/", text.trim().trim_end_matches('/'))));
        }
        Err(format!("\"{text}\" is not an address such as https://example.org/game/"))
    }
}

impl PublicUrl {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Such as `/game`, or nothing.
    pub(super) fn prefix(&self) -> String {
        self.0.parse::<Uri>().map(|uri| uri.path().trim_end_matches('/').into()).unwrap_or_default()
    }
}

pub(crate) struct Address {
    pub(crate) reach: Reach,
    pub(crate) listening: SocketAddr,
    /// The addresses by which it can be reached, the likeliest first. None if there is no network.
    pub(crate) own: Vec<IpAddr>,
}

impl Address {
    pub(crate) fn port(&self) -> u16 {
        self.listening.port()
    }

    pub(crate) fn shown(&self) -> IpAddr {
        let chosen = self.reach.shown.filter(|it| self.own.contains(it));
        chosen.or(self.own.first().copied()).unwrap_or(Ipv4Addr::LOCALHOST.into())
    }

    /// The key is in the fragment, which a browser sends to no server and no proxy.
    pub(super) fn link(&self, key: &str) -> String {
        match &self.reach.public_url {
            Some(PublicUrl(url)) => format!("{url}#{key}"),
            None => format!("http://{}/#{key}", SocketAddr::new(self.shown(), self.port())),
        }
    }
}

/// A home network comes before the bridges of containers, virtual machines and VPNs.
fn network_addresses() -> Vec<IpAddr> {
    const VIRTUAL: [&str; 9] =
        ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale"];
    let mut found = if_addrs::get_if_addrs().unwrap_or_default();
    found.retain(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    found.sort_by_key(|it| {
        let is_virtual = VIRTUAL.iter().any(|start| it.name.to_lowercase().starts_with(start));
        let is_home = matches!(it.ip(), IpAddr::V4(ip) if ip.octets()[..2] == [192, 168]);
        (is_virtual, !it.is_oper_up(), !is_home)
    });
    found.iter().map(if_addrs::Interface::ip).collect()
}

/// The rows of a link's QR code with its blank margin, true where it is dark.
pub(crate) fn qr_code(link: &str) -> Vec<Vec<bool>> {
    const MARGIN: usize = 3;
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else { return Vec::new() };
    let inside = |at: usize| at.checked_sub(MARGIN).filter(|at| *at < code.width());
    let is_dark = |x, y| inside(x).zip(inside(y)).is_some_and(|at| code[at] == Color::Dark);
    let side = 0..code.width() + 2 * MARGIN;
    side.clone().map(|y| side.clone().map(|x| is_dark(x, y)).collect()).collect()
}
