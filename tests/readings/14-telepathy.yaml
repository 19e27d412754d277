title: Telepathy
coins: continuous
outcomes: [right, wrong]
words: {trial: guess, parameter: hit rate}
priors: {gifted: {between: [0.25, 1]}, guessing: {at: 0.25}}
data: {right: 33, total: 100}
questions: [compare, {compare: {gifted: 1, guessing: 1000}}]
