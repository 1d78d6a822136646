"""Which of this computer's addresses the players' phones can reach. Nothing is sent to find that out."""

import re
import socket
import subprocess
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil

_TUNNEL = re.compile(r"u?tun|tap|wg|ppp|ipsec|zt|.*(vpn|wireguard|tailscale|zerotier)", re.IGNORECASE)
_VIRTUAL = re.compile(r"docker|podman|br-|bridge|veth|virbr|lx[cd]br|vboxnet|virtualbox|vm", re.IGNORECASE)

_DEFAULT_ROUTES = (
    r"(?P<way>\S+)\t0{8}\t(\w+\t){4}(?P<metric>\d+)\t0{8}\t",  # Linux
    r"default +\S+ +\S+ +(\d+ +)*(?P<way>\S+)(?P<metric>)",  # macOS, which lists the preferred one first
    r" *0\.0\.0\.0 +0\.0\.0\.0 .* (?P<way>\d+(\.\d+){3}) +(?P<metric>\d+)\s*$",  # Windows
)


def routing_table() -> str:
    with suppress(OSError):
        return Path("/proc/net/route").read_text("utf-8")
    with suppress(OSError, subprocess.TimeoutExpired):
        return subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5).stdout.decode("latin-1")
    return ""


def _default_routes() -> list[str]:
    """The interface of each, by name or by address, with the preferred one first."""
    lines = routing_table().splitlines()
    routes = [found for line in lines for form in _DEFAULT_ROUTES if (found := re.match(form, line))]
    return [route["way"] for route in sorted(routes, key=lambda route: int(route["metric"] or 0))]


def lan_addresses() -> list[str]:
    """Of the interfaces that are up, the likeliest first. A hotspot may give any subnet, and no default route."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    routes = _default_routes()

    def doubts(name: str, address: str) -> tuple[int, ...]:
        route = next((n for n, way in enumerate(routes) if way in (name, address)), len(routes))
        # A computer is the first host of the networks that it makes up for its virtual machines.
        return bool(_TUNNEL.match(name)), route, bool(_VIRTUAL.match(name)), address.endswith(".1")

    found = [
        (doubts(name, each.address), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    return [at for _, at in sorted(found) if not (ip_address(at).is_loopback or ip_address(at).is_link_local)]
