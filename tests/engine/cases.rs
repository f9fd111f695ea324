//! The language's tests are card tests: every file in `tests/cases/` is a pack by itself.

use std::fs;

use cardscript::Content;

#[test]
fn every_case_passes() {
    let (mut passed, mut failures) = (0, Vec::new());
    for file in fs::read_dir("tests/cases").unwrap() {
        match Content::builder().load(file.unwrap().path()) {
            Err(mistakes) => failures.push(mistakes.to_string()),
            Ok(content) => {
                for test in content.tests() {
                    match test.run() {
                        Ok(()) => passed += 1,
                        Err(failure) => failures.push(format!("{}\n{failure}", test.name())),
                    }
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}\n{passed} passed, {} failed", failures.join("\n"), failures.len());
    assert!(passed > 100);
}
