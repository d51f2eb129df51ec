//! The committed header must be what cbindgen makes of the source.

use std::path::Path;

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
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);

    let path = root.join("../include/papan.h");
    if std::env::var_os("PAPAN_BLESS").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(
        std::fs::read(path).unwrap() == fresh,
        "include/papan.h is stale; renew it with PAPAN_BLESS=1 cargo test -p papan-ffi"
    );
}
