"""Starting the dashboard's server."""

from streamlit.web.cli import main as streamlit

from semcat_core.storage import DASHBOARD


def serve(host: str, port: int | None) -> None:
    """Run until stopped. The rest of the settings are in .streamlit/config.toml."""
    options = [f"--server.address={host}"] + [f"--server.port={port}"] * (port is not None)
    if host not in ("localhost", "127.0.0.1", "::1"):
        options.append("--server.allowedHosts=*")
    streamlit(["run", str(DASHBOARD / "app.py"), *options])
