# A question's text is the source of its memories, and is how an earlier answer is
# found. To reword one is to ask a new question.
id: background
title: About you
description: The few things that every conversation should start from.
layer: identity
questions:
  - id: name
    text: What do you like to be called?
    memory: Likes to be called {answer}
    label: Name
    lead: [my name is, my name's, you can call me, just call me, please call me, call me, i like to be called, i go by, i'm, i am]
    entity: person
    quick: true
  - id: home
    text: Where do you live these days?
    memory: Lives in {answer}
    label: Home
    lead: [i live in, we live in, i'm living in, i am living in, i'm based in, i am based in, i'm in, i am in, living in, based in, in]
    entity: place
    quick: true
  - id: occupation
    text: What do you do, as you would put it to someone at a party?
    memory: Works as {a} {answer}
    label: Occupation
    lead: [i work as, working as, i'm, i am]
    quick: true
  - id: origin
    text: Where did you grow up?
    memory: Grew up in {answer}
    label: Childhood home
    lead: [i grew up in, grew up in, i'm from, i am from, from, in]
    entity: place
  - id: languages
    text: Which languages do you speak?
    memory: Speaks {answer}
    label: Languages
    lead: [i speak, i can speak]
    list: true
  - id: essential
    text: What is one thing that people should know to understand you?
    memory: "Good to know about the user: {answer}"
    lead: [that]
