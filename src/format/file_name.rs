//! The names that Windows cannot give a file.

use std::io;
use std::path::Path;

/// Whether Windows takes the name for a device's, as it does with any ending.
pub(crate) fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    port.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
}

fn objection(name: &str) -> Option<String> {
    if let Some(sign) = name.chars().find(|c| *c < ' ' || r#"<>:"|?*"#.contains(*c)) {
        Some(format!("Windows allows no {sign:?} in a file's name"))
    } else if name.ends_with(['.', ' ']) {
        Some("Windows allows no dot or space at the end of a file's name".into())
    } else {
        is_reserved(name).then(|| format!("Windows keeps the name \"{name}\" for a device"))
    }
}

/// Refuses such a name on Windows, which may otherwise accept it and write somewhere else: to a
/// device, or after a colon to a hidden part of another file.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    let name = path.file_name().filter(|_| cfg!(windows));
    let why = name.and_then(|name| objection(&name.to_string_lossy()));
    why.map_or(Ok(()), |why| Err(io::Error::new(io::ErrorKind::InvalidFilename, why)))
}

#[cfg(test)]
mod tests {
    use super::objection;

    #[test]
    fn devices_signs_and_loose_ends_are_objected_to() {
        for name in ["CON", "nul.ron", "Com1.a.b", "lpt².md", "aux .ron", "Act 1: Fog", "a?", "a."]
        {
            assert!(objection(name).is_some(), "{name}");
        }
        for name in ["con-save.ron", "com.ron", "com12.ron", "a.con", "Château d'If.ron", ".ron"] {
            assert_eq!(objection(name), None);
        }
    }
}
