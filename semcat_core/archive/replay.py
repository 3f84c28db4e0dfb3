"""The former home of ``engine.replay``."""

from semcat_core.engine.replay import NotReproduced

__all__ = ["NotReproduced"]
