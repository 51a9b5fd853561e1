id: goals
title: Goals
description: Where you are heading, so that help can point the same way.
layer: goals
questions:
  - id: year
    text: What would you love to have done a year from now? Name as many things as you like.
    memory: "Goal: {answer}"
    lead: [my goals are to, my goals are, my goal is to, i want to, i'd like to, i would like to, i'd love to, i would love to, i hope to, i plan to, to]
    list: true
    quick: true
  - id: focus
    text: What deserves most of your attention at the moment?
    memory: "Main focus: {answer}"
    lead: [i'm focused on, i'm focusing on, my focus is]
  - id: learning
    text: If you could wake up good at something new, what would it be?
    memory: "Wants to get good at: {answer}"
    lead: [i want to learn, i'd like to learn, i'd love to learn, to learn]
    list: true
  - id: dream
    text: What is the big, distant dream, even if it sounds unlikely?
    memory: "Long-term dream: {answer}"
    lead: [my dream is to, my dream is, i want to, i'd love to, to]
  - id: obstacles
    text: What tends to get between you and your plans?
    memory: "Gets in the way of goals: {answer}"
    list: true
