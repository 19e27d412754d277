"""A Scenario in, Results out. Numbers only: no files, no words, no drawing."""
