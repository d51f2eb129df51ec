//! Opening a file, and replacing one all at once.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind::NotFound, Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

#[cfg(unix)]
use rustix::io::Errno;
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

/// A file that takes the place of any old one only when it is [finished](Self::finish).
#[derive(Debug)]
pub(crate) struct Replacement {
    file: BufWriter<File>,
    /// The temporary file and the file that it is to become. A stream is written directly.
    swap: Option<(TempPath, PathBuf)>,
    /// The old file, if a new one cannot be given its access rights, and so must be copied into it.
    overwrite: Option<File>,
    path: PathBuf,
}

impl Replacement {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let failed = |error| cannot("write", path, error);
        let stream = |file| Self {
            file: BufWriter::new(file),
            swap: None,
            overwrite: None,
            path: path.into(),
        };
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
        let (file, temporary) =
            made.map_err(|error| folder_refused(path, &target, error))?.into_parts();
        let overwrite = old.filter(|old| copy_access(old, &file).is_err());
        Ok(Self { swap: Some((temporary, target)), overwrite, ..stream(file) })
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|error| cannot("write", &self.path, error))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let failed = |error| cannot("write", &self.path, error);
        self.file.flush().map_err(failed)?;
        let Some((mut temporary, target)) = self.swap else { return Ok(()) };
        let new = self.file.get_mut();
        sync(new).map_err(failed)?;
        let Some(mut old) = self.overwrite else {
            // Unlike tempfile's `persist`, this takes long paths on Windows.
            let renamed = fs::rename(&temporary, &target);
            temporary.disable_cleanup(renamed.is_ok());
            return renamed.map_err(|error| folder_refused(&self.path, &target, error));
        };
        let copied = new.rewind().and_then(|()| io::copy(new, &mut old));
        copied.and_then(|length| old.set_len(length)).and_then(|()| sync(&old)).map_err(|error| {
            temporary.disable_cleanup(true);
            failed(error).within(format_args!("the new file is kept as {}", quoted(&temporary)))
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

fn folder_refused(path: &Path, target: &Path, error: io::Error) -> Error {
    cannot("put a new file in the folder", folder(target), error)
        .within(format_args!("cannot write {}", quoted(path)))
}

/// A link stays a link, and what it leads to is replaced. Opening the path will refuse a loop.
fn follow_links(path: &Path) -> PathBuf {
    let mut target = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        match fs::read_link(&target) {
            Ok(onward) if descriptor(&target).is_none() => target = folder(&target).join(onward),
            _ => break,
        }
    }
    target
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
