# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: penalties'
intro: A footballer takes {{total}} penalties in training. What is her rate in the long run?
coins: continuous
outcomes: [scored, missed]
words: {trial: [penalty, penalties], parameter: scoring rate}
prior: {beta: [6, 3]}
data: {scored: 19, total: 24}
questions: [estimate, {probability: {above: 0.7}}]
publish: practice
