//! Saves: a game under way, with its rules, its log, its commands and its pictures.

mod explored;
mod pictures;
mod record;
mod soundness;

use std::io;
use std::path::Path;

use explored::Explored;
pub(super) use pictures::copy_pictures;
pub(crate) use pictures::{PictureStore, mentions_a_picture};
pub(crate) use record::{Record, RecordEntry, ShortDigest};
use ron::ser::PrettyConfig;

use super::disk::backup_of;
use super::document::{self, Document, top_field, top_fields};
use super::prelude::*;
use super::text;
use super::version::{self, VERSION};
use crate::rules::viewer::TvView;
use crate::sim::log::LogEntry;

/// Whatever can be played has to be saved, so this is about as much as a machine could hold in memory.
const MAX_MEGABYTES: u64 = 4_000;

/// What a save knows beyond the state of its game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    /// The same in all saves of one game.
    pub(crate) id: ShortDigest,
    /// The token or player at the keyboard; the GM if none.
    pub(crate) seat: Option<String>,
    pub(crate) tv: TvView,
    pub(crate) log: Vec<LogEntry>,
    pub(crate) record: Record,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile {
    version: u32,
    /// The release that wrote it.
    saved_by: String,
    name: String,
    /// The digest that the game began with, which all its saves share.
    id: ShortDigest,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seat: Option<String>,
    #[serde(default)]
    tv: TvView,
    /// That of `game`.
    digest: ShortDigest,
    game: State,
    /// Taken out of the memories in `game`, and out of those in the record's opening.
    #[serde(default, skip_serializing_if = "Explored::is_empty")]
    explored: Explored,
    #[serde(default, skip_serializing_if = "Explored::is_empty")]
    explored_at_opening: Explored,
    log: Vec<record::Line>,
    record: Record,
    pictures: pictures::PackedPictures,
}

/// Whether a text is meant for a save, however damaged it is further on.
pub(super) fn is_save(text: &str) -> bool {
    let is_one_of =
        |name: &str, names: [&str; 2]| names.iter().any(|n| n.eq_ignore_ascii_case(name));
    top_fields(text)
        .take_while(|(name, _)| !is_one_of(name, ["maps", "tokens"]))
        .any(|(name, _)| is_one_of(name, ["saved_by", "game"]))
}

/// The text of a file that may be a save or a scene.
pub(super) fn read_file(path: &Path) -> io::Result<String> {
    let limit = |start: &str| if is_save(start) { MAX_MEGABYTES } else { text::MAX_MEGABYTES };
    text::read_file_up_to(path, limit)
}

/// The title and the id of a save in a format that this release reads, from its first lines alone.
pub(crate) fn name_and_id(path: &Path) -> Option<(String, ShortDigest)> {
    let start = text::opening(path, 4096)?;
    let field = |name| ron::from_str::<String>(top_field(&start, name)?).ok();
    let is_readable = is_save(&start) && version::fault_of(&start).is_none();
    is_readable.then_some((field("name")?, field("id")?.try_into().ok()?))
}

pub(super) fn read(file: &str, text: &str, folder: Folder) -> Result<Scene, Problems> {
    let (mut problems, mut findings) = (Problems::default(), Findings::default());
    let mut document = Document::new(file, text);
    problems.0.extend(document.version_problem());
    let written = problems.is_empty().then(|| document.read_whole::<SaveFile>(&mut problems));
    let scene = written.flatten().map(|written| written.build(folder, &mut findings));
    document.report(findings, &mut problems);
    problems.into_result(scene).map(|(scene, warnings)| Scene { warnings, ..scene })
}

impl SaveFile {
    fn build(self, folder: Folder, findings: &mut Findings) -> Scene {
        let Self { version, name, id, seat, tv, mut game, log, mut record, pictures, .. } = self;
        version::check(Some(version), findings);
        soundness::check(&game, &FieldPath::top("game"), findings);
        record.restore_shared(&game);
        if findings.0.is_empty() {
            soundness::check(&record.opening, &FieldPath::top("record").at("opening"), findings);
        }
        if findings.0.is_empty() {
            findings.accept(FieldPath::top("explored"), self.explored.give_back(&mut game));
            let at_opening = self.explored_at_opening.give_back(&mut record.opening);
            findings.accept(FieldPath::top("explored_at_opening"), at_opening);
        }
        if findings.0.is_empty() && self.digest != game.digest().into() {
            let doubt = "the game does not match its digest: the file was edited, or is damaged";
            findings.warn(FieldPath::top("digest"), doubt);
        }
        if version == 1 {
            record::give_cards_to_members(&mut game);
        }
        let log = record::entries(log, &game);
        let folder = pictures::unpack(pictures, folder, findings);
        Scene { past: Some(Past { id, seat, tv, log, record }), ..Scene::of(name, game, folder) }
    }
}

/// Adds to the problems of a file that the one before it is still there, if it is and it opens.
pub(super) fn offer_backup(mut problems: Problems, path: &Path) -> Problems {
    let Some(backup) = backup_of(path) else { return problems };
    let opens = |text: String| is_save(&text) && read("", &text, Folder::of(&backup)).is_ok();
    if read_file(&backup).is_ok_and(opens) {
        let offer = format!("the save before this one is whole: open {}", backup.display());
        let offer = Problem::of_file(path.display(), offer);
        problems.0.push(Problem { severity: Severity::Warning, ..offer });
    }
    problems
}

/// The text of a save. It is refused if it would not load: a host can make such a game.
pub(crate) fn write(mut game: Scene, store: PictureStore) -> io::Result<String> {
    let Past { id, seat, tv, log, mut record } = game.past.unwrap_or_default();
    let explored_at_opening = Explored::take_from(&mut record.opening);
    record.drop_shared(&game.state);
    let file = SaveFile {
        version: VERSION,
        saved_by: concat!("Hexwatch ", env!("CARGO_PKG_VERSION")).into(),
        name: game.name,
        id,
        seat,
        tv,
        digest: game.state.digest().into(),
        pictures: pictures::pack(&game.state, &game.folder, store)?,
        explored: Explored::take_from(&mut game.state),
        explored_at_opening,
        game: game.state,
        log: log.into_iter().map(record::Line::from).collect(),
        record,
    };
    let mut findings = Findings::default();
    soundness::check(&file.game, &FieldPath::default(), &mut findings);
    if let Some(fault) = findings.0.into_iter().next() {
        return Err(io::Error::other(fault.message));
    }
    // Deep enough for each row of a map to have a line.
    let layout = PrettyConfig::new().depth_limit(6).new_line("\n").indentor("  ");
    let text = document::dialect().to_string_pretty(&file, layout).map_err(io::Error::other)?;
    let text = document::with_plain_marks(text) + "\n";
    text::check_size(text.len() as u64, MAX_MEGABYTES)?;
    Ok(text)
}
