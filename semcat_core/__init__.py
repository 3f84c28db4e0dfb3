"""SemCat: semantic categories learned from text, one document at a time.

The names in ``__all__`` are the public API. They are imported on first use, so that the command
and the home page start without the libraries that they do not need. ``__init__.pyi`` lists them,
for this and for type checkers.
"""

import lazy_loader

from semcat_core.version import VERSION

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = VERSION
