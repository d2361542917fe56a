//! IP addresses and CIDR ranges.

use core::net::{IpAddr, Ipv4Addr};

use ipnet::IpNet;

use super::function;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::library::signature::{TEXT_TEST, TEXT_TO_INT, TEXT_TO_TEXT, TEXTS_TEST};
use crate::engine::expr::library::{Arguments, LibraryFunction, Outcome};

#[rustfmt::skip]
pub const FUNCTIONS: &[LibraryFunction] = &[
    function("isIP", &["text"], TEXT_TEST, |args| Ok(parse_ip(args.text(0)?).is_some().into())),
    function("ip", &["textOrCidr"], TEXT_TO_TEXT, ip),
    function("ip.isCanonical", &["text"], TEXT_TEST, is_canonical),
    function("family", &["ip"], TEXT_TO_INT, family),
    function("isUnspecified", &["ip"], TEXT_TEST, |args| test(args, IpAddr::is_unspecified)),
    function("isLoopback", &["ip"], TEXT_TEST, |args| test(args, IpAddr::is_loopback)),
    function("isLinkLocalMulticast", &["ip"], TEXT_TEST, |args| test(args, is_link_multicast)),
    function("isLinkLocalUnicast", &["ip"], TEXT_TEST, |args| test(args, is_link_unicast)),
    function("isGlobalUnicast", &["ip"], TEXT_TEST, |args| test(args, is_global_unicast)),
    function("isCIDR", &["text"], TEXT_TEST, |args| Ok(parse_cidr(args.text(0)?).is_some().into())),
    function("cidr", &["text"], TEXT_TO_TEXT, |args| Ok(range(args, 0)?.to_string().into())),
    function("masked", &["cidr"], TEXT_TO_TEXT, masked),
    function("prefixLength", &["cidr"], TEXT_TO_INT, prefix_length),
    function("containsIP", &["cidr", "ip"], TEXTS_TEST, contains_ip),
    function("containsCIDR", &["cidr", "other"], TEXTS_TEST, contains_cidr),
];

/// Kubernetes refuses an IPv4 address that is mapped into IPv6, since programs disagree on it.
fn parse_ip(text: &str) -> Option<IpAddr> {
    let address: IpAddr = text.parse().ok()?;
    (address.to_canonical() == address).then_some(address)
}

/// The ipnet crate's own parser lets leading zeros through, and Kubernetes does not.
fn parse_cidr(text: &str) -> Option<IpNet> {
    let (address, digits) = text.split_once('/')?;
    let length: u8 = digits.parse().ok()?;
    if length.to_string() != digits {
        return None;
    }
    IpNet::new(parse_ip(address)?, length).ok()
}

fn address(args: &Arguments<'_>, position: usize) -> Result<IpAddr, EvalError> {
    parse_ip(args.text(position)?).ok_or_else(|| args.wrong(position, "an IP address"))
}

fn range(args: &Arguments<'_>, position: usize) -> Result<IpNet, EvalError> {
    parse_cidr(args.text(position)?)
        .ok_or_else(|| args.wrong(position, "a CIDR range such as 192.0.2.0/24"))
}

fn ip(args: &Arguments<'_>) -> Outcome {
    let address = match parse_cidr(args.text(0)?) {
        Some(range) => range.addr(),
        None => address(args, 0)?,
    };
    Ok(address.to_string().into())
}

fn is_canonical(args: &Arguments<'_>) -> Outcome {
    Ok((address(args, 0)?.to_string() == args.text(0)?).into())
}

fn family(args: &Arguments<'_>) -> Outcome {
    Ok(Value::Int(if address(args, 0)?.is_ipv4() { 4 } else { 6 }))
}

fn test(args: &Arguments<'_>, passes: fn(&IpAddr) -> bool) -> Outcome {
    Ok(passes(&address(args, 0)?).into())
}

fn is_link_multicast(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => matches!(v4.octets(), [224, 0, 0, _]),
        IpAddr::V6(v6) => v6.segments()[0] & 0xff0f == 0xff02,
    }
}

fn is_link_unicast(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_unicast_link_local(),
    }
}

/// As in Go, a private address counts too.
fn is_global_unicast(address: &IpAddr) -> bool {
    !(address.is_unspecified()
        || address.is_loopback()
        || address.is_multicast()
        || is_link_unicast(address)
        || *address == Ipv4Addr::BROADCAST)
}

fn masked(args: &Arguments<'_>) -> Outcome {
    Ok(range(args, 0)?.trunc().to_string().into())
}

fn prefix_length(args: &Arguments<'_>) -> Outcome {
    Ok(Value::Int(range(args, 0)?.prefix_len().into()))
}

fn contains_ip(args: &Arguments<'_>) -> Outcome {
    Ok(range(args, 0)?.contains(&address(args, 1)?).into())
}

fn contains_cidr(args: &Arguments<'_>) -> Outcome {
    Ok(range(args, 0)?.contains(&range(args, 1)?).into())
}
