"""The same few functions for each Python tool, for probe.py to call."""
