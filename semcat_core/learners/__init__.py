"""The models. They see documents and nothing else."""
