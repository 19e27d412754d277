title: A carrier or not?
detail: brief
hypotheses:
  AA: {brown: 1}
  Aa: {brown: 1, white: 1}
prior: [1, 2]
words: {hypothesis: genotype, trial: pup}
data: {brown: 5}
questions: [{probability: {of: [Aa]}}, {probability: {of: [white]}, about: next}]
