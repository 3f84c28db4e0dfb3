"""BayesCat (Frermann & Lapata 2014) and the samplers that learn it."""
