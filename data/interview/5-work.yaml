id: work
title: Work context
description: Where you work, and what with.
layer: facts
questions:
  - id: employer
    text: Where do you work?
    memory: Works at {answer}
    label: Workplace
    lead: [i work at, i work for, i'm at, at]
    layer: identity
    entity: org
  - id: duties
    text: What do people at work count on you for?
    memory: "Responsible at work for: {answer}"
    lead: [i'm responsible for, they count on me for, they count on me to, for]
    list: true
  - id: tools
    text: Which tools, apps or programming languages do you reach for every day?
    memory: Uses {answer}
    label: Daily tool
    lead: [i mostly use, i use, we use]
    list: true
  - id: expertise
    text: What do you know so well that you never need the basics explained?
    memory: "Is expert in: {answer}"
    lead: [i know, i'm good at, i'm an expert in]
    category: skill
    list: true
  - id: chores
    text: Which part of your work would you gladly hand to someone else?
    memory: "Least favourite part of work: {answer}"
    category: preference
