# yaml-language-server: $schema=../scenario.schema.json
title: From points to distributions
intro: |
  Read *heads* as “ill” and *tails* as “healthy”, and a coin becomes a population: its bias is the
  prevalence of a disease, and each flip is one person examined. A study usually reports one
  number. Here we let that number grow.

  The arithmetic carries over for free, but the model does not. For a coin, physics tells us that
  one flip does not affect the next, and we can cheaply check that with thousands more. Patients
  differ in age and health, infect one another, and choose whether to come to the clinic. So in
  medicine the model has to be argued for. The best argument is a design that puts the chance in
  by hand. Draw the people by lot from the population, and they behave like flips however much
  they differ. Volunteers, or the members of one household, do not.

  We begin with a point: the probability of one count at one bias. Letting the count vary turns
  it into a prediction, letting the bias vary turns it into a likelihood, and letting both vary
  gives a surface. All of that is the *forward* model, $P(y \mid \theta)$, which runs from a
  cause to its data. The researcher needs the *backward* direction, $P(\theta \mid y)$, and the
  recipe below supplies it.
coins: {points: 40}
prior: {others: 0.5}
data: {heads: 10, flips: 40}
questions:
  - likelihood: 0.25
  - most_likely
  - estimate
show: [forward, surface, explorer]
outro: |
  Two choices were made here, and the data made neither. The forward model said that each
  person drawn is ill with the same probability, whatever the others are. The backward step said which
  prevalences were on offer and how much weight each had. A reader may question either one.

  Each can be made richer. The data may themselves be a distribution, as with
  [an uncertain count](uncertain-count) or [the bootstrap](bootstrap). Evidence may arrive
  [in layers](batches). The person flipping may be [a hidden layer](hidden-layer). And two such
  coins make [the two arms of a trial](two-arms).
credit: The data are invented.
