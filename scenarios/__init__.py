"""The example course."""
