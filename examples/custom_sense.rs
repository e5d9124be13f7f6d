//! A sense and a condition of your own: only heat sight finds a camouflaged lizard.

use bevy::prelude::*;
use hexwatch::prelude::*;

fn main() -> Result {
    let mut heat_sight = CatalogEntry::new("heat", "Heat sight");
    heat_sight.works_in = Some(Light::Dark);
    heat_sight.distance = Feet(30);
    let mut camouflage = CatalogEntry::new("camouflaged", "Camouflaged");
    camouflage.sources = vec!["heat".into()];

    let mut app = App::new();
    app.add_plugins(SightPlugin).add_systems(Startup, set_up);
    app.register_sense(heat_sight)?;
    app.register_condition(camouflage)?;
    app.update();

    let world = app.world();
    let token = |name| world.resource::<Roster>().named(name).ok_or("no such token");
    for observer in ["Scout", "Viper"] {
        let why = world.explain_sight(token(observer)?, token("Lizard")?).ok_or("not a token")?;
        println!("{}\n  {}", why.conclusion, why.gist());
    }
    Ok(())
}

fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
    let glade = maps.add(MapDef::from_fn("glade", (8, 8), |_| "grass"))?;
    // A sense beats a condition of its own level or lower.
    let pits = ActiveEffect::parse("Pit organs", ["ATCV.heat = 3"])?;
    let scales = ActiveEffect::parse("Mottled scales", ["ATCV.camouflaged = 2"])?;
    commands.spawn((Token::new("Scout"), glade.at((1, 1))?));
    commands.spawn((Token::new("Viper"), glade.at((2, 5))?, ActiveEffects(vec![pits])));
    commands.spawn((Token::new("Lizard"), glade.at((5, 3))?, ActiveEffects(vec![scales])));
    Ok(())
}
