"""Latent Dirichlet allocation (Blei, Ng & Jordan 2003), the batch baseline."""
