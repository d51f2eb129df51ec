//! Opening a file, and replacing one all at once.

use std::fs::{self, File};
use std::io::{self, ErrorKind::NotFound, Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

#[cfg(unix)]
use rustix::io::Errno;
use tempfile::NamedTempFile;

use crate::support::{Error, Result};

/// No system follows a longer chain of symbolic links.
const MAX_LINKS: usize = 64;

/// A path for a message: just its end, if it is long.
pub(crate) fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    let start = name.char_indices().nth_back(200).map_or(0, |(at, _)| at);
    let cut = if start == 0 { "" } else { "..." };
    format!("{cut}{:?}", &name[start..])
}

fn cannot(verb: &str, name: &str, error: io::Error) -> Error {
    Error::io(error).within(format_args!("cannot {verb} {name}"))
}

pub(crate) fn open(path: &Path) -> Result<File> {
    let file = File::open(path).and_then(|mut file| match file.metadata()?.is_dir() {
        // Only a read gives the system's own error for a folder.
        true => file.read(&mut [0]).map(|_| file),
        false => Ok(file),
    });
    file.map_err(|error| cannot("read", &quoted(path), error))
}

/// A stream, or a file that takes the place of any old one only when it is [finished](Self::finish).
pub(crate) struct Output<'a> {
    writer: Box<dyn Write + Send + 'a>,
    /// What an error calls it.
    name: String,
    replacement: Option<Replacement>,
}

struct Replacement {
    new: NamedTempFile,
    target: PathBuf,
    /// The old file, if the new one cannot be given its access rights, and so must be copied into it.
    overwrite: Option<File>,
}

impl<'a> Output<'a> {
    pub(crate) fn stream(writer: impl Write + Send + 'a, name: &str) -> Self {
        Self { writer: Box::new(writer), name: name.into(), replacement: None }
    }

    pub(crate) fn create(path: &Path) -> Result<Self> {
        let name = quoted(path);
        let failed = |error| cannot("write", &name, error);
        let stream = |file| Self::stream(file, &name);
        let target = follow_links(path);
        #[cfg(unix)]
        if let Some(number) = descriptor(&target) {
            return duplicate(number).map(stream).map_err(failed);
        }
        // Opening the old file first means that one which may not be written is not replaced.
        let old = match File::options().write(true).open(path) {
            Ok(file) if file.metadata().map_err(failed)?.is_file() => Some(file),
            Ok(file) => return Ok(stream(file)),
            Err(error) if error.kind() == NotFound && path.file_name().is_some() => None,
            Err(error) => return Err(failed(error)),
        };
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        // No one else may open it before it has the old file's rights.
        #[cfg(unix)]
        options.mode(if old.is_some() { 0o600 } else { 0o666 });
        let made = tempfile::Builder::new().make_in(folder(&target), |name| options.open(name));
        let new = made.map_err(|error| folder_refused(&name, &target, error))?;
        let overwrite = old.filter(|old| copy_access(old, new.as_file()).is_err());
        let file = new.as_file().try_clone().map_err(failed)?;
        Ok(Self { replacement: Some(Replacement { new, target, overwrite }), ..stream(file) })
    }

    /// Writes a text, and a line break after it.
    pub(crate) fn write_line(&mut self, text: &str) -> Result<()> {
        writeln!(self.writer, "{text}").map_err(|error| cannot("write", &self.name, error))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let failed = |error| cannot("write", &self.name, error);
        self.writer.flush().map_err(failed)?;
        let Some(Replacement { mut new, target, overwrite }) = self.replacement else {
            return Ok(());
        };
        sync(new.as_file()).map_err(failed)?;
        let Some(mut old) = overwrite else {
            // Unlike tempfile's `persist`, this takes long paths on Windows.
            let renamed = fs::rename(&new, &target);
            new.disable_cleanup(renamed.is_ok());
            return renamed.map_err(|error| folder_refused(&self.name, &target, error));
        };
        let copied = new.rewind().and_then(|()| io::copy(&mut new, &mut old));
        copied.and_then(|length| old.set_len(length)).and_then(|()| sync(&old)).map_err(|error| {
            new.disable_cleanup(true);
            failed(error).within(format_args!("the new file is kept as {}", quoted(new.path())))
        })
    }
}

fn sync(file: &File) -> io::Result<()> {
    // On macOS, `sync_all` asks for more than a network share can do. Some can do nothing.
    #[cfg(unix)]
    return match rustix::fs::fsync(file) {
        Err(Errno::INVAL | Errno::NOTSUP) => Ok(()),
        synced => Ok(synced?),
    };
    #[cfg(not(unix))]
    file.sync_all()
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn folder_refused(name: &str, target: &Path, error: io::Error) -> Error {
    let place = format!("{name}: cannot put a new file in the folder {}", quoted(folder(target)));
    cannot("write", &place, error)
}

/// A link stays a link, and what it leads to is replaced. Opening the path will refuse a loop.
fn follow_links(path: &Path) -> PathBuf {
    let onward = |link: &PathBuf| match descriptor(link) {
        None => Some(folder(link).join(fs::read_link(link).ok()?)),
        Some(_) => None,
    };
    let links = std::iter::successors(std::path::absolute(path).ok(), onward);
    links.take(MAX_LINKS).last().unwrap_or_else(|| path.into())
}

/// The number in a path such as `/dev/fd/1`, which on Linux looks like a link to a file.
fn descriptor(path: &Path) -> Option<i32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (fs::canonicalize(folder(path)).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
}

/// Linux would open the path anew, with an offset of its own, and cannot open a socket at all.
#[cfg(unix)]
fn duplicate(descriptor: i32) -> io::Result<File> {
    if descriptor == 1 {
        io::stdout().flush()?;
    }
    let file = filedescriptor::FileDescriptor::dup(&descriptor).and_then(|copy| copy.as_file());
    file.map_err(|error| match error {
        filedescriptor::Error::Dup { source, .. } => source,
        other => io::Error::other(other),
    })
}

/// Gives `new` the group, access control list and mode of `old`, in an order that lets no one in.
#[cfg(target_os = "linux")]
fn copy_access(old: &File, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use std::os::unix::fs::{MetadataExt, fchown};

    const POSIX_LIST: &str = "system.posix_acl_access";
    let attribute = |file, name| {
        let mut value = vec![0; 1 << 16];
        match fgetxattr(file, name, &mut value[..]) {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(None),
            length => length.map(|length| Some(value[..length].to_vec())),
        }
    };
    if attribute(old, "system.nfs4_acl")?.or(attribute(old, "system.cifs_acl")?).is_some() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let metadata = old.metadata()?;
    fchown(new, None, Some(metadata.gid()))?;
    match attribute(old, POSIX_LIST)? {
        Some(list) => fsetxattr(new, POSIX_LIST, &list, XattrFlags::empty())?,
        // The folder may have given the new file a list.
        None if attribute(new, POSIX_LIST)?.is_some() => fremovexattr(new, POSIX_LIST)?,
        None => {}
    }
    // Only root may give a file away.
    _ = fchown(new, Some(metadata.uid()), None);
    new.set_permissions(metadata.permissions())
}

/// Elsewhere the standard library cannot see an access control list.
#[cfg(not(target_os = "linux"))]
fn copy_access(_old: &File, _new: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
