//! The tile ids of a layer, however they are packed.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use serde_json::Value;

use crate::format::import::json::Loose;

/// The top four bits of an id flip and turn the tile.
const ID_BITS: u32 = 0x0fff_ffff;

/// Exactly `count` ids. No more than that is ever unpacked.
pub(super) fn tile_ids(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>, String> {
    let parse = |id: &str| {
        id.parse().map_err(|_| {
            format!("\"{}\" is not a tile id", id.chars().take(20).collect::<String>())
        })
    };
    let ids: Vec<u32> = match data {
        Value::Array(ids) => {
            let parse_value =
                |id: &Value| id.as_str().map_or_else(|| parse(&id.to_string()), parse);
            ids.iter().map(parse_value).collect::<Result<_, _>>()?
        }
        _ if layer["encoding"] == "base64" => {
            let text: String = data.text().split_whitespace().collect();
            let packed = STANDARD.decode(text).map_err(|error| format!("bad base64: {error}"))?;
            let bytes = unpack(&packed, layer["compression"].text(), 4 * (count as u64 + 1))
                .map_err(|error| format!("it cannot be unpacked: {error}"))?;
            bytes.as_chunks::<4>().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        _ => {
            let ids = data.text().split(|c: char| c == ',' || c.is_whitespace());
            ids.filter(|id| !id.is_empty()).map(parse).collect::<Result<_, _>>()?
        }
    };
    if ids.len() != count {
        let amount = if ids.len() < count { "fewer" } else { "more" };
        return Err(format!("it has {amount} tiles than the {count} that its size calls for"));
    }
    Ok(ids.into_iter().map(|id| id & ID_BITS).collect())
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(packed)?),
        other => return Err(io::Error::other(format!("\"{other}\" is not zlib, gzip or zstd"))),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
