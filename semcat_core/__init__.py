"""SemCat: semantic categories learned from text, one document at a time."""
