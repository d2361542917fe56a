//! The CEL environment: the cel crate's extensions, our macros and our intrinsics.

use std::sync::{Arc, LazyLock};

use cel::parser::Parser;
use cel::{Context, Env, extensions};

use super::{intrinsics, macros};

// Declaring fails only on a clash of names, which the tests of this module would show.
static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [
        extensions::strings,
        extensions::lists,
        extensions::math,
        extensions::encoders,
    ] {
        let _ = env.add_extension(extension);
    }
    for ours in macros::all() {
        let _ = env.add_macro(ours);
    }
    Arc::new(env)
});

static ROOT: LazyLock<Context<'static, 'static>> = LazyLock::new(|| {
    let mut root = Context::with_env(ENV.clone());
    intrinsics::declare(&mut root);
    root
});

pub fn parser() -> Parser {
    ENV.parser()
}

pub fn root() -> &'static Context<'static, 'static> {
    &ROOT
}
