title: An exit poll
coins: continuous
outcomes: [for, against]
words: {trial: voter, parameter: share in favour}
prior: {beta: {mean: 0.5, sd: 0.08}}
data: {for: 531, against: 469}
questions: [{probability: {above: 0.5}}, {interval: 0.95}, {test: 0.5}]
