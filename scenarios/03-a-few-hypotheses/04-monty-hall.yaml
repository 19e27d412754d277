# yaml-language-server: $schema=../../scenario.schema.json
title: Monty Hall
intro: |
  A prize is behind one of three doors, and you point at door 1. The host knows where the prize
  is. He always opens a door that you did not pick and that has no prize, choosing at random if
  there are two. He opens door 3, and offers you the chance to switch.

  The evidence is not just that door 3 is empty, but that he *chose* it. If the prize is behind
  door 1, he does so half the time. If it is behind door 2, he has no other choice. If it is
  behind door 3, he never does.
hypotheses: [door 1, door 2, door 3]
words: {hypothesis: door}
data: {likelihood: {door 1: 1/2, door 2: 1, door 3: 0}}
questions:
  - most_likely:
    ask: Which door most likely hides the prize?
  - why: [door 1, door 2]
    ask: Two doors are left. Why are they not equally likely?
    note: A host who opened a door blindly, and merely happened to miss the prize, would give both doors the same likelihood. The forward model matters.
credit: The puzzle was posed by Steve Selvin in 1975. The table form follows Allen Downey, *Think Bayes*.
