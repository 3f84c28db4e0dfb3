"""Incremental Chinese Whispers (Fountain & Lapata 2011; Biemann 2006)."""
