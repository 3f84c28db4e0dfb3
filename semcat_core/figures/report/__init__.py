"""What a report says below its stage. stage/report.py makes the file."""
