//! Reading text in the encodings that people save it in, and replacing a file all at once.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Cursor, ErrorKind::NotFound, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use crate::support::{Error, Result};

/// No system follows a longer chain of symbolic links.
const MAX_LINKS: usize = 64;

/// A path for a message: just its end, if it is long.
fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    let start = name.char_indices().nth_back(200).map_or(0, |(at, _)| at);
    let cut = if start == 0 { "" } else { "..." };
    format!("{cut}{:?}", &name[start..])
}

/// Names the file in an error.
pub(crate) fn cannot(verb: &str, path: &Path, error: io::Error) -> Error {
    Error::io(error).within(format_args!("cannot {verb} {}", quoted(path)))
}

pub(crate) fn open(path: &Path) -> Result<File> {
    let file = File::open(path).and_then(|mut file| match file.metadata()?.is_dir() {
        // Only a read gives the system's own error for a folder.
        true => file.read(&mut [0]).map(|_| file),
        false => Ok(file),
    });
    file.map_err(|error| cannot("read", path, error))
}

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. Any other bytes pass, for [`decode`].
pub(crate) fn without_utf16<R: Read>(mut source: R) -> io::Result<impl Read + use<R>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unmarked = match start[..] {
        [1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(decoder.build(Cursor::new(start).chain(source)))
}

/// UTF-8 if it can be, and else Latin-1, with the further letters that Windows gives it.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// A file that takes the place of any old one only when it is [finished](Self::finish).
#[derive(Debug)]
pub(crate) struct Replacement {
    file: BufWriter<File>,
    /// The draft and the file that it is to become. A stream is written directly.
    swap: Option<(TempPath, PathBuf)>,
    path: PathBuf,
}

impl Replacement {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let failed = |error| cannot("write", path, error);
        let new = |file, swap| Self { file: BufWriter::new(file), swap, path: path.into() };
        let target = follow_links(path);
        if is_descriptor(&target) {
            return Ok(new(open_descriptor(&target).map_err(failed)?, None));
        }
        // Opening the old file first means that one which may not be written is not replaced.
        let old = match File::options().append(true).open(path) {
            Ok(file) => match file.metadata().map_err(failed)? {
                old if old.is_file() => Some(old),
                _ => return Ok(new(file, None)),
            },
            Err(error) if error.kind() == NotFound && path.file_name().is_some() => None,
            Err(error) => return Err(failed(error)),
        };
        let draft =
            tempfile::Builder::new().make_in(folder(&target), |name| File::create_new(name));
        let (file, draft) =
            draft.map_err(|error| folder_refused(path, &target, error))?.into_parts();
        old.map_or(Ok(()), |old| copy_access(&old, &file)).map_err(failed)?;
        Ok(new(file, Some((draft, target))))
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|error| cannot("write", &self.path, error))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let failed = |error| cannot("write", &self.path, error);
        self.file.flush().map_err(failed)?;
        let Some((draft, target)) = self.swap else { return Ok(()) };
        self.file.get_ref().sync_all().map_err(failed)?;
        draft.persist(&target).map_err(|failure| folder_refused(&self.path, &target, failure.error))
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn folder_refused(path: &Path, target: &Path, error: io::Error) -> Error {
    cannot("put a new file in the folder", folder(target), error)
        .within(format_args!("cannot write {}", quoted(path)))
}

/// A link stays a link, and what it leads to is replaced. Opening the path will refuse a loop.
fn follow_links(path: &Path) -> PathBuf {
    let mut target = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        match fs::read_link(&target) {
            Ok(onward) if !is_descriptor(&target) => target = folder(&target).join(onward),
            _ => break,
        }
    }
    target
}

/// Whether a path such as `/dev/fd/1` names an open stream. On Linux it looks like a link to a file.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder(path)).is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

fn open_descriptor(path: &Path) -> io::Result<File> {
    // Linux would open the file anew, with an offset of its own, and cannot open a socket at all.
    // Safe Rust can duplicate only the standard streams, so any other is appended to.
    #[cfg(unix)]
    if let Ok(own) = fs::canonicalize("/proc/self")
        && fs::canonicalize(folder(path))?.starts_with(own)
    {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            io::stdout().flush()?;
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        } else if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    if fs::symlink_metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is open only for reading"));
    }
    File::options().append(true).open(path)
}

fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    // Only root may give a file away, but any member may keep its group. Neither stops a save.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
