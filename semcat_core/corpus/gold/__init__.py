"""Gold standards and human norms. Learners never import these."""
