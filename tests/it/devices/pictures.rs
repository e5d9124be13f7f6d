//! A device has only as much of the GM's pictures as its view shows.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::*;

const RED: Rgb<u8> = Rgb([250, 0, 0]);

fn png(picture: RgbImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn fetch(served: &mut Served, guest: &str, path: &str) -> Result<RgbImage, u16> {
    let header = format!("Authorization: Bearer {}", served.key(guest));
    match served.get(path, &header) {
        (200, _, body) => Ok(image::load_from_memory(&body).unwrap().into_rgb8()),
        (status, ..) => Err(status),
    }
}

#[test]
fn a_tokens_art_is_served_to_a_key_once_the_token_is_seen() {
    let mut served = served();
    served.dir.write("wolf.png", png(RgbImage::from_pixel(30, 20, RED)));
    let tokens = served.ok("set Wolf img wolf.png\nview")["view"]["maps"][0]["tokens"].take();
    let path = format!("/art/{}", tokens[2]["image"].as_str().unwrap());
    assert_eq!(fetch(&mut served, "red", &path), Err(404));
    served.ok("place Wolf 3,1");
    assert_eq!(fetch(&mut served, "red", &path).unwrap()[(9, 9)], RED);
    assert_eq!([served.get(&path, "").0, served.get(&path, "Authorization: Bearer 0").0], [401; 2]);
    assert_eq!(fetch(&mut served, "red", "/art/wolf.png"), Err(404));
}

#[test]
fn what_is_painted_behind_the_wall_changes_no_pixel() {
    // Column 5 is the wall, whose corners reach to 10 + 5 * 30 + 20.
    let [plain, marked] = [Rgb([0, 0, 250]), RED].map(|beyond| {
        let mut served = served();
        served.dir.write(
            "map.png",
            png(RgbImage::from_fn(
                320,
                220,
                |x, _| if x > 181 { beyond } else { Rgb([0, 200, 0]) },
            )),
        );
        let view = served.ok("background map.png 10,20 30,34.64\nas red view")["view"].take();
        let path = format!("/ground/{}/0/0", view["maps"][0]["picture"].as_str().unwrap());
        assert_eq!(fetch(&mut served, "red", &path.replace("/0/0", "/8/0")), Err(404));
        let before = fetch(&mut served, "red", &path).unwrap();
        served.ok("reveal red 7,2");
        (before, fetch(&mut served, "red", &path).unwrap())
    });
    assert!(plain.0 == marked.0 && plain.1 != marked.1);
    assert!(plain.0.pixels().any(|Rgb([red, green, _])| *red < 20 && *green > 180));
}
