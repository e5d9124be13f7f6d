//! Works out whose lines, fog and flags a change has outdated, and scans the lines.

use bevy::prelude::*;

use super::{
    Facts, MapOptics, SightWork,
    crowd::{Crowd, Member, Rank, Spot},
};
use crate::{
    rules::{
        hex::{Bounds, HexSet},
        map::{MapId, ZoneSet},
        sight::{Conditions, Disturbance, Guise, Optics, Senses, Settings, Sightlines},
        token::{Position, Side, SightSwitches, TokenId},
    },
    sim::{parallel, ruleset::Rules, tokens::Roster, touched::Touched},
};

/// With more changed hexes than this, it is cheaper to scan again than to ask if each matters.
const FEW_HEXES: usize = 16;

/// What is left to do in this update. Once [`find`] has run, each list is in order.
#[derive(Resource, Default)]
pub(super) struct Stale {
    /// Observers whose lines a change to the map may have cut or opened.
    lines: Vec<Rank>,
    /// Observers who have moved, or whose senses have changed.
    posts: Vec<Rank>,
    pub(super) fog: Vec<Rank>,
    /// Observers who must judge everyone again.
    pub(super) flags: Vec<Rank>,
    /// Tokens that everyone must judge again.
    pub(super) targets: Vec<Change>,
}

/// A token that has come, gone or moved, or that looks different.
pub(super) struct Change {
    pub(super) id: TokenId,
    pub(super) before: Option<Spot>,
    /// None if it has gone.
    pub(super) rank: Option<Rank>,
}

type Own<'w, 's> = (Touched<'w, 's, Position>, Touched<'w, 's, Senses>);
type Shown<'w, 's> = (Touched<'w, 's, Side>, Touched<'w, 's, SightSwitches>);

pub(super) fn find(
    (mut crowd, mut stale): (ResMut<Crowd>, ResMut<Stale>),
    (own, shown, conditions): (Own, Shown, Touched<Conditions>),
    (optics, rules, settings, roster): (Res<MapOptics>, Res<Rules>, Res<Settings>, Res<Roster>),
    tokens: Query<Facts>,
) {
    let (crowd, stale) = (&mut *crowd, &mut *stale);
    *stale = Stale::default();
    if roster.is_changed() {
        let left = |member: Member| Change { id: member.id, before: member.spot, rank: None };
        stale.targets.extend(crowd.enrol(&roster).into_iter().map(left));
        stale.lines.extend((0..crowd.members.len()).filter(|it| crowd.members[*it].spot.is_none()));
    }
    if rules.is_changed() || settings.is_changed() {
        stale.lines.extend(0..crowd.members.len());
    }
    let ranks = |entities: [Vec<Entity>; 2]| {
        let ids = entities.into_iter().flatten().filter_map(|entity| tokens.get(entity).ok());
        ids.filter_map(|facts| crowd.rank(facts.token.id)).collect()
    };
    stale.posts = ranks([own.0.list(), own.1.list()]);
    stale.flags = ranks([shown.0.list(), shown.1.list()]);
    let mut restyled: Vec<Rank> = ranks([conditions.list(), Vec::new()]);
    for (map, optics, disturbance) in optics.disturbed() {
        stale.follow(crowd, &tokens, (map, optics, disturbance), &mut restyled);
    }

    // Each kind of change outdates all that the next kind does.
    stale.posts.extend(&stale.lines);
    stale.fog.extend(&stale.posts);
    stale.flags.extend(&stale.posts);
    restyled.extend(&stale.flags);
    for list in
        [&mut stale.lines, &mut stale.posts, &mut stale.fog, &mut stale.flags, &mut restyled]
    {
        list.sort();
        list.dedup();
    }
    for rank in restyled {
        stale.look_at(rank, crowd, &tokens, &optics);
    }
}

impl Stale {
    /// Notes who is affected by what has changed on a map.
    fn follow(
        &mut self,
        crowd: &Crowd,
        tokens: &Query<Facts>,
        (map, optics, disturbance): (MapId, &Optics, &Disturbance),
        restyled: &mut Vec<Rank>,
    ) {
        let Disturbance { retiled, relit, .. } = disturbance;
        let everyone = || crowd.concerned(map, Bounds::EVERYWHERE);
        if disturbance.is_total {
            return self.lines.extend(everyone());
        }
        // Nobody's lines tell what a change means for those who are off the map.
        for (_, rank) in
            crowd.on(map, None).filter(|_| disturbance.has_sky_changed || !retiled.is_empty())
        {
            let Member { id, spot, .. } = crowd.members[rank];
            self.targets.push(Change { id, before: spot, rank: Some(rank) });
            restyled.push(rank);
        }
        if disturbance.is_widespread {
            self.posts.extend(everyone());
        }
        restyled.extend(relit.iter().chain([retiled]).flat_map(|hexes| crowd.among(map, hexes)));

        let (retiled_at, relit_at) = (retiled.boxes(), relit.each_ref().map(HexSet::boxes));
        let around = relit_at.iter().flatten().chain(&retiled_at).copied();
        let few = (retiled.len() <= FEW_HEXES).then(|| Vec::from_iter(retiled.iter()));
        let walls = optics.walls(ZoneSet::NONE);
        for rank in crowd.concerned(map, around.fold(Bounds::NOWHERE, Bounds::with)) {
            let (member, lookout, reach) =
                (&crowd.members[rank], &crowd.lookouts[rank], crowd.reach(rank));
            let Some(Spot { position, .. }) = member.spot else { continue };
            let meets = |boxes: &[Bounds], own: Bounds| boxes.iter().any(|it| it.meets(own));
            let matters = |hex: &_| reach.contains(*hex) && walls.matters_to(position.hex, *hex);
            if meets(&retiled_at, lookout.unlined)
                || few
                    .as_ref()
                    .map_or_else(|| meets(&retiled_at, reach), |few| few.iter().any(matters))
            {
                self.lines.push(rank);
            } else if relit_at.iter().any(|boxes| meets(boxes, reach))
                && let Ok(facts) = tokens.get(member.entity)
                && facts.senses.working().filter(|sense| !sense.imprecise).any(|sense| {
                    let relit = relit.get(sense.works_in as usize).filter(|it| !it.is_empty());
                    relit.is_some_and(|it| sense.through_walls || it.meets(lookout.lines.open()))
                })
            {
                self.fog.push(rank);
            }
        }
    }

    /// Brings a token up to date as a target.
    fn look_at(
        &mut self,
        rank: Rank,
        crowd: &mut Crowd,
        tokens: &Query<Facts>,
        optics: &MapOptics,
    ) {
        let before = crowd.members[rank];
        let Ok(facts) = tokens.get(before.entity) else { return };
        let (position, optics) = (*facts.position, optics.get(facts.position.map));
        let is_stray = !optics.walls(ZoneSet::NONE).is_on_map(position.hex);
        crowd.place(rank, Spot { position, is_stray }, Guise::of(facts.subject(), optics));
        if crowd.members[rank] != before {
            self.targets.push(Change { id: before.id, before: before.spot, rank: Some(rank) });
        }
        if before.spot.is_some_and(|spot| spot.position.map != position.map) {
            crowd.lookouts[rank] = default();
        }
    }
}

pub(super) fn scan_lines(
    mut crowd: ResMut<Crowd>,
    (stale, optics): (Res<Stale>, Res<MapOptics>),
    tokens: Query<(&Position, &Senses)>,
    mut work: ResMut<SightWork>,
) {
    let outlooks = parallel::map(&stale.posts, |rank| {
        let (member, kept) = (&crowd.members[*rank], &crowd.lookouts[*rank].lines);
        let (&Position { map, hex, .. }, senses) = tokens.get(member.entity).ok()?;
        let optics = optics.get(map);
        let serves = stale.lines.binary_search(rank).is_err() && kept.serve(optics, hex, senses);
        let unlined = if member.spot?.is_stray {
            Bounds::EVERYWHERE
        } else {
            optics.through_walls(hex, senses)
        };
        Some((map, unlined, (!serves).then(|| Sightlines::scan(optics, hex, senses))))
    });
    for (&rank, outlook) in stale.posts.iter().zip(outlooks) {
        let Some((map, unlined, lines)) = outlook else { continue };
        if let Some(lines) = lines {
            crowd.lookouts[rank].lines = lines;
            work.views_scanned += 1;
        }
        crowd.post(rank, map, unlined);
    }
}
