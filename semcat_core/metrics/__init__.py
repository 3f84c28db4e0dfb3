"""Pure scores: arrays in, numbers out."""
