# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: tests that disagree'
vary:
  prevalence: [10%, 5%, 20%, 30%]
  caught: {from: 70%, to: 85%, step: 5%}
intro: |
  Among patients with these symptoms, {{prevalence}} have the infection. A swab is {{swab}} and a blood
  test is {{blood}}.
hypotheses: [infected, clear]
prior: [prevalence, 1 - prevalence]
tests:
  swab: {sensitivity: 90%, specificity: 96%}
  blood: {sensitivity: caught, specificity: 98%}
data: {swab: positive, blood: negative}
questions:
  - probability: {of: [infected]}
  - ask: What did you assume about the two tests?
    answer: That they err independently, once we know whether the patient is infected.
publish: practice
