"""Copies of a plug-in's state. They stay in this process's memory, and never reach a file."""

import io
import pickle
from typing import Any

import cloudpickle

_CLASSES: dict[int, type] = {}


class _Pickler(cloudpickle.Pickler):
    """Copies lambdas with what they refer to, which ``deepcopy`` does not, but shares classes."""

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, type):
            _CLASSES[id(obj)] = obj
            return _class_of, (id(obj),)
        return super().reducer_override(obj)


def _class_of(key: int) -> type:
    return _CLASSES[key]


def frozen(value: Any) -> bytes:
    """A value as bytes. It raises an error for what cannot be copied, such as an open file."""
    content = io.BytesIO()
    _Pickler(content).dump(value)
    return content.getvalue()


def thawed(content: bytes) -> Any:
    """A new copy of what ``frozen`` was given."""
    return pickle.loads(content)
