//! Days of travel on scripted dice, with no app and no map.

use hexwatch::rules::dice::{Die, Scripted, Seeded};
use hexwatch::rules::montage::{Stretch, Travel, TravelRules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = TravelRules::standard();
    let jungle = rules.land("jungle")?;
    let mut travel = Travel::new(rules)?.through(jungle);
    travel.navigator.modifier = 3;

    // A day takes seven d20s: navigation, three encounter checks, and three watches of weather.
    let quiet = [17, 2, 5, 3, 4, 8, 6];
    let eventful = [3, 4, 19, 1, 5, 5, 9];
    // A die with no script is rolled from the seed.
    let mut dice =
        Scripted::new(Seeded::new(1)).with(Die::D20, [quiet, quiet, eventful].concat())?;

    let mut montage = travel.montage(Stretch::new(10)?, &mut dice);
    montage.meet_creatures(rules, jungle, &mut dice);
    for day in &montage.days {
        println!("{}", day.narrate(rules));
    }
    println!("{}", montage.readout().narrate(Some(travel.pace), Some(travel.speed)));
    Ok(())
}
