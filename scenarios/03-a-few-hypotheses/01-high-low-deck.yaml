# yaml-language-server: $schema=../../scenario.schema.json
title: High deck or Low deck
intro: |
  Two decks each hold cards numbered 1 to 10. The High deck has one 1, two 2s, and so on up to ten
  10s; the Low deck is its mirror image. You are handed one of them. You draw a card, put it
  back, shuffle and draw again. Either deck could give any card, so nothing can be proved, and
  yet every card is evidence.
hypotheses:
  High: {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10}
  Low: {1: 10, 2: 9, 3: 8, 4: 7, 5: 6, 6: 5, 7: 4, 8: 3, 9: 2, 10: 1}
words: {hypothesis: deck, trial: draw}
data: [9, 7]
questions: [most_likely, why, predict]
credit: After Brian Blais, *Statistical Inference for Everyone*.
