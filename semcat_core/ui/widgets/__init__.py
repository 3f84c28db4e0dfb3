"""The controls and elements that pages share."""
