title: Two filling machines
model: {normal: {sd: 2}}
words: {parameter: mean fill, unit: ml, trial: bottle}
groups:
  old: {n: 12, mean: 498.1}
  new: {n: 4, mean: 500.3}
questions: [{difference: {above: -1, below: 1}}, {best: lowest}]
