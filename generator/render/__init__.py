"""A Lesson in, bytes out: figures, math, HTML and PDF."""
