title: Recall the batch?
coins: continuous
outcomes: [leaky, tight]
words: {trial: can, parameter: leak rate}
data: {leaky: 2, tight: 48}
questions:
  - decide: {loss: {recall: 400, ship: 10000 * theta}}
  - decide: {guess: {under: 4, over: 1}}
  - {interval: 0.9, about: theta / (1 - theta)}
