title: A first course in Bayesian inference
intro: |
  Every lesson here follows one recipe: say what you believed, ask how well each possibility
  predicts what you saw, multiply, and rescale. School algebra and a calculator are enough to
  check every line. Each form of the recipe is taught in full once. Later lessons fold the steps
  away, and every chapter ends with problems that check your answers.

  Start with [the bent coins](scenarios/01-bent-coins.yaml), or, if you come from medical
  research, with [points and distributions](scenarios/02-points-to-distributions.yaml).
detail: brief # but each kind of recipe is taught in full where it first appears
language: en
paper: a4
