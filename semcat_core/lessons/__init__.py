"""Six short lessons. The real learners compute their numbers, and js/ draws them."""
