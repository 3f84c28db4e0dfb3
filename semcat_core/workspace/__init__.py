"""A visitor's things: uploads, runs, names and drafts."""
