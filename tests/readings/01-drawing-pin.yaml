title: A drawing pin
coins: {points: 11}
outcomes: [point up, on its side]
words: {hypothesis: pin, trial: toss}
data: {point up: 13, on its side: 7}
