title: A smudged tally
coins: [0.1, 0.3, 0.5, 0.7]
data: {heads: {6: 1, 8: 1}, flips: 20}
questions: [most_likely, {probability: {below: 0.4}}]
