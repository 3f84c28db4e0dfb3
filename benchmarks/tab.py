"""A browser tab as the server sees it. Thirty real browsers would leave the server no core."""

import json
import uuid
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from semcat_core.stage import packet
from semcat_core.ui.visitors import COOKIE

_PATIENCE = 600  # seconds
_ENDS = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


class Tab:
    """One page of the dashboard, over Streamlit's websocket. Each call waits until it is drawn."""

    def __init__(self, server: str, page: str, visitor: str = "", **parameters: object) -> None:
        self.visitor = visitor or uuid.uuid4().hex
        self.texts: set[str] = set()  # all the markup and typed text that it has been sent
        self._socket = connect(
            f"{server.replace('http', 'ws')}/_stcore/stream",
            additional_headers={"Cookie": f"{COOKIE}={self.visitor}"},
            proxy=None,
            max_size=None,
            ping_interval=None,
            compression=None,
            open_timeout=_PATIENCE,
        )
        self._page, self._query = page, urlencode(parameters)
        self._states: dict[str, WidgetState] = {}
        self._widgets: dict[str, tuple[Any, str]] = {}  # by name: the element, and its fragment
        self._cached: dict[str, ForwardMsg] = {}

    def close(self) -> None:
        """Leave, which stops whatever the server was doing for this tab."""
        self._socket.close()

    def data(self, component: str) -> Any:
        """What the server last gave one of the stage's components."""
        element = self._widgets[f"semcat_{component}"][0]
        return packet.decode(element.bytes) if element.bytes else json.loads(element.json)

    def tell(self, component: str, **state: object) -> None:
        """Set a component's state, as its JavaScript does."""
        self._change(f"semcat_{component}", json_value=json.dumps(state))

    def type(self, label: str, text: str) -> None:
        """Fill in a text box."""
        self._change(label, string_value=text)

    def draw(self, fragment: str = "") -> None:
        """Have the page, or one fragment of it, drawn."""
        request = BackMsg()
        client = request.rerun_script
        client.page_name, client.query_string = self._page, self._query
        client.fragment_id = fragment
        client.widget_states.widgets.extend(self._states.values())
        client.cached_message_hashes.extend(self._cached)
        self._socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self._socket.recv(_PATIENCE, decode=False))
            if message.metadata.cacheable:
                self._cached[message.hash] = message
            message = self._cached.get(message.ref_hash, message)
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            elif message.HasField("delta"):
                self._note(message.delta.new_element, message.delta.fragment_id)
            elif message.HasField("script_finished") and message.script_finished in _ENDS:
                return

    def _change(self, name: str, **value: Any) -> None:
        element, fragment = self._widgets[name]
        self._states[element.id] = WidgetState(id=element.id, **value)
        self.draw(fragment)

    def _note(self, element: Any, fragment: str) -> None:
        match element.WhichOneof("type"):
            case "bidi_component":
                component = element.bidi_component
                self._widgets[component.component_name] = component, fragment
            case "text_input":
                self._widgets[element.text_input.label] = element.text_input, fragment
                self.texts.add(element.text_input.value)
            case "html" if 'role="alert"' not in element.html.body:
                self.texts.add(element.html.body)
            case "html" | "exception":
                raise RuntimeError(f"The page shows an error: {element}")
