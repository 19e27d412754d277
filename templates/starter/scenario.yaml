# A title, the candidates and the data make a whole lesson. The rest is optional.
# Put single quotes round any text that has a colon, a # or a backslash.
title: 'TITLE'

# Markdown, with math between dollar signs.
intro: |
  We pick a coin whose bias $\theta$ we do not know, and flip it.

# The candidates: a grid, a list such as [0.2, 0.5], names such as {fair: 0.5, bent: 0.9},
# or continuous.
coins: {points: 11}

# uniform, triangular, a weight for each coin, or {beta: [2, 2]}.
prior: uniform

# Outcomes in order, counts such as {heads: 3, tails: 9}, or {file: flips.csv, column: result}.
data: HHTHHHTH

questions:
  - most_likely
  - why
  - probability: {above: 0.5}
    ask: Does the coin favour heads?
  # - estimate
  # - interval: 0.9
  # - predict: 10

# For something other than coins:
# outcomes: [survived, died]
# words: {hypothesis: treatment, trial: patient, parameter: survival rate}

# For counts, waiting times or measurements, put a model in place of coins, with numbers as data.
# bentcoin new NAME --like horse-kicks, air-conditioning or sleep gives one to start from.

# lesson: all is public. exercise: the site has no answers. draft: only the preview shows it.
# practice: a page that marks a student's answers, and offers other numbers.
publish: lesson
