//! Imports between the folders of `src` point down.

use std::path::Path;

const LAYERS: [&str; 6] = ["support", "model", "games", "record", "search", "bulk"];

/// The first name after each `crate::` that is not this layer or one below it. A name exported by
/// `lib.rs` counts, as it could hide a higher layer. Comments and unit tests may name anything.
fn upward_imports(layer: usize, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap();
    let lines =
        code.lines().filter(|line| !line.trim().starts_with("//") && !line.contains("#[doc"));
    let paths = lines.flat_map(|line| line.split("crate::").skip(1));
    let names = paths.map(|path| path.split(|c: char| !c.is_alphanumeric()).next().unwrap());
    names.filter(|name| !LAYERS[..=layer].contains(name)).map(String::from).collect()
}

/// A file at `depth` 1 is directly in its layer's folder.
fn check_folder(layer: usize, folder: &Path, depth: usize) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check_folder(layer, &path, depth + 1);
        }
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        assert_eq!(upward_imports(layer, &source), [""; 0], "{path:?}");
        let to_the_root = "super::".repeat(depth + usize::from(!path.ends_with("mod.rs")));
        assert!(!source.contains(&to_the_root), "{path:?} leaves its layer through super");
    }
}

#[test]
fn no_import_points_up() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(source.read_dir().unwrap().count(), LAYERS.len() + 1, "lib.rs and the layers");
    for (layer, name) in LAYERS.iter().enumerate() {
        check_folder(layer, &source.join(name), 1);
    }
}

#[test]
fn an_upward_import_is_noticed() {
    let source = "use crate::support::Rng;\nuse crate::games::Dam;\nuse crate::{Game, Rng};";
    assert_eq!(upward_imports(1, source), ["games", ""]);
}
