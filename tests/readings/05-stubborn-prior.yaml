title: An optimistic supplier
detail: brief
coins: continuous
outcomes: [faulty, sound]
words: {trial: valve, parameter: fault rate}
prior: {beta: [2, 198]}
data: {faulty: 9, total: 40}
questions: [estimate, {surprise: prior}, {estimate: , after: 0}]
