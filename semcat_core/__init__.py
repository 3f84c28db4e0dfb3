"""SemCat: semantic categories learned from text, one document at a time.

The names in ``__all__`` are the public API. They are imported on first use, so that the command
and the home page start without the libraries that they do not need.
"""

from importlib import import_module
from typing import Any

from semcat_core.version import VERSION

_HOMES = {
    "DataSpec": "corpus.dataset",
    "InputError": "errors",
    "OnlineLearner": "learners.plugins.online",
    "register": "learners.plugins.registration",
    "check_learner": "learners.plugins.checking",
    "load_plugin": "learners.plugins.loading",
    "Run": "api.run",
    "RunSpec": "engine.spec",
}
__all__ = sorted(_HOMES)
__version__ = VERSION


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'semcat_core' has no attribute {name!r}")
    return getattr(import_module(f"semcat_core.{_HOMES[name]}"), name)
