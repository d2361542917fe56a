use super::*;
use crate::base::value::{Value, value};

fn object() -> Value {
    value!({
        "metadata": {"labels": {"kueue.x-k8s.io/queue-name": "main", "job-name": "a"}},
        "spec": {"n": 2, "gone": null, "empty": {}, "servers": [{"hosts": ["a", "b"], "w": 1.5}, {"hosts": ["c"]}]},
        "status": {"conditions": [{"type": "Ready", "status": "False", "reason": "Down"}]},
    })
}

fn run() -> Run {
    Run {
        fuel: 100_000,
        ..Run::default()
    }
}

fn cel(source: &str) -> Result<String, EvalError> {
    let related = ["denied".to_owned()];
    let compiled = Cel::compile(
        source,
        Names {
            related: &related,
            ..Names::default()
        },
    )
    .unwrap();
    let denied = Read::Related("denied".to_owned());
    let bindings = Bindings {
        object: &object(),
        locals: Vec::new(),
        reads: vec![(&denied, Bound::fault(EvalError::Unknown))],
    };
    compiled
        .evaluate(&bindings, &mut run())
        .map(|value| value.to_string())
}

fn path(source: &str) -> Result<String, EvalError> {
    Path::compile(source)
        .unwrap()
        .matches(&object(), &mut run())
        .map(|found| Value::from(found).to_string())
}

#[test]
fn cel_reads_objects() {
    for (source, expected) in [
        ("self.spec.n + 1", "3"),
        ("type(self.spec.n) == int && type(self.spec) == map", "true"),
        ("self.spec.map(key, key)", "empty, n, servers"),
        ("{'b': 1, 'c': 2, 'a': 3}.map(key, key)", "a, b, c"),
        ("{} == self.spec.empty && self.spec.empty in [{}]", "true"),
        ("self.spec.?gone.orValue('none')", "none"),
        ("has(self.nope.deeper) || self.spec.gone != null", "false"),
        ("self.spec.servers.sortBy(s, size(s.hosts))[0].hosts", "c"),
        ("cel.bind(x, self.spec.n, x * x)", "4"),
        ("math.greatest(self.spec.n, 1)", "2"),
        ("self.?spec.n.optMap(n, n + 1)", "3"),
        ("now + duration('90m')", "1970-01-01T01:30:00Z"),
        ("known(related.denied)", "false"),
        ("'a' + 'b' + text(1 + 2 + self.spec.n)", "ab5"),
        ("[1] + [] + self.spec.servers[0].hosts", "1, a, b"),
        ("self.spec == 'x' || self.spec.n != 2.0", "false"),
    ] {
        assert_eq!(cel(source).as_deref(), Ok(expected), "{source}");
    }
}

#[test]
fn lists_are_grouped_and_picked_from() {
    for (source, expected) in [
        (
            "grouped([['b', 1], ['a', 2], ['b', 3]])",
            "{key=b, values=[1, 3]}, {key=a, values=[2]}",
        ),
        (
            "self.status.conditions.having('type', 'Ready')[0].reason",
            "Down",
        ),
        (
            "size(self.spec.servers.having('w', 2)) + size(having(self.?nope, 'w', 2))",
            "0",
        ),
        ("isWide()", "false"),
    ] {
        assert_eq!(cel(source).as_deref(), Ok(expected), "{source}");
    }
    assert!(
        matches!(cel("grouped([1])"), Err(EvalError::Failed(cause)) if cause.contains("[key, value] pairs"))
    );
}

#[test]
fn absent_unknown_and_failed_are_told_apart() {
    for source in [
        "self.nope.x",
        "self.spec.gone.x",
        "self.spec.servers[5]",
        "'a' + self.spec.gone",
    ] {
        assert_eq!(cel(source), Err(EvalError::Absent), "{source}");
    }
    for source in [
        "size(related.denied) == 0",
        "related.?denied.orValue([])",
        "has(related.denied)",
    ] {
        assert_eq!(cel(source), Err(EvalError::Unknown), "{source}");
    }
    let mixed = "cannot add string and int; convert one of them".to_owned();
    assert_eq!(
        cel("'a' + 'b' + self.spec.n"),
        Err(EvalError::Failed(mixed))
    );
    assert_eq!(
        cel("1 / (self.spec.n - 2)"),
        Err(EvalError::Failed("division by zero".to_owned()))
    );
}

#[test]
fn runaways_are_stopped() {
    let doubled = |step: &str| format!("['x']{}", format!(".map(v, {step})").repeat(40));
    for source in [
        "lists.range(1000).map(a, lists.range(1000).map(b, lists.range(1000)))",
        "lists.range(1000).exists(a, lists.range(1000).exists(b, false)) || true",
        "lists.range(9223372036854775807)",
        "cel.bind(s, lists.range(2000).join(), s.replace('', s).replace('', s))",
        "cel.bind(s, lists.range(2000).join(), lists.range(9000).join(s))",
        &doubled("v + v"),
        &doubled("[v, v]"),
        &doubled("{'a': v, 'b': v}"),
    ] {
        assert_eq!(cel(source), Err(EvalError::Runaway), "{source}");
    }
    let fan = Path::compile(&format!("${}", "[0,0,0,0,0,0,0,0]".repeat(12))).unwrap();
    let nest = (0..12).fold(Value::Int(1), |inner, _| vec![inner].into());
    assert_eq!(fan.matches(&nest, &mut run()), Err(EvalError::Runaway));
}

#[test]
fn a_copy_is_paid_for_though_the_call_that_wanted_it_fails() {
    for waste in [
        "cut(big[?0], self.nope)",
        "big[?0] + self.nope",
        "big + 1",
        "big[?0] == self.nope",
        "text(big)",
    ] {
        let source = format!(
            "cel.bind(big, [lists.range(2000)], lists.range(200).all(i, ({waste}) == 0 || true))"
        );
        assert_eq!(cel(&source), Err(EvalError::Runaway), "{source}");
    }
}

#[test]
fn compile_errors_have_a_position() {
    let error = |source: &str| {
        Cel::compile(source, Names::default())
            .unwrap_err()
            .remove(0)
    };
    assert_eq!(error("self.a +\n  * 2").offset, 11);
    assert_eq!(
        error("1 + slef.a"),
        CompileError {
            cause: "unknown name \"slef\"; did you mean \"self\"?".into(),
            offset: 4
        }
    );
    assert!(
        error("self.a.jion()")
            .cause
            .ends_with("did you mean \"join\"?")
    );
    assert!(error("variables.x").cause.starts_with("unknown variable"));
    assert!(error("cut('a')").cause.contains("cut(textOrList, limit)"));
    assert_eq!(
        Path::compile(".spec.my-key[?(@.a=]").unwrap_err().offset,
        18
    );
}

#[test]
fn paths_take_both_dialects() {
    for (source, expected) in [
        (r".metadata.labels.kueue\.x-k8s\.io/queue-name", "main"),
        (r".metadata.labels['kueue.x-k8s.io/queue-name']", "main"),
        (
            r#"$.metadata.labels["kueue\.x-k8s\.io/queue-name"]"#,
            "main",
        ),
        ("{ .metadata.labels.job-name }", "a"),
        ("spec.n", "2"),
        ("{@.spec.n}", "2"),
        ("{.spec.servers[?(.w >= +1.05)].hosts[01]}", "b"),
        (r"{.metadata.labels['job\-name']}", "a"),
        ("{.spec.servers[].hosts[]}", "a"),
        (".spec.servers[*].hosts[*]", "a, b, c"),
        ("$.spec.servers.[?(@.w > 1.25)].hosts[-1:]", "b"),
        ("..reason", "Down"),
        (
            r#".status.conditions[?(@.type=="Ready" && @.status=='False')].reason"#,
            "Down",
        ),
        ("$.spec.servers[?length(@.hosts) == 1].hosts[0]", "c"),
        (".spec.gone", ""),
    ] {
        assert_eq!(path(source).as_deref(), Ok(expected), "{source}");
    }
}

/// Evaluates as a summary does, answering between passes that every part is ready.
/// Returns the value, the number of passes, and the fuel that they used together.
fn with_answers(source: &str, parts: usize) -> (String, usize, i64) {
    const FUEL: i64 = 10_000_000;
    let part = |n: usize| value!({"kind": "Part", "metadata": {"name": n.to_string()}});
    let object = Value::map([("parts", (0..parts).map(part).collect())]);
    let params = vec!["list".to_owned()];
    let names = Names {
        locals: &params,
        ..Names::default()
    };
    let body = Cel::compile("list.all(p, state(p) == 'Ready')", names).unwrap();
    let functions = [Function {
        name: "allReady".to_owned(),
        params,
        body,
    }];
    let names = Names {
        functions: &functions,
        ..Names::default()
    };
    let compiled = Cel::compile(source, names).unwrap();
    let bindings = Bindings {
        object: &object,
        locals: Vec::new(),
        reads: Vec::new(),
    };
    let mut run = Run {
        fuel: FUEL,
        functions: functions.into(),
        ..Run::default()
    };
    let mut passes = 0;
    loop {
        passes += 1;
        let result = compiled.evaluate(&bindings, &mut run);
        if run.asked.is_empty() {
            return (result.unwrap().to_string(), passes, FUEL - run.fuel);
        }
        for (question, about) in std::mem::take(&mut run.asked) {
            let answer = value!({"state": "Ready", "message": "a:b", "quota": 1});
            run.answers.insert(question, &about, Ok(answer));
        }
    }
}

#[test]
fn a_loop_asks_about_all_its_elements_in_one_pass() {
    for (source, expected, passes) in [
        ("self.parts.all(p, state(p) == 'Ready')", "true", 2),
        ("self.parts.exists(p, state(p) != 'Ready')", "false", 2),
        ("self.parts.exists_one(p, queue(p).quota == 1)", "false", 2),
        (
            "size(self.parts.filter(p, message(p).split(':')[1] == 'b'))",
            "1000",
            2,
        ),
        ("self.parts.map(p, queue(p).quota).sum()", "1000", 2),
        (
            "self.parts.map(p, state(p) == 'Ready', queue(p).quota).sum()",
            "1000",
            3,
        ),
        ("size(self.parts.sortBy(p, queue(p).quota))", "1000", 2),
        (
            "self.parts.all(p, state(p) == 'Ready' && queue(p).quota == 1)",
            "true",
            3,
        ),
        (
            "self.parts.all(p, [p].exists(q, state(q) == 'Ready'))",
            "true",
            2,
        ),
        ("self.parts.all(p, allReady([p]))", "true", 2),
    ] {
        let (value, taken, fuel) = with_answers(source, 1000);
        assert_eq!((value.as_str(), taken), (expected, passes), "{source}");
        let (_, _, fuel_for_a_tenth) = with_answers(source, 100);
        assert!(fuel <= 11 * fuel_for_a_tenth, "{source}");
    }
}

#[test]
fn kubernetes_escapes_stand_for_keys_and_not_for_variables() {
    for (source, expected) in [
        ("self.metadata.labels.job__dash__name", "a"),
        (
            "self.metadata.?labels.?kueue__dot__x__dash__k8s__dot__io__slash__queue__dash__name",
            "main",
        ),
        (
            "{'in': 1, '__name__': 2}.__in__ + {'__name__': 2}.__name__",
            "3",
        ),
        ("{'a__dot__b': 1}['a__dot__b']", "1"),
    ] {
        assert_eq!(cel(source).as_deref(), Ok(expected), "{source}");
    }
    let variables = ["a__dot__b".to_owned()];
    let names = Names {
        variables: &variables,
        ..Names::default()
    };
    let compiled = Cel::compile_trusted("[variables.a__dot__b, self.a__dash__b]", names).unwrap();
    assert_eq!(Vec::from_iter(compiled.paths), [["a-b"]]);
}

#[test]
fn loops_with_two_variables_are_ordered_and_bounded() {
    let pairs = "{'b': 1, 'c': 2, 'a': 3}.transformList(k, v, k + string(v))";
    assert_eq!(cel(pairs).as_deref(), Ok("a3, b1, c2"));
    assert_eq!(
        cel("self.spec.transformList(k, v, k)").as_deref(),
        Ok("empty, n, servers")
    );
    assert_eq!(cel("self.nope.all(k, v, true)"), Err(EvalError::Absent));
    let long = "size(lists.range(2000).transformMap(i, v, v))";
    assert_eq!(cel(long).as_deref(), Ok("2000"));
    let doubled = format!("['x']{}", ".transformMap(k, v, [v, v])".repeat(30));
    for source in [
        "lists.range(1000).all(i, a, lists.range(1000).all(j, b, true))",
        &doubled,
    ] {
        assert_eq!(cel(source), Err(EvalError::Runaway), "{source}");
    }
    for source in [
        "[1].all(a, a, true)",
        "[1].all(a, 1, true)",
        "[1].all(a, self, true)",
    ] {
        assert!(Cel::compile(source, Names::default()).is_err(), "{source}");
    }
}
