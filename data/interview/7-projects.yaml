id: projects
title: Projects
description: What you are making, at work or for the fun of it.
layer: projects
questions:
  - id: current
    text: What are you working on at the moment?
    memory: Is working on {answer}
    label: Current project
    lead: [i'm working on, i am working on, we're working on, working on]
    entity: project
    list: true
  - id: success
    text: How will you know that your main project has worked?
    memory: "Sign of success for the main project: {answer}"
  - id: milestone
    text: What is the next milestone, and when is it?
    memory: "Next milestone: {answer}"
  - id: decisions
    text: Which decisions are settled, so that nobody should reopen them?
    memory: "Settled decision: {answer}"
    list: true
  - id: someday
    text: Which idea is waiting in a drawer for a free weekend?
    memory: "Idea for some day: {answer}"
