id: preferences
title: Preferences
description: Your tastes, for better suggestions.
layer: facts
category: preference
questions:
  - id: food
    text: What could you happily eat every week?
    memory: Loves to eat {answer}
    label: Favourite food
    lead: [i could eat, i love to eat, i love, i like]
    list: true
  - id: avoided-food
    text: Is there anything that you don't eat or drink?
    memory: Does not eat or drink {answer}
    label: Diet
    lead: [i don't eat, i do not eat, i don't drink, i can't eat, i avoid, "no"]
    list: true
  - id: music
    text: What music do you keep coming back to?
    memory: Likes listening to {answer}
    label: Favourite music
    lead: [i listen to, i love, i like]
    list: true
  - id: stories
    text: Which book, film or series do you press on your friends?
    memory: "Favourite book, film or series: {answer}"
  - id: travel
    text: What does a perfect trip look like for you?
    memory: "Ideal trip: {answer}"
