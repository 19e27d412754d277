title: No side effects so far
coins: continuous
outcomes: [harmed, unharmed]
words: {trial: volunteer, parameter: risk}
data: {harmed: 0, unharmed: 45}
questions: [estimate, {quantile: 0.95}, {probability: {at_least: 1}, about: {next: 100}}]
