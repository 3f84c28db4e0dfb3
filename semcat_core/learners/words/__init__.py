"""What the learners share that give each word one category."""
