"""Results in, a Plotly figure or a table out. Nothing here knows the web framework."""
