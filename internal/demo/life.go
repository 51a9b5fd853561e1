package demo

func by(agent, project string) fields {
	return fields{"agent": agent, "project": project, "source": fields{"kind": "agent"}}
}

func (t *teller) spring() {
	t.ago(270)
	t.answer("background", "Ines", "Porto", "a product engineer", "Coimbra", "Portuguese and English")
	t.answer("goals", "run a half marathon, learn the cello")
	t.ago(255)
	t.remember(nil, "I work at Acme", "My sister Maya Duarte lives in Oslo", "Maya Duarte is allergic to peanuts",
		"Tomas Brandt is my partner", "I drink my coffee black", "Sarah Chen works at Borel Labs")
	t.remember(fields{"pinned": true}, "Never book me on a flight before 8am")
	t.ago(200)
	t.remember(fields{"project": "atlas", "tags": []string{"stack"}}, "The frontend of Project Atlas is written in React", "We use MySQL for Project Atlas")
	t.remember(fields{"tags": []string{"travel"}}, "I hiked in Madeira with Tomas Brandt last weekend", "I prefer trains to planes for trips under six hours")
	t.talk("garden-plans", "", "", "Which herbs would do well on a balcony that faces north?", "Mint, parsley and chives all cope with shade.",
		"Thanks. How often should mint be watered?", "Whenever the top of the soil feels dry.")
}

func (t *teller) summer() {
	t.ago(150)
	t.remember(nil, "I moved to Lisbon", "I now work at Borel Labs", "Sarah Chen is my manager", "Sarah Chen prefers short written updates")
	t.remember(fields{"sensitive": true, "tags": []string{"health"}}, "I take iron tablets for low ferritin")
	t.ago(110)
	t.remember(by("claude-code", "atlas"), "Project Atlas deploys to AWS from the main branch", "Omar Haddad reviews every schema change in Project Atlas")
	t.remember(fields{"project": "atlas", "tags": []string{"stack"}}, "We switched from MySQL to PostgreSQL for Project Atlas")
	t.ago(70)
	t.remember(fields{"project": "garden"}, "The lemon tree needs feeding every spring", "Tomas Brandt built the raised beds")
	t.remember(fields{"tags": []string{"music"}}, "I take cello lessons", "I take cello lessons with Helena Costa in Lisbon")
	t.talk("atlas-slow-search", "atlas", "claude-code", "Why is the search page so slow with many orders?", "The query scans the whole table. An index on the customer and date would help.",
		"Add it, and show me the plan.", "Done. The plan now uses the index.")
	t.ago(30)
	t.post("maintenance/consolidate", fields{})
	t.remember(nil, "Omar Haddad works at Borel Labs", "Maya Duarte had a daughter, Liv, last month")
}

func (t *teller) lately() {
	t.ago(9)
	t.remember(nil, "I need to renew my passport in a week", "Remind me every Friday at 4pm to send Sarah Chen the weekly update")
	t.remember(fields{"project": "atlas"}, "The Atlas stand-up is at 9:30")
	t.ago(4)
	t.remember(by("cursor", "atlas"), "The Atlas stand-up is at 10:00")
	for i, ms := range []float64{840, 910, 1220, 780, 860, 905} {
		t.post("tools/calls", fields{"tool": "run_tests", "outcome": "success", "duration_ms": ms, "agent": "claude-code", "project": "atlas"})
		call := fields{"tool": "deploy", "outcome": "success", "duration_ms": 9 * ms, "agent": "claude-code", "project": "atlas", "arguments": fields{"env": "staging"}}
		if i > 3 {
			call["outcome"], call["error"], call["arguments"] = "failure", "AWS_REGION is not set", fields{"env": "production"}
		}
		t.post("tools/calls", call)
	}
	t.ago(1)
	t.remember(fields{"tags": []string{"travel"}}, "I fly to Oslo in three weeks to see Maya Duarte")
	t.remember(fields{"tags": []string{"food"}}, "Tomas Brandt loves the grilled sardines at the market")
	t.ago(0.1)
	t.talk("dinner-ideas", "", "claude-desktop", "I have been vegetarian since January. What could I cook for six?", "A mushroom and chestnut pie feeds six, and can be made ahead.",
		"Good idea. My neighbour Rui is allergic to sesame.", "Then leave the seeds off the crust.")
	t.ago(0.01)
	t.post("recall", fields{"query": "Maya allergic", "limit": 2, "reinforce": true, "agent": "claude-desktop"})
	t.post("recall", fields{"query": "Atlas PostgreSQL", "limit": 1, "reinforce": true, "agent": "claude-code", "project": "atlas"})
}
