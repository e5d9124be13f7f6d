//! Turns a picture file into pixels.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::{DynamicImage, metadata::Orientation};

use crate::format::{Folder, Picture};

/// The picture's pixels, the right way up.
pub(crate) fn decode(picture: &Picture) -> Result<DynamicImage, String> {
    let mut decoded = image::load_from_memory(&picture.bytes)
        .map_err(|error| format!("the picture is damaged ({error})"))?;
    if let Some(orientation) = Orientation::from_exif(picture.exif_orientation) {
        decoded.apply_orientation(orientation);
    }
    Ok(decoded)
}

/// Decodes a picture and halves it down to one pixel, without which it would shimmer from afar.
pub(super) fn prepare(
    folder: &Folder,
    name: &str,
    longest_side: u32,
    report: impl Fn(&'static str, f32),
) -> Result<(Box<Image>, [u32; 2]), String> {
    let picture = folder.checked(name)?;
    report("Decoding the picture", 0.1);
    let decoded = decode(&picture).map_err(|why| format!("\"{name}\": {why}"))?;
    report("Preparing it for zooming", 0.6);
    let halved =
        |it: &DynamicImage| it.thumbnail_exact((it.width() / 2).max(1), (it.height() / 2).max(1));
    let mut level = decoded;
    while level.width().max(level.height()) > longest_side {
        level = halved(&level);
    }
    let (width, height) = (level.width(), level.height());
    let (mut pixels, levels) = (Vec::new(), width.max(height).ilog2() + 1);
    for number in 0..levels {
        let next = halved(&level);
        let whole = std::mem::replace(&mut level, next).into_rgba8().into_raw();
        if number == 0 {
            pixels = whole;
            pixels.reserve_exact(pixels.len() / 3);
            report("Preparing it for zooming", 0.9);
        } else {
            pixels.extend_from_slice(&whole);
        }
    }
    let mut image = Image::new_uninit(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    (image.data, image.texture_descriptor.mip_level_count) = (Some(pixels), levels);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor::linear());
    Ok((Box::new(image), picture.size))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn folder_with(bytes: Vec<u8>) -> (Folder, String) {
        let folder = Folder::default();
        let name = folder.adopt(&Picture::read(bytes.into()).unwrap(), "map.png".as_ref());
        (folder, name)
    }

    fn png(width: u32, height: u32) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        DynamicImage::new_luma8(width, height)
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_picture_is_halved_to_fit_the_adapter_and_has_every_smaller_size() {
        let (folder, name) = folder_with(png(101, 13));
        let (image, size) = prepare(&folder, &name, 64, |_, _| ()).unwrap();
        assert_eq!((size, image.size().to_array()), ([101, 13], [50, 6]));
        assert_eq!(image.texture_descriptor.mip_level_count, 6);
        assert_eq!(image.data.unwrap().len(), 4 * (50 * 6 + 25 * 3 + 12 + 6 + 3 + 1));
    }

    #[test]
    fn a_picture_that_is_cut_short_is_called_damaged() {
        let (folder, name) = folder_with(png(300, 300)[..60].to_vec());
        let why = prepare(&folder, &name, 64, |_, _| ()).map(drop).unwrap_err();
        assert!(why.contains(&name) && why.contains("damaged"), "{why}");
    }
}
