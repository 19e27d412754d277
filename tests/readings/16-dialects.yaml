title: Who wrote it?
hypotheses:
  Hamilton: {upon: 0.6, whilst: 0.05, while: 0.35}
  Madison: {upon: 0.1, whilst: 0.7, while: 0.2}
  Jay: {upon: 0.2, whilst: 0.1, while: 0.7}
words: {hypothesis: author, trial: word}
prior: [45%, 45%, 10%]
data: [whilst, upon, whilst, while]
