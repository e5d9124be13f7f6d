//! Where a subcommand's output goes, and what it must not replace.

use std::path::Path;

use super::Failure;
use crate::format::disk;

/// Refuses an output that exists, unless the user has said `--force`.
pub(super) fn check_free(output: &Path, force: bool) -> Result<(), Failure> {
    if output.exists() && !force {
        return Err(Failure::Failed(format!("{} exists; --force replaces it", output.display())));
    }
    Ok(())
}

/// Refuses an output that is one of the inputs, which not even `--force` replaces.
pub(super) fn check_apart(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Failure> {
    if inputs.into_iter().any(|input| disk::is_same_file(input.as_ref(), output)) {
        let output = output.display();
        return Err(Failure::Usage(format!("{output}: the command would replace its own input")));
    }
    Ok(())
}

/// What a scene in `output` calls another file, if that is in or below its folder.
pub(super) fn name_from(output: &Path, file: &Path) -> Option<String> {
    let folder = output.with_file_name(".").canonicalize().ok()?;
    Some(file.canonicalize().ok()?.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
}
