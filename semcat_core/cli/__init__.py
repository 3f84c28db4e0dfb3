"""The `semcat` command."""
