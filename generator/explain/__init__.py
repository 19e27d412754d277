"""Results in, a Lesson out: which story is true, the numbers as printed, what to draw."""
