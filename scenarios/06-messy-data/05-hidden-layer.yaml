# yaml-language-server: $schema=../../scenario.schema.json
title: Four people flip one coin
intro: |
  How a bent coin lands depends a little on who flips it, just as the success of a treatment
  depends a little on the hospital. Each person has a bias of their own, close to that of the coin
  but never observed. It is a hidden layer between what we want to know and what we can count.
  Each batch below is one person’s flips.
coins: {points: 11}
hidden_layer: {weight: 10}
batches:
  - {heads: 1, flips: 10}
  - {heads: 6, flips: 10}
  - {heads: 2, flips: 10}
  - {heads: 1, flips: 10}
questions: [most_likely, estimate, {predict: 10}]
show: [updates]
credit: The data are invented.
