"""Runs and experiments: settings, stepping, timelines and saved results."""
