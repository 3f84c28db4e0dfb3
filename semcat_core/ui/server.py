"""Starting the dashboard's server, and the token with which its owner finds their runs."""

import ipaddress
import logging
import secrets
import socket
import sys
import threading
from importlib import import_module

from streamlit import cli_util, config, net_util
from streamlit.web import bootstrap
from streamlit.web.cli import main as streamlit
from streamlit.web.server import server_util

from semcat_core.errors import InputError
from semcat_core.storage import DASHBOARD
from semcat_core.workspace import owner

QUOTA = 500
"""The megabytes that each visitor may keep on a server that others can reach, by default."""

_LOOPBACK = ("localhost", "127.0.0.1", "::1")

_log = logging.getLogger(__name__)
_quota: int | None = None
_tokens: dict[str, bool] = {}  # each valid token, and whether it serves once only


def serve(host: str, port: int | None, quota: int | None = None) -> None:
    """Run until stopped. The rest of the settings are in .streamlit/config.toml.

    ``quota`` is each visitor's, in megabytes.
    """
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    sys.setswitchinterval(0.001)  # A page waits this long behind each other thread, many times.
    global _quota
    _quota = quota
    options = [f"--server.address={host}"]
    if port is not None:
        options.append(f"--server.port={port}")
    if host not in _LOOPBACK:
        options.append("--server.allowedHosts=*")
    try:
        owner.note_earlier_visitors()
    except (InputError, OSError) as error:
        _log.warning("The folder of runs cannot be written: %s", error)
    _adapt_streamlit()
    streamlit(["run", str(DASHBOARD / "app.py"), *options])


def is_local() -> bool:
    """Whether only this computer can reach the server, so that its paths may be offered."""
    host = config.get_option("server.address")
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def disk_quota() -> int | None:
    """The bytes that a visitor may keep, or None if visitors have no quotas of any kind."""
    if _quota is not None:
        return _quota * 10**6
    return None if is_local() else QUOTA * 10**6


def accepts(token: str) -> bool:
    """Whether this server gave out a token, and it has not been used up."""
    for known, is_single_use in list(_tokens.items()):
        if secrets.compare_digest(known.encode(), token.encode()):
            return not is_single_use or _tokens.pop(known, False)
    return False


def _adapt_streamlit() -> None:
    """Streamlit has no settings for these."""
    # It would ask the network for this machine's addresses, to print them and to check origins.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    bootstrap._print_url = lambda is_running_hello: _on_listening()
    # Other accounts can read a browser's command line, so the token in it serves once.
    open_browser = cli_util.open_browser
    cli_util.open_browser = lambda url: open_browser(_with_token(url, is_single_use=True))


def _on_listening() -> None:
    _print_addresses()
    # Every page needs these libraries, which load while the browser fetches Streamlit's own.
    threading.Thread(target=import_module, args=["semcat_core.ui.shell"], daemon=True).start()


def _print_addresses() -> None:
    host = config.get_option("server.address")
    own = server_util.get_url(server_util.get_display_address(host))
    print(
        f"\n  Open SemCat with your own runs, and keep this link to yourself:\n  {_with_token(own)}"
    )
    if host not in _LOOPBACK:
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        print(f"\n  Others can use {server_util.get_url(name)}, and have runs of their own.")
    if quota := disk_quota():
        print(f"  Each visitor may keep {quota // 10**6:,} MB, and run one experiment at a time.")
    print(flush=True)


def _with_token(url: str, *, is_single_use: bool = False) -> str:
    token = secrets.token_hex(24)
    _tokens[token] = is_single_use
    return f"{url}/?token={token}"
