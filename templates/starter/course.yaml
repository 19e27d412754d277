title: My course
# author: Your name
intro: |
  Worked lessons in Bayesian inference.
language: en
paper: a4  # or letter
# url: https://NAME.github.io/my-course/
