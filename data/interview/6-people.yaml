id: people
title: People
description: Who matters to you, so that you need not introduce them twice.
layer: people
questions:
  - id: household
    text: Who do you share your home with? Pets count.
    memory: Lives with {answer}
    label: Household
    lead: [i live with, i share it with, with]
    list: true
  - id: family
    text: Who in your family is likely to come up, and who are they to you?
    memory: "Family: {answer}"
    list: true
  - id: friends
    text: Which friends do you call first with good news?
    memory: "Close friend: {answer}"
    lead: [i call, i'd call]
    entity: person
    list: true
  - id: colleagues
    text: Who do you work with most, and what do they do?
    memory: Works with {answer}
    label: Colleague
    lead: [i mostly work with, i work with, with]
    entity: person
    list: true
  - id: dates
    text: Which birthdays or anniversaries would you hate to miss?
    memory: "Date to remember: {answer}"
    list: true
