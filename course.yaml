title: A first course in Bayesian inference
intro: |
  Every lesson here follows one recipe: say what you believed, ask how well each possibility
  predicts what you saw, multiply, and rescale. School algebra and a calculator are enough to
  check every line.

  Start with [the bent coins](scenarios/01-bent-coins.yaml), or, if you come from medical
  research, with [points and distributions](scenarios/02-points-to-distributions.yaml).
language: en
paper: a4
