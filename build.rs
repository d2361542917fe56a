//! Lists the Printers under `printers/`, so that adding a built-in Printer takes no Rust.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=printers");
    let mut entries = Vec::new();
    for project in fs::read_dir("printers")? {
        let project = project?.path();
        for entry in fs::read_dir(&project)? {
            if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".yaml") {
                let file = format!("/{}/{name}.yaml", project.display());
                entries.push(format!(
                    "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?})))"
                ));
            }
        }
    }
    entries.sort();
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("printers.rs"),
        format!("&[{}]", entries.join(",\n")),
    )?;
    Ok(())
}
