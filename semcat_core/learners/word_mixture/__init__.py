"""The word mixture: a Bayesian learner that gives each word one category."""
