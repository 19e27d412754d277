# yaml-language-server: $schema=../../scenario.schema.json
title: A very small trial
intro: |
  With only a few patients in each arm, can a trial say anything at all? Treat each arm as a bent
  coin whose bias is the survival rate. Patients are not coins, and if doctors had chosen who got
  which treatment, the arms might differ before it began. Here they were assigned by lot, which
  is what lets us lay a difference at the treatment’s door. We use a coarse grid, so that every
  number can be checked.
coins: {from: 0.1, to: 0.9, step: 0.1}
outcomes: [survived, died]
words: {hypothesis: level, trial: patient, parameter: survival rate}
groups:
  treated: {survived: 9, total: 9}
  control: {survived: 6, total: 10}
questions:
  - difference: {above: 0}
    ask: How probable is it that treated patients have the higher survival rate?
  - difference: {at_least: 0.2}
    ask: How probable is a gain of at least 20 percentage points?
show: []
credit: The counts are those of the randomised phase of the trial of ECMO in newborns by O’Rourke and others (*Pediatrics*, 1989). The grid and the prior are ours.
