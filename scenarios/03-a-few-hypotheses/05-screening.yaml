# yaml-language-server: $schema=../../scenario.schema.json
title: A screening test
vary:
  prevalence: [1%, 0.5%, 1.5%, 2%, 3%, 4%]
  caught: {from: 80%, to: 95%, step: 1%}
intro: |
  A screening test finds {{caught}} of the cases of a disease, and raises a false alarm in only 7 of
  every 99 healthy people. The disease is rare: {{prevalence}} of people have it. Someone with no
  symptoms is screened, and the result is {{data}}.
  Before you read on, guess how probable it is that this person is ill.
hypotheses:
  ill: {positive: caught, negative: 1 - caught}
  healthy: {positive: 7/99, negative: 92/99}
words: {hypothesis: condition, trial: test}
prior: {ill: prevalence, healthy: 1 - prevalence}
data: [positive]
questions:
  - probability: {of: [ill]}
    ask: How probable is it that this person is ill?
  - why
outro: |
  The probability of a positive result given illness belongs to the test. The probability of
  illness given a positive result also depends on who is being tested. The same result means much
  more in a patient with symptoms, whose prior is higher.
credit: The figures are a teaching example from Brian Blais, *Statistical Inference for Everyone*, not those of a real test.
