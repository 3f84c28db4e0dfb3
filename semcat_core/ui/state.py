"""Typed values that last as long as a browser tab."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    """One value of the session. Declare it beside its use: ``SPEED = Slot("speed", 100)``.

    The default is shared by all tabs, so it must be immutable.
    """

    name: str
    default: T

    def get(self) -> T:
        """The value that was last set in this tab, or else the default."""
        return st.session_state.get(self.name, self.default)

    def set(self, value: T) -> None:
        """Keep a value."""
        st.session_state[self.name] = value

    def pop(self) -> T:
        """The value, which then goes back to the default."""
        return st.session_state.pop(self.name, self.default)

    def clear(self) -> None:
        """Go back to the default."""
        self.pop()
