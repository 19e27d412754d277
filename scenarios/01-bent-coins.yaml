# yaml-language-server: $schema=../scenario.schema.json
title: Bent coins
intro: |
  Someone has taken pliers to a set of coins, so that each falls heads with a different
  probability. You pick one without looking, and flip it. What do the flips tell you about the
  coin in your hand? (For the same recipe with only two candidates, see
  [the High and Low decks](high-low-deck).)
coins: {points: 11}
data: TTTHTHTTTTTH
questions:
  - most_likely
  - why: [2, 3]
  - probability: {below: 0.5}
    ask: Will this coin show more tails than heads in the long run?
outro: |
  Picking out the very coin is one question, and saying which way it leans is another. The same
  flips can leave the first wide open and nearly settle the second, because the second adds up
  the probability of many coins.
credit: |
  After Brian Blais, *Statistical Inference for Everyone*, section 6.2. The book cuts digits off
  where we round, so a last digit in its table may be one lower than ours.
