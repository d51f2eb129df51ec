//! Names the shared library, so that programs record its ABI version and not a path.

/// Raised only by a change that breaks linked programs. `CMakeLists.txt` reads it from here.
const ABI_VERSION: u32 = 1;

fn main() {
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!(
            "cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libpapan.{ABI_VERSION}.dylib"
        );
    } else if target("OS") == "android" {
        // An app's package may hold only libraries whose names end in ".so".
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libpapan.so");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libpapan.so.{ABI_VERSION}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
