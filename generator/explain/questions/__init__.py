"""One module for each kind of question, named as in a scenario, with a function `explain`."""
