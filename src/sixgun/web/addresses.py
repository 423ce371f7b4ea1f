"""This computer's addresses on local networks, and the address that a proxy gives the server."""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr

from sixgun.core.errors import SixgunError
from sixgun.core.text import quoted

# The names that systems give to the adapters of virtual machines, containers and VPNs.
VIRTUAL = re.compile(
    r"(?i)^(br-|bridge|veth|virbr|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|virtual|vmnet|vmware|vbox|hyper-v|vpn|tunnel|wireguard|tailscale|zerotier"
)
WIRELESS = re.compile(r"(?i)^(wl|en0$)|wi-?fi|wireless")
OVERLAYS = IPv4Network("100.64.0.0/10")


def lan_addresses() -> list[str]:
    return likeliest_first(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """The private ones among adapters' addresses, by how likely a phone is to reach them."""
    ranked = sorted(
        (
            bool(VIRTUAL.search(adapter)) or ip in OVERLAYS,
            not WIRELESS.search(adapter),
            ip.packed[-1] == 1,  # a router's address, so this computer made that network itself
            ip.packed[0] != 192,
            ip,
        )
        for adapter, ip in ((adapter, IPv4Address(text)) for adapter, text in found)
        if not (ip.is_loopback or ip.is_link_local or ip.is_global or ip.is_unspecified)
    )
    return list(dict.fromkeys(str(rank[-1]) for rank in ranked))


def origin_of(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            usual = ":443" if parts.scheme == "https" else ":80"
            name, colon, port = parts.netloc.removesuffix(usual).partition(":")
            return f"{parts.scheme}://{name.encode('idna').decode()}{colon}{port}"  # as browsers do
    raise SixgunError(
        f"--public-url {quoted(url)}: give the address that players will open, with no path, "
        "such as https://table.example.org"
    )


def host_name(origin_or_host: str) -> str:
    """The name alone. A proxy may leave out or put in the scheme and the port."""
    return re.sub(r"^\w+://|:\d+$", "", origin_or_host.lower())
