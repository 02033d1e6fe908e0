//! Where the login in an address ends.

use super::shell::{advance, is_inert};

/// How far past a `/` a password is followed.
const LONGEST_PASSWORD: usize = 128;

pub struct Login {
    /// The offset of its `@`.
    pub end: usize,
    /// Whether a client could find a host and a path in it instead.
    pub is_ambiguous: bool,
}

/// The login of the address whose `://` ends at `start`. People seldom encode a password's `/`, `#`, `?` or `@`, so
/// it runs on past them if what stands before cannot be a host.
pub fn login(text: &str, scheme: &str, start: usize) -> Option<Login> {
    let is_web = scheme.get(..4).is_some_and(|http| http.eq_ignore_ascii_case("http"));
    let is_part = |character: char| !character.is_whitespace() && !"\\\"'`".contains(character);
    let end = advance(text, start, |_, next| is_part(next) && next != '/' && !(is_web && "?#".contains(next)));
    let authority = &text[start..end];
    let standard = authority.rfind('@').map(|at| Login { end: start + at, is_ambiguous: false });
    let Some((user, rest)) = authority.split_once(':').filter(|(user, _)| !user.contains('[')) else { return standard };

    let host = rest.rsplit_once('@').map(|(_, host)| host);
    let is_port = rest.bytes().all(|byte| byte.is_ascii_digit());
    let names_a_host = match host {
        Some(host) => host.contains(['.', ':', '$']) || host == "localhost",
        None if is_port => is_web || user.contains(['.', '@']) || user == "localhost",
        None => !rest.starts_with(is_inert),
    };
    if names_a_host {
        return standard;
    }
    let tail = &text[end..advance(text, end, |at, next| is_part(next) && at < end + LONGEST_PASSWORD)];
    // `/@scope` and `?to=a@b` are parts of a path and a query.
    let at = tail.find('@').filter(|&at| !tail[..at].ends_with('/') || host.is_none() && !is_port);
    let at = at.filter(|&at| !(tail[..at].contains('?') && tail[..at].contains('=')));
    let is_ambiguous = host.is_some() || is_port || user.contains('.');
    at.map(|at| Login { end: end + at, is_ambiguous }).or(standard)
}
