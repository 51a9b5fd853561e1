id: routines
title: Daily rhythm
description: When you are at your best, and when to leave you be.
layer: facts
questions:
  - id: peak
    text: At what time of day does your mind work best?
    memory: "Best time of day for thinking: {answer}"
    lead: [i work best, in the]
    category: preference
  - id: morning
    text: How does a good morning start?
    memory: "A good morning starts with: {answer}"
    lead: [it starts with, with]
  - id: fixtures
    text: What happens every week, come what may?
    memory: "Weekly fixture: {answer}"
    list: true
  - id: protected
    text: Which hours should never get a meeting or a chore?
    memory: "Time to keep free: {answer}"
    category: preference
    list: true
  - id: recharge
    text: What brings you back to life after a long day?
    memory: "Unwinds with: {answer}"
    category: preference
    list: true
