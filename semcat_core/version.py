"""The release of SemCat."""

VERSION = "0.1.0"
