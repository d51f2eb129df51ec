//! The encoding that a caller names.

use std::io::Read;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::text::{quote, tidy};
use crate::support::{ErrorKind, Result};

/// Python's names that the Encoding Standard lacks, without their separators, and its labels.
const ALIASES: [(&str, &str); 12] = [
    ("utf8sig", "utf-8"),
    ("utf16", "utf-16"),
    ("utf16le", "utf-16le"),
    ("utf16be", "utf-16be"),
    ("latin", "latin1"),
    ("latin9", "iso-8859-15"),
    ("macroman", "macintosh"),
    ("maccyrillic", "x-mac-cyrillic"),
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
];

pub(super) fn named(label: &str) -> Result<&'static Encoding> {
    let name = tidy(label).unwrap_or_default();
    let bare = name.replace(['-', '_', ' '], "");
    let alias = ALIASES.iter().find(|alias| alias.0 == bare).map_or(&*bare, |alias| alias.1);
    [&name, &*name.replace(['_', ' '], "-"), alias]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or_else(|| {
            ErrorKind::Argument.because(format_args!(
                "{} is not a known encoding, such as utf-8, latin-1 or cp1251",
                quote(label)
            ))
        })
}

/// Turns a source into UTF-8. A byte-order mark outranks `encoding`, as it cannot be mistaken.
pub(super) fn to_utf8<R: Read>(source: R, encoding: &'static Encoding) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(source)
}
