# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: is it fair?'
intro: A coin is spun on its edge. Weigh the claim that it is fair, in both of the ways that you have seen.
coins: [0.3, 0.4, 0.5, 0.6, 0.7]
words: {trial: spin}
data: {heads: 14, spins: 20}
questions: [{test: 0.5}]
publish: practice
