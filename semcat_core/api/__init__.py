"""The classes and functions for scripts and notebooks. ``semcat_core`` exports them."""
