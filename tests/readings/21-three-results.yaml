title: Tests that disagree
hypotheses: [cancer, no cancer]
prior: [0.4%, 99.6%]
tests:
  scan: {sensitivity: 88%, specificity: 90%}
  biopsy: {sensitivity: 95%, specificity: 99.5%}
data: [{scan: positive}, {scan: positive}, {biopsy: negative}]
questions:
  - probability: {of: [cancer]}
  - decide: {loss: {operate: {cancer: 10, no cancer: 20}, watch: {cancer: 500, no cancer: 0}}}
