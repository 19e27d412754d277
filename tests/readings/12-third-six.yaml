title: Waiting for the third hit
coins: continuous
outcomes: [hit, miss]
words: {trial: shot, parameter: accuracy}
data: {hit: 3, miss: 9, until: hit}
questions: [{test: 0.5}, {likelihood: 0.25}]
