//! The committed header must be what cbindgen makes of the source.

use std::fs;
use std::path::{Path, PathBuf};

/// A copy of the source in which `Out` and `Flag` are types that cbindgen knows.
fn source_for_cbindgen(root: &Path) -> PathBuf {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("header");
    fs::create_dir_all(&copy).unwrap();
    for file in fs::read_dir(root.join("src")).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(file.path()).unwrap();
        assert!(!text.contains("&mut MaybeUninit"), "{file:?}: a result may overlap, so use Out");
        fs::write(
            copy.join(file.file_name()),
            text.replace("<Out<", "<NonNull<").replace("[Flag;", "[bool;"),
        )
        .unwrap();
    }
    copy.join("lib.rs")
}

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    config.after_includes = Some(format!(
        "\n// The version of this header. papan_version gives that of the library.\n\
         #define PAPAN_VERSION \"{}\"\n\
         #define PAPAN_VERSION_MAJOR {}\n\
         #define PAPAN_VERSION_MINOR {}\n\
         #define PAPAN_VERSION_PATCH {}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ));
    let builder = cbindgen::Builder::new().with_config(config).with_src(source_for_cbindgen(root));
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);

    let path = root.join("../include/papan.h");
    if std::env::var_os("PAPAN_BLESS").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == fresh,
        "include/papan.h is stale; renew it with PAPAN_BLESS=1 cargo test -p papan-ffi"
    );
}
