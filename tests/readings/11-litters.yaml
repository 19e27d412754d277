title: Four litters
coins: {from: 0.1, to: 0.9, step: 0.1}
outcomes: [survived, died]
words: {hypothesis: strain, trial: pup, parameter: survival rate}
hidden_layer: {weight: 4}
batches: [{survived: 9, died: 1}, {survived: 3, died: 7}, {survived: 8, died: 0}, {survived: 5, died: 4}]
questions: [estimate, {predict: 5}]
