"""Categories made elsewhere, which stand in a comparison as if a learner had found them."""
