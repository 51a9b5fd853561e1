id: communication
title: Communication style
description: How you like to be spoken to.
layer: identity
category: preference
questions:
  - id: length
    text: "How do you like your answers: short and sharp, thorough, or something else?"
    memory: "Preferred style of answers: {answer}"
    lead: [i prefer, i like them, i like, keep them, keep it]
    quick: true
  - id: tone
    text: "Which tone suits you: casual, formal, playful, dry?"
    memory: "Preferred tone: {answer}"
    lead: [i prefer, i like, keep it]
  - id: explaining
    text: "What makes a new idea click for you: an example, a picture, the theory, trying it out?"
    memory: "Learns best from: {answer}"
    lead: [i learn best from, i learn best by, i learn by, i prefer]
  - id: disagreeing
    text: When you are about to make a mistake, how would you like to be told?
    memory: "How to point out the user's mistakes: {answer}"
  - id: peeves
    text: Which habits in writing make you wince?
    memory: "Dislikes in writing: {answer}"
    lead: [i hate, i dislike, i don't like, i can't stand]
    list: true
