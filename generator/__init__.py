"""Worked lessons in Bayesian inference from a few lines of YAML."""
