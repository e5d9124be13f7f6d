//! Where a subcommand's output goes, and what it must not replace.

use std::path::Path;

use super::Failure;

/// Refuses an output that exists, unless the user has said `--force`.
pub(super) fn check_free(output: &Path, force: bool) -> Result<(), Failure> {
    if output.exists() && !force {
        return Err(Failure::Failed(format!("{} exists; --force replaces it", output.display())));
    }
    Ok(())
}

/// Whether both paths lead to one file that exists.
pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// What a scene in `output` calls another file, if that is in or below its folder.
pub(super) fn name_from(output: &Path, file: &Path) -> Option<String> {
    let folder = output.with_file_name(".").canonicalize().ok()?;
    Some(file.canonicalize().ok()?.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
}
