"""The release of SemCat."""

VERSION = "0.2.0"
