# yaml-language-server: $schema=../../scenario.schema.json
title: Cards that are not put back
intro: |
  Take [the High and Low decks](high-low-deck) again, but leave each card on the table once it is
  drawn. The draws are no longer independent, since each one changes what is left. The recipe
  does not mind: only the likelihood changes. And something new can happen, because a deck can
  run out of a card.
hypotheses:
  High: {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10}
  Low: {1: 10, 2: 9, 3: 8, 4: 7, 5: 6, 6: 5, 7: 4, 8: 3, 9: 2, 10: 1}
words: {hypothesis: deck, trial: draw}
replace: false
data: [9, 9, 9]
questions: [why, predict]
credit: The decks are from Brian Blais, *Statistical Inference for Everyone*.
