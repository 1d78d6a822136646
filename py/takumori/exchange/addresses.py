"""The one maker of addresses that leave the device."""


def shared_link(address: str, fragment: str = "") -> str:
    """Without the query, LINE opens a link in a browser of its own, whose storage is not the phone's."""
    return f"{address}?openExternalBrowser=1{fragment}"
