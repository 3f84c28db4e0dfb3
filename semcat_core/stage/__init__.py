"""The stage: Python records a run's frames, and the modules in js/ play them in a browser."""
