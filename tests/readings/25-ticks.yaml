title: Ticks on sheep
model: poisson
words: {unit: ticks per sheep, trial: [sheep, sheep]}
prior: {gamma: {mean: 5, sd: 5}}
data: [0, 0, 1, 23, 0, 2, 17, 0, 1, 9]
questions: [estimate, {surprise: posterior}, {bootstrap: 500}]
