# yaml-language-server: $schema=../scenario.schema.json
title: Bent coins
detail: full
intro: |
  Someone has taken pliers to a set of coins, so that each falls heads with a different
  probability. You pick one without looking, and flip it onto the table. What do the flips tell
  you about the coin that you picked?

  First, why call a flip random at all? The coin obeys Newton’s laws, and a machine that launches
  it the same way each time gets the same side each time. But a thumb is no machine. A change in
  speed or spin too small to feel turns heads into tails, so nobody can foresee or steer the
  result. The probability describes that ignorance. The next flip has a fresh launch and the same
  piece of metal, which is why we may treat flips as independent, with one probability for all.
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
