//! The CEL environment: the cel crate's extensions, the macro `cel.bind`, and our intrinsics.

use std::sync::{Arc, LazyLock};

use cel::common::ast::{ComprehensionExpr, Expr, ListExpr};
use cel::parser::{Macro, Parser};
use cel::{Context, Env, IdedExpr, extensions};

use super::intrinsics;
use super::syntax::{boolean, name_of, node};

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
    let _ = env.add_macro(bind_macro());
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

fn bind_macro() -> Macro {
    Macro::receiver("bind", 3, |helper, target, args| {
        if !is_cel_namespace(target.as_ref()) {
            return Ok(None);
        }
        let Ok([name, value, body]) = <[_; 3]>::try_from(std::mem::take(args)) else {
            return Ok(None);
        };
        let Expr::Ident(bound) = name.expr else {
            return Err(helper.new_error(name.id, "the first argument of cel.bind must be a name"));
        };
        Ok(Some(helper.next_expr(Expr::Comprehension(Box::new(
            binding(bound, value, body),
        )))))
    })
}

pub(super) fn is_cel_namespace(target: Option<&IdedExpr>) -> bool {
    target.and_then(name_of) == Some("cel")
}

/// `cel.bind(name, value, body)`, as a loop of no turns whose accumulator is the name.
pub(super) fn binding(name: String, value: IdedExpr, body: IdedExpr) -> ComprehensionExpr {
    ComprehensionExpr {
        iter_range: node(Expr::List(ListExpr::default())),
        iter_var: "#unused".to_owned(),
        iter_var2: None,
        accu_var: name,
        accu_init: value,
        loop_cond: boolean(false),
        loop_step: boolean(false),
        result: body,
    }
}
