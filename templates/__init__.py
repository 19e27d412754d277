"""All wording and looks. A course replaces any of these files with one of the same name."""
