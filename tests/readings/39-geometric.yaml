title: Attempts at a driving test
model: {formula: theta * (1 - theta)^(y - 1)}
values: {from: 0, to: 1}
words: {parameter: pass rate, trial: learner}
prior: {beta: [2, 2]}
data: [1, 3, 2, 1, 5, 1]
questions: [estimate, {probability: {above: 0.5}}]
