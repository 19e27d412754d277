title: Socks in a drawer
hypotheses:
  top: {black: 2, white: 4}
  bottom: {black: 5, white: 1}
replace: false
words: {hypothesis: drawer, trial: sock}
data: [black, black, black]
questions: [most_likely, why, predict]
