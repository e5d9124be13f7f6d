//! Checks what a scene's quest refers to.

use crate::{
    rules::{
        findings::{Findings, FieldPath},
        names::{Ident, did_you_mean},
        quest::QuestCondition,
    },
    sim::snapshot::State,
};

pub(super) fn check(State { quest, rules, maps, party, .. }: &State, findings: &mut Findings) {
    if !quest.goals.is_empty() && party.members.is_empty() {
        findings.error(FieldPath::top("quest"), "a quest needs a party");
    }
    let sites = &maps.get(party.map).sites;
    let site = |name: &Ident| match sites.iter().any(|site| site.name == *name) {
        true => Ok(()),
        false => {
            let hint = did_you_mean(name.as_str(), sites.iter().map(|site| site.name.as_str()));
            Err(format!("the party's map has no site \"{name}\"{hint}"))
        }
    };
    for (field, clauses) in [("goals", &quest.goals), ("perils", &quest.perils)] {
        for (at, clause) in clauses.iter().enumerate() {
            let verdict = match &clause.when {
                QuestCondition::Finds(name) | QuestCondition::At(name) => site(name),
                QuestCondition::Carries(item) | QuestCondition::Loses(item) => {
                    rules.item(item).map(drop)
                }
                _ => Ok(()),
            };
            findings.accept(FieldPath::top("quest").at(field).at(at).at("when"), verdict);
        }
    }
}
