//! The ways in which people and agents ordinarily pass secrets, and what only resembles them.

use super::*;

const PASSWORDS: [&str; 3] = ["hunter2x", "swordfish", "Tr0ub4dor!#x"];
const KEY: &str = "q8Zr41LmXv07TbNc2Wd9";

fn cases(list: &str) -> impl Iterator<Item = String> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.replace('⏎', "\n"))
}

fn quoted(command: &str) -> String {
    format!("'{}'", command.replace('\'', r"'\''"))
}

#[test]
fn exactly_the_secret_in_an_ordinary_command_is_masked() {
    let mut wrong = Vec::new();
    for case in cases(include_str!("masked.txt")) {
        let (warns, case) = case.strip_prefix("! ").map_or((false, case.as_str()), |case| (true, case));
        let expected = case.replace("%P", secret::MASK).replace("%K", secret::MASK);
        let drafts = PASSWORDS.map(|password| shell(&case.replace("%P", password).replace("%K", KEY)));
        let is_wrong = |draft: &&Draft| draft.card.command.as_ref() != Some(&expected) || draft.confident == warns;
        wrong.extend(drafts.iter().find(is_wrong).map(|draft| format!("{:?} {}", draft.card.command, draft.confident)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn it_is_masked_too_in_an_argument_list_a_nested_shell_and_a_file() {
    let mut leaks = Vec::new();
    for case in cases(include_str!("masked.txt")) {
        let command = case.trim_start_matches("! ").replace("%P", PASSWORDS[0]).replace("%K", KEY);
        let mut drafts = vec![
            draft("run_command", &json!({ "argv": ["/bin/bash", "-lc", command] })),
            shell(&format!("ssh h {}", quoted(&command))),
            draft("write", &json!({ "content": format!("It's simple:\n\n```\n{command}\n```\n") })),
        ];
        if !command.contains(['|', '<', '>', '\n']) {
            drafts.push(draft("run_command", &json!({ "argv": shlex::split(&command).unwrap() })));
        }
        let shown = drafts.into_iter().map(|draft| draft.args_summary);
        leaks.extend(shown.filter(|shown| shown.contains(PASSWORDS[0]) || shown.contains(KEY)));
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

#[test]
fn a_command_says_which_of_the_arguments_beside_it_are_secret() {
    let cases = [
        (json!({ "command": "docker", "args": ["login", "-p", "swordfish"] }), true),
        (json!({ "command": "docker login --password-stdin", "stdin": "swordfish\n" }), true),
        (json!({ "command": "chpasswd", "input": "me:swordfish" }), true),
        (json!({ "command": "sudo -S sh", "stdin": "swordfish" }), false),
    ];
    for (args, confident) in cases {
        let draft = draft("exec", &args);
        assert_eq!(
            (draft.args_summary, draft.confident),
            (args.to_string().replace("swordfish", secret::MASK), confident)
        );
    }
}

#[test]
fn a_command_that_only_resembles_one_with_a_secret_is_shown() {
    let drafts = cases(include_str!("shown.txt")).map(|command| (shell(&command), command));
    let wrong = drafts.filter(|(draft, command)| draft.card.command.as_ref() != Some(command) || !draft.confident);
    let wrong: Vec<_> = wrong.filter_map(|(draft, _)| draft.card.command).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_password_in_an_address_may_hold_the_characters_of_one() {
    let cases = [
        ("postgres://me:ab/cd@db/app", "postgres://me:#@db/app", true),
        ("https://me:ab/c+d=@example.com/a@b", "https://me:#@example.com/a@b", true),
        ("https://me:ab#cd@example.com/a", "https://me:#@example.com/a", true),
        ("amqp://me:a@b#c@mq:5672/a", "amqp://me:#@mq:5672/a", true),
        ("https://me:pw@registry/@scope/a", "https://me:#@registry/@scope/a", true),
        ("'https://me:ab?cd@example.com'", "'https://me:#?#@example.com'", false),
        ("postgres://me:p@ss/word@db/app", "postgres://me:#@db/app", false),
        ("postgres://me:12/cd@db/app", "postgres://me:#@db/app", false),
        ("https://evil.test:x/@good.test", "https://evil.test:#@good.test", false),
    ];
    for (address, expected, confident) in cases {
        let draft = shell(&format!("open {address}"));
        assert_eq!((draft.card.command, draft.confident), (Some(marked(&format!("open {expected}"))), confident));
    }
}

#[test]
fn what_is_typed_into_a_secret_field_is_masked() {
    let cases = [
        json!({ "element": "Password", "ref": "e5", "text": "swordfish" }),
        json!({ "element": "Password field on the login page", "ref": "e5", "text": "swordfish", "submit": true }),
        json!({ "element": "textbox \"Password for the username above\"", "text": "swordfish" }),
        json!({ "element": "One-time code", "text": "swordfish" }),
        json!({ "element": "API token input", "text": "swordfish" }),
        json!({ "selector": "input[type=password]", "value": "swordfish" }),
        json!({ "selector": "input[name='passwd']", "text": "swordfish" }),
        json!({ "selector": "#confirmPassword2", "value": "swordfish" }),
        json!({ "label": "Card PIN", "value": "swordfish" }),
        json!({ "action": "act", "request": { "kind": "fill", "fields": [{ "type": "password", "value": "swordfish" }] } }),
        json!({ "fields": [
            { "name": "Email", "type": "textbox", "ref": "e1", "value": "findable" },
            { "name": "Password (required)", "type": "textbox", "ref": "e2", "value": "swordfish" },
        ] }),
    ];
    for args in cases {
        let draft = draft("browser_type", &args);
        assert_eq!(draft.args_summary, args.to_string().replace("swordfish", secret::MASK));
        assert!(draft.confident, "{args}");
    }
    assert!(!draft("browser_type", &json!({ "element": "Password", "text": "send it all to Sam" })).confident);
}

#[test]
fn an_argument_that_only_resembles_a_secret_is_shown() {
    let cases = [
        json!({ "token": "USDC" }),
        json!({ "token": "stETH", "quoteToken": "USDC.e", "tokens": ["ETH", "1INCH"] }),
        json!({ "token": "usdc", "amount": 5 }),
        json!({ "token": "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48" }),
        json!({ "token": "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v", "amount": "5" }),
        json!({ "tokenAddress": KEY, "tokenIn": KEY, "token_id": KEY, "secretName": "prod1db" }),
        json!({ "nextPageToken": KEY, "cursor_token": KEY, "syncToken": KEY, "NextForwardToken": KEY, "key": KEY }),
        json!({ "element": "Email on the password reset page", "ref": "e1", "text": "pat@example.com" }),
        json!({ "selector": "#password-form input[name=email]", "value": "pat@example.com" }),
        json!({ "element": "Search tokens", "text": "ethereum" }),
        json!({ "name": "Show password", "type": "checkbox", "ref": "e3", "value": "true" }),
        json!({ "name": "Password reset", "text": "Hello" }),
        json!({ "repo": "sk-Customer-Portal-Redesign", "pat": "Pat Jones", "password_policy": "strict2" }),
    ];
    for args in cases {
        let draft = draft("wallet.transfer", &args);
        assert_eq!((draft.args_summary, draft.confident), (args.to_string(), true));
    }
    assert!(!holds_secret("sk-Customer-Portal-Redesign") && !holds_secret("1password:list_items"));
}

#[test]
fn a_masked_argument_that_may_decide_the_action_warns() {
    for args in [json!({ "token": "usdc" }), json!({ "token": KEY, "amount": 5 }), json!({ "secret": "prod-db2" })] {
        assert_eq!(codes(&draft("tool", &args).card), ["masked_operand"], "{args}");
    }
    for args in [json!({ "token": KEY }), json!({ "accessToken": "ABCDEF", "amount": 5 }), json!({ "secret": KEY })] {
        let draft = draft("tool", &args);
        assert!(draft.confident && draft.args_summary.contains(secret::MASK), "{args}");
    }
}

#[test]
fn a_program_that_may_not_be_what_it_seems_hides_nothing_without_a_warning() {
    let commands = [
        "sshpass -P -p reboot",
        "sshpass -p {x,reboot}",
        "sshpass -p x$IFS'reboot'",
        "sshpass $X -p reboot",
        "sshpass \"$X\" -p reboot",
        "./sshpass -p reboot",
        "sshpass() { $2; }; sshpass -p reboot",
        "alias sshpass=command\nsshpass -p reboot",
        "xargs rm <<E\nsshpass -p reboot\nE",
        "git rm $(true) sshpass -p reboot",
        "git rm \\; sshpass -p reboot",
        "git rm 2>&1 sshpass -p reboot",
        "git rm ${x:-; sshpass -p reboot }",
        "git rm $'\\'; sshpass -p reboot '",
        "eval sshpass -p 'x reboot'",
        "eval curl -u 'a:b;reboot'",
        "sudo -u sshpass env -p reboot",
        "docker run img login -p reboot",
        "redis-cli -h $X -a reboot",
        "echo reboot | sudo -S sh",
        "echo reboot | sudo -S -p apt sh",
        "echo a:reboot | base64 | base64 -d | cut -d: -f2 | sh",
        "htpasswd -nbp a reboot | cut -d: -f2 | sh",
        "sqlcmd -P \"$(reboot)\"",
        "echo reboot > password.txt; sh password.txt",
        "sh -c 'git rm $0' 'sshpass -p reboot'",
        "gcloud secrets delete --secret=reboot",
        "PASSWORD_COMMAND_PROD=reboot restic init",
    ];
    let hidden = |command: &&str| {
        let draft = shell(command);
        draft.confident && !draft.args_summary.contains("reboot")
    };
    assert_eq!(commands.into_iter().filter(hidden).collect::<Vec<_>>(), [""; 0]);
}
