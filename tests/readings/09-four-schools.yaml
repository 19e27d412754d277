title: Four schools
coins: continuous
outcomes: [passed, failed]
words: {trial: pupil, parameter: pass rate}
groups:
  North: {passed: 41, total: 60}
  East: {passed: 4, total: 5}
  South: {passed: 70, total: 95}
  West: {passed: 22, total: 44}
questions: [estimate, best]
