title: An antibody survey
coins: {from: 0, to: 0.1, step: 0.002}
outcomes: [positive, negative]
words: {hypothesis: population, trial: [person, people], parameter: prevalence}
misread: {positive: 0.15, negative: 0.012}
data: {positive: 22, total: 1400}
questions: [most_likely, estimate, {probability: {below: 0.01}}]
