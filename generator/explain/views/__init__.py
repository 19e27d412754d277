"""One module for each optional section, named as under `show`, with a function `explain`."""
