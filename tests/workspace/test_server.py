"""The server's start and its owner. Streamlit's own start is a stand-in, so nothing listens."""

import re
import socket
import uuid

import pytest
from streamlit import cli_util, config, net_util
from streamlit.web import bootstrap
from streamlit.web.server import server_util

from semcat_core.ui import server
from semcat_core.workspace import owner
from semcat_core.workspace.folder import visitors_folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))


def visitor_with_a_run():
    runs = visitors_folder() / uuid.uuid4().hex / "runs"
    runs.mkdir(parents=True)
    (runs / "0123456789ab.json").write_text("{}")
    return runs.parent.name


def test_a_server_for_others_looks_up_no_address_and_gives_out_tokens(monkeypatch, capsys):
    def start(arguments):
        assert "--server.address=0.0.0.0" in arguments
        bootstrap._print_url(False)
        assert not server_util.is_url_from_allowed_origins("http://elsewhere.invalid")
        cli_util.open_browser("http://localhost:8501")

    looked_up, opened = [], []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: looked_up.append(name))
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: looked_up.append(address))
    monkeypatch.setattr(cli_util, "open_browser", opened.append)
    monkeypatch.setattr(bootstrap, "_print_url", bootstrap._print_url)  # to be put back
    monkeypatch.setattr(server, "streamlit", start)
    settings, get = {"server.address": "0.0.0.0", "server.headless": True}, config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: settings.get(name, get(name)))
    server.serve("0.0.0.0", None)
    assert not looked_up
    (printed,) = re.findall(r"localhost:\d+/\?token=(\w+)", capsys.readouterr().out)
    launched = opened[0].partition("token=")[2]
    tokens = printed, printed, launched, launched, "é"
    assert list(map(server.accepts, tokens)) == [True, True, True, False, False]


def test_the_owner_gets_the_runs_from_before_tokens_but_never_a_later_visitors():
    mine = visitor_with_a_run()
    owner.note_earlier_visitors()
    visitor_with_a_run()
    owner.note_earlier_visitors()
    assert owner.claim(uuid.uuid4().hex) == mine
    assert not owner.read_owner().others


def test_of_several_earlier_visitors_none_is_guessed():
    earlier = {visitor_with_a_run(), visitor_with_a_run()}
    owner.note_earlier_visitors()
    first = owner.claim("")
    assert first not in earlier and owner.read_owner().others == earlier
    owner.switch(visitor_with_a_run())
    assert owner.claim("") == first
    owner.switch(min(earlier))
    assert owner.claim("") == min(earlier)


def test_the_browser_that_first_brings_the_token_keeps_its_runs():
    mine, other = visitor_with_a_run(), visitor_with_a_run()
    owner.note_earlier_visitors()
    assert owner.claim(mine) == owner.claim(other) == mine
    assert owner.read_owner().others == {other}
