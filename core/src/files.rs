//! Reading text in the encodings that people save it in, and replacing a file all at once.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use crate::error::{Error, Result};

/// Names the file in an error, by the end of its path if that is long.
pub(crate) fn cannot(verb: &str, path: &Path, error: io::Error) -> Error {
    let name = path.to_string_lossy();
    let start = name.char_indices().nth_back(200).map_or(0, |(at, _)| at);
    let cut = if start == 0 { "" } else { "..." };
    Error::io(error).within(format_args!("cannot {verb} {cut}{:?}", &name[start..]))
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
    /// The draft and the file that it is to become. A pipe or a device is written directly.
    swap: Option<(TempPath, PathBuf)>,
    path: PathBuf,
}

impl Replacement {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let (file, swap) = draft(path).map_err(|error| cannot("write", path, error))?;
        Ok(Self { file: BufWriter::new(file), swap, path: path.into() })
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|error| cannot("write", &self.path, error))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let done = self.file.flush().and_then(|()| {
            let Some((draft, target)) = self.swap else { return Ok(()) };
            self.file.get_ref().sync_all()?;
            draft.persist(target).map_err(|failure| failure.error)
        });
        done.map_err(|error| cannot("write", &self.path, error))
    }
}

fn draft(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // Opening the old file first means that one which may not be written is not replaced.
    let permissions = match File::options().append(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() => return Ok((old, None)),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.file_name().is_some() => None,
        Err(error) => return Err(error),
    };
    // A link stays a link, and what it leads to is replaced. A loop has been refused above.
    let mut target = std::path::absolute(path)?;
    while let Ok(onward) = fs::read_link(&target) {
        target.pop();
        target.push(onward);
    }
    let folder = target.parent().unwrap_or(&target);
    let create = |path: &Path| File::create_new(path);
    let (file, draft) = tempfile::Builder::new().make_in(folder, create)?.into_parts();
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    Ok((file, Some((draft, target))))
}
