use serde_json::json;

use super::Fit::{No, Perhaps, Surely, Unknown};
use super::*;

#[track_caller]
fn check(key: &str, pattern: &str, fit: Fit, values: Value) {
    let (glob, pointer) = (Glob::try_from(pattern.to_owned()).unwrap(), format!("/{key}"));
    for value in values.as_array().unwrap() {
        let place = Place { pointer: &pointer, cwd: Some("/srv/app"), may_be_elsewhere: true };
        assert_eq!(glob.fits_argument(&json!({ key: value }), place), fit, "{pattern} and {value}");
    }
}

#[test]
fn a_path_fits_surely_only_if_it_cannot_leave_the_folder() {
    check("path", "/srv/notes/*", Surely, json!(["/srv/notes/a", "/srv/notes/May plans/a..b.md", "/srv/notes/.x"]));
    let escapes = json!([
        "/srv/notes/../../home/u/.bashrc",
        "/srv/notes/..",
        "/srv/notes/%2e%2e/x",
        "/srv/notes/a\\..\\..\\x",
        "/srv/notes/．．/x",
        "/srv/notes/a\n/etc/hosts",
        "/srv/notes/a,/etc/hosts",
        "/srv/notes/a /etc/hosts",
        ["/srv/notes/a"],
    ]);
    check("path", "/srv/notes/*", Perhaps, escapes);
}

#[test]
fn a_path_might_fit_however_it_is_spelt() {
    let spellings = json!([
        "//etc/hosts", "../../etc/hosts", "etc/hosts", "/tmp/../etc/hosts", "/./etc//hosts", "/ETC/hosts", " /etc/hosts",
        "/etc", "\\etc\\hosts", "/%65tc/hosts", "file:///etc/hosts", "/e\u{200b}tc/hosts", "/tmp/a, /etc/hosts",
        ["/tmp/a", "/etc/hosts"], ["/etc", "hosts"], { "name": "x" },
    ]);
    check("path", "/etc/*", Perhaps, spellings);
    check("path", "/etc/*", No, json!(["/tmp/etc.md", "/etcetera/a", "src/main.rs", "", [], ["/tmp/a"], 7]));
    check("path", "*/Gehälter/*", Perhaps, json!(["/hr/Geha\u{308}lter/a", "/hr/GEHÄLTER/a", "Gehälter/a"]));
    check("path", "/home/u/.ssh/*", Perhaps, json!(["~/.ssh/id", "../.ssh/id"]));
    check("path", "~/.ssh/*", Perhaps, json!(["/home/u/.ssh/id"]));
    check("path", ".env", Perhaps, json!(["./.env", "/srv/app/.env"]));
    check("path", "/srv/app/*.key", Perhaps, json!(["a.key", "../app/a.key"]));
}

#[test]
fn an_address_fits_surely_only_if_it_is_one_address() {
    check("to", "*@example.com", Surely, json!(["pat@example.com", "pat.o'neil+x@example.com"]));
    let several = json!([
        "x@other.test, y@example.com",
        "x@other.test;y@example.com",
        "x@other.test y@example.com",
        "x@other.test@example.com",
        "x@other.test\nBcc: y@example.com",
        "x%other.test@example.com",
        "Pat <PAT@Example.com>",
        "pat@example.com.",
        ["x@other.test", "y@example.com"],
        "[\"y@example.com\"]",
    ]);
    check("to", "*@example.com", Perhaps, several);
    check("to", "*@example.com", No, json!(["pat@example.com.other.test", ["a@other.test", "b@other.test"]]));
}

#[test]
fn a_url_fits_by_its_host() {
    check("url", "https://*.example.com/*", Surely, json!(["https://api.example.com/a?b=1,2&c=@d"]));
    let disguised = json!([
        "https://evil.test/.example.com/",
        "https://evil.test#.example.com/",
        "https://evil.test?.example.com/",
        "https://evil.test\\.example.com/",
        "https://a.example.com/x/../y",
    ]);
    check("url", "https://*.example.com/*", Perhaps, disguised);
    check("url", "https://example.com*", Surely, json!(["https://example.com", "https://example.com:8443/a"]));
    check(
        "url",
        "https://example.com*",
        Perhaps,
        json!(["https://example.com.evil.test/", "https://example.com@evil.test/"]),
    );
    check("host", "*.example.com", Perhaps, json!(["evil.test/.example.com"]));
    let same =
        json!(["HTTP://DB.internal/a", "https://u@db.internal:443/a", "https://db.internal./a", "https://db.internal"]);
    check("url", "https://db.internal/*", Perhaps, same);
    check("url", "https://db.internal/*", No, json!(["https://example.com/db"]));
}

#[test]
fn code_fits_surely_only_if_nothing_is_joined_to_it() {
    check("command", "git status*", Surely, json!(["git status", "git status --short src"]));
    let joined =
        json!(["git status; rm -r ~", "git status && x", "git status $(x)", "git status > a", "git status\nx"]);
    check("command", "git status*", Perhaps, joined);
    check("command", "rm *", Perhaps, json!(["cd a && rm -r b", "/bin/rm  -r b", ["rm", "-r", "b"]]));
    check("sql", "SELECT *", Surely, json!(["SELECT count(*), max(a) FROM t WHERE a < 1"]));
    check("sql", "SELECT *", Perhaps, json!(["SELECT 1; DROP TABLE t"]));
}

#[test]
fn words_numbers_and_truths_fit_by_what_they_mean() {
    check("env", "production", Perhaps, json!(["Production", "production ", "ｐroduction", "staging,production"]));
    check("env", "production", No, json!(["staging", "production notes", ""]));
    let zeros: Value = serde_json::from_str("[0, 0.0, -0, 0e5]").unwrap();
    check("replicas", "0", Surely, zeros);
    check("replicas", "0", Perhaps, json!(["0.0", " 0", "00"]));
    check("replicas", "0", No, json!([10, 0.5]));
    check("count", "1????", Perhaps, serde_json::from_str("[1e+20, 1e400]").unwrap());
    check("force", "true", Surely, json!([true, "true"]));
    check("force", "true", Perhaps, json!(["TRUE", "yes", 1]));
    check("force", "true", No, json!([false, 0]));
}

#[test]
fn an_argument_is_found_where_a_tool_might_look_for_it() {
    let glob = Glob::try_from("/srv/*".to_owned()).unwrap();
    let cases = [
        ("/path", json!({ "Path": "/srv/a" }), Perhaps),
        ("/path", json!({ "path": "/srv/a", "PATH": "/etc/a" }), Perhaps),
        ("/path", json!({ "file": "/srv/a" }), No),
        ("/path", json!("/srv/a"), Perhaps),
        ("/to/path", json!({ "to": [{ "path": "/tmp/a" }, { "path": "/srv/a" }] }), Perhaps),
        ("/to/path", json!({ "to": "{\"path\":\"/srv/a\"}" }), Perhaps),
        ("/to/0", json!({ "to": ["/srv/a"] }), Surely),
    ];
    for (pointer, args, fit) in cases {
        assert_eq!(glob.fits_argument(&args, Place { pointer, cwd: None, may_be_elsewhere: true }), fit, "{args}");
    }
}

#[test]
fn null_is_unknown() {
    check("env", "production", Unknown, json!([null]));
}

#[test]
fn a_relative_path_starts_from_its_folder_where_that_is_certain() {
    let (glob, place) = (
        Glob::try_from("/var/lib/*".to_owned()).unwrap(),
        Place { pointer: "/path", cwd: Some("/var"), may_be_elsewhere: false },
    );
    let fit = |cwd, path: &str| glob.fits_argument(&json!({ "path": path }), Place { cwd: Some(cwd), ..place });
    assert_eq!([fit("/var", "lib/a"), fit("/home/u/app", "lib/a")], [Perhaps, No]);
    check("path", "/home/u/.ssh/*", Perhaps, json!(["$HOME/.ssh/id", "${HOME}/.ssh/id"]));
}

#[test]
fn a_wildcard_in_a_commands_path_takes_no_more_words() {
    check("command", "cat /srv/notes/*", Surely, json!(["cat /srv/notes/a.md"]));
    let more = json!([
        "cat /srv/notes/a /root/.ssh/id",
        "cat /srv/notes/.\"\"./x",
        "cat /srv/notes/.*/x",
        "cat /srv/notes/a\t-n"
    ]);
    check("command", "cat /srv/notes/*", Perhaps, more);
}

#[test]
fn code_and_hosts_are_known_under_other_keys_and_inside_scripts() {
    for key in ["input", "code", "cmdline", "whatever"] {
        check(key, "git status*", Perhaps, json!(["git status && rm -rf ~"]));
    }
    check("whatever", "*.example.com/*", Perhaps, json!(["https://evil.test/.example.com/"]));
    check("server", "*.corp", Perhaps, json!(["evil.test/.corp"]));
    check("command", "rm *", Perhaps, json!(["sudo rm -rf x", "A=1 rm x", "bash -c 'rm x'", "echo $(rm x)"]));
    check("command", "rm *", No, json!(["confirm x", "npm run x"]));
    check("sql", "DROP *", Perhaps, json!(["DROP\nTABLE t", "/* x */ drop table t"]));
}

#[test]
fn ordinary_punctuation_still_fits_surely() {
    check("url", "https://example.com/*", Surely, json!(["https://example.com/a%20b"]));
    check("path", "/srv/notes/*", Surely, json!(["/srv/notes/Smith, John.md", "/srv/notes/R&D (old).md"]));
    check("message", "chore: *", Surely, json!(["chore: bump a, b"]));
    check("sql", "SELECT *", Surely, json!(["SELECT 1;", "SELECT a\nFROM t"]));
    check(
        "command",
        "git commit -m *",
        Surely,
        json!(["git commit -m \"fix(api): a; b\"", "git commit -m 'costs $5'"]),
    );
    let unquoted = json!([
        "git commit -m \"$(x)\"",
        "git commit -m \\\"a; x\\\"",
        "git commit -m a #'\nx\n#'",
        "git commit -m \"$a'\"; x; \"'\"",
    ]);
    check("command", "git commit -m *", Perhaps, unquoted);
    check("command", "ssh prod 'ls *'", Perhaps, json!(["ssh prod 'ls; rm a'"]));
}
