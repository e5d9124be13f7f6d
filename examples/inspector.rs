//! The GM's panels in a window of your own. The host draws what the selected token knows, and the
//! arrow keys move that token.

use bevy::prelude::*;
use hexwatch::prelude::*;
use hexwatch::{Inspector, InspectorPlugin};

const RADIUS: f32 = 34.0;

#[derive(Component)]
struct Ground(Position);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, InspectorPlugin))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(Update, (walk, draw_ground, draw_tokens))
        .run();
}

fn set_up(
    mut commands: Commands,
    mut maps: HexMapsMut,
    mut inspector: ResMut<Inspector>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
) -> Result {
    commands.spawn((Camera2d, Transform::from_xyz(90.0, -200.0, 0.0)));
    let is_wall = |cell: Cell| cell.col == 5 && cell.row % 4 != 0;
    let crypt = MapDef::from_fn("crypt", (12, 9), |it| if is_wall(it) { "wall" } else { "floor" });
    let crypt = maps.add(crypt.with_orientation(Orientation::Pointy).with_light(Ambient::Dark))?;

    let shape = Mesh2d(meshes.add(RegularPolygon::new(RADIUS - 1.5, 6)));
    for hex in crypt.grid().hexes() {
        let paint = MeshMaterial2d(materials.add(Color::BLACK));
        let place = Transform::from_translation(centre(hex).extend(0.0));
        commands.spawn((Ground(Position::new(crypt.id(), hex)), shape.clone(), paint, place));
    }
    let token = |name: &str| (Token::new(name), Text2d::new(name), TextFont::from_font_size(15.0));
    let mut scout = commands.spawn((token("Scout"), crypt.at((3, 4))?, Side::player("you")));
    inspector.selected = Some(scout.grant_effect("Torch").id());
    commands.spawn((token("Ghoul"), crypt.at((8, 4))?, Side::HOSTILE)).grant_effect("Darkvision");
    commands.spawn((token("Rat"), crypt.at((7, 1))?)).grant_effect("Hearing");
    Ok(())
}

fn centre(hex: Hex) -> Vec2 {
    Vec2::new(3_f32.sqrt() * (hex.x as f32 + hex.y as f32 / 2.0), -1.5 * hex.y as f32) * RADIUS
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    inspector: Res<Inspector>,
    maps: HexMaps,
    mut tokens: Query<&mut Position>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    let Some(mut position) = inspector.selected.and_then(|it| tokens.get_mut(it).ok()) else {
        return;
    };
    for (key, step) in
        [(ArrowRight, Hex::X), (ArrowLeft, -Hex::X), (ArrowDown, Hex::Y), (ArrowUp, -Hex::Y)]
    {
        let next = Position::new(position.map, position.hex + step);
        if keys.just_pressed(key) && maps.is_open(next) {
            *position = next;
        }
    }
}

fn draw_ground(
    ground: Query<(&Ground, &MeshMaterial2d<ColorMaterial>)>,
    (inspector, perception, maps): (Res<Inspector>, Perception, HexMaps),
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (&Ground(place), paint) in &ground {
        let lightness = match inspector.selected.map(|token| perception.fog(token, place)) {
            Some(FogState::Unexplored) => 0.04,
            Some(FogState::Remembered) => 0.14,
            _ => 0.34,
        };
        let hue = if maps.is_open(place) { 40.0 } else { 220.0 };
        if let Some(mut material) = materials.get_mut(paint) {
            material.color = Color::hsl(hue, 0.3, lightness);
        }
    }
}

fn draw_tokens(
    mut tokens: Query<(Entity, &Position, &mut Transform, &mut Visibility)>,
    (inspector, perception): (Res<Inspector>, Perception),
) {
    for (token, position, mut transform, mut visibility) in &mut tokens {
        transform.translation = centre(position.hex).extend(1.0);
        let is_seen =
            inspector.selected.is_none_or(|it| perception.sight(it, token) == Sight::Seen);
        *visibility = if is_seen { Visibility::Inherited } else { Visibility::Hidden };
    }
}
