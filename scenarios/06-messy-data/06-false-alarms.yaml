# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: false alarms'
intro: A scanner checks parcels for damage, and sometimes errs. How common is real damage?
coins: {low: 0.05, middling: 0.15, high: 0.3}
outcomes: [damaged, sound]
words: {hypothesis: level, trial: parcel, parameter: damage rate}
misread: {damaged: 0.2, sound: 0.1}
data: {damaged: 7, total: 30}
questions: [most_likely, estimate]
publish: practice
