title: Three prisoners
intro: One of A, B and C is pardoned. A asks the warder to name one of the others who is not, and he names B.
hypotheses: [A, B, C]
words: {hypothesis: prisoner}
data: {likelihood: {A: 1/2, B: 0, C: 1}}
questions: [{probability: {of: [A]}}, {why: [A, C]}]
