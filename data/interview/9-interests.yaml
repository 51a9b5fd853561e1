id: interests
title: Interests and values
description: What lights you up, and what you stand for.
layer: facts
category: preference
questions:
  - id: hobbies
    text: What makes you lose track of time?
    memory: Enjoys {answer}
    label: Hobby
    lead: [i really enjoy, i enjoy, i love, i like]
    list: true
  - id: talk
    text: What could you talk about for an hour with no notes?
    memory: "Knows and loves the subject: {answer}"
    lead: [i could talk about, about]
    list: true
  - id: curiosity
    text: What have you been curious about lately?
    memory: Is curious about {answer}
    label: Curious about
    lead: [i've been curious about, i'm curious about, about]
    list: true
  - id: values
    text: What do you refuse to compromise on?
    memory: "Will not compromise on: {answer}"
    list: true
  - id: pride
    text: What are you quietly proud of?
    memory: "Proud of: {answer}"
    lead: [i'm proud of, i am proud of]
    category: fact
