title: Many births, few candidates
coins: {points: 6}
outcomes: [boy, girl]
words: {hypothesis: population, trial: birth, parameter: proportion of boys}
data: {boy: 5130, girl: 4870}
questions: [most_likely, estimate, {interval: 0.9}]
