//! Tokens that are known by their shape alone.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::shape::is_words;
use crate::card::words::is_name_byte;

/// Each pattern, beside the start of a sample and how many more characters complete it.
/// All are a prefix and one run, so a failed match looks only a bounded way ahead.
const VENDORS: &[(&str, &str, usize)] = &[
    (r"needsyou_[\w-]{43,}", "needsyou_", 43),                        // this broker
    (r"tk_[A-Za-z0-9]{29}", "tk_", 29),                               // ntfy
    (r"(?:AKIA|ASIA)[A-Z0-9]{16}\b", "AKIA", 16),                     // AWS
    (r"gh[pousr]_[A-Za-z0-9]{20,}", "ghp_", 36),                      // GitHub
    (r"github_pat_\w{20,}", "github_pat_", 82),                       // GitHub, fine-grained
    (r"gl(?:pat|rt|dt|ptt)-[\w-]{20,}", "glpat-", 20),                // GitLab
    (r"sk-[\w-]{20,}", "sk-ant-api03-", 95),                          // Anthropic, OpenAI and others
    (r"[sr]k_(?:live|test)_[A-Za-z0-9]{10,}", "sk_live_", 24),        // Stripe
    (r"whsec_[A-Za-z0-9+/=]{20,}", "whsec_", 32),                     // webhook signing secrets
    (r"x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,}", "xoxb-12-34-", 24),    // Slack
    (r"AIza[\w-]{30,}", "AIza", 35),                                  // Google API key
    (r"ya29\.[\w-]{20,}", "ya29.", 60),                               // Google access token
    (r"GOCSPX-[\w-]{20,}", "GOCSPX-", 28),                            // Google client secret
    (r"(?:npm|hf|gsk|r8|ntn)_[A-Za-z0-9]{30,}", "npm_", 36),          // npm, Hugging Face, Groq, Replicate, Notion
    (r"pypi-AgE[\w-]{30,}", "pypi-AgE", 70),                          // PyPI
    (r"(?:xai|pplx)-[A-Za-z0-9]{40,}", "xai-", 80),                   // xAI, Perplexity
    (r"SG\.[\w-]{22}\.[\w-]{40,}", "SG.0123456789012345678901.", 43), // SendGrid
    (r"shp(?:at|ca|pa|ss)_[A-Fa-f0-9]{32}", "shpat_", 32),            // Shopify
    (r"do[opr]_v1_[A-Fa-f0-9]{40,}", "dop_v1_", 64),                  // DigitalOcean
    (r"lin_api_[A-Za-z0-9]{30,}", "lin_api_", 40),                    // Linear
    (r"hv[sb]\.[\w-]{24,}", "hvs.", 90),                              // Vault
    (r"tskey-[A-Za-z0-9-]{20,}", "tskey-auth-", 40),                  // Tailscale
    (r"dckr_pat_[\w-]{20,}", "dckr_pat_", 27),                        // Docker Hub
    (r"AGE-SECRET-KEY-1[A-Z0-9]{50,}", "AGE-SECRET-KEY-1", 58),       // age
    (r":AA[\w-]{33}", "123456789:AA", 33),                            // Telegram
    (r"hooks\.slack\.com/services/\w{1,16}/\w{1,16}/\w{16,}", "https://hooks.slack.com/services/T01/B01/", 24),
    (r"discord\.com/api/webhooks/\d{1,24}/[\w-]{30,}", "https://discord.com/api/webhooks/1234/", 68),
];

/// Searched for separately: it can fail after a long run, which among the others would take quadratic time.
const JWT: (&str, &str, usize) =
    (r"eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,}", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.", 43);

/// No token is shorter, and most text is: it never reaches the patterns, or waits for them to compile.
const SHORTEST: usize = 15;

static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let vendors = VENDORS.iter().map(|(pattern, ..)| *pattern).collect::<Vec<_>>().join("|");
    [vendors.as_str(), JWT.0].map(|pattern| {
        // A token begins a word, or follows an escaped line feed.
        let bounded = format!(r"(?:\b|\\n)(?:{pattern})");
        RegexBuilder::new(&bounded).unicode(false).build().expect("the patterns are valid")
    })
});

pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let patterns = if text.len() < SHORTEST { &[][..] } else { &PATTERNS[..] };
    patterns.iter().flat_map(|pattern| pattern.find_iter(text.as_bytes())).filter_map(|found| {
        let token = text[found.range()].trim_start_matches("\\n").trim_start_matches(':');
        let secret = if token.contains(".com/") { token.rsplit('/').next()? } else { token };
        // `sk-Customer-Portal-Redesign` is somebody's repository.
        let prefix = secret.bytes().take(9).position(|byte| b"-_.".contains(&byte)).unwrap_or(4);
        (!is_words(&secret[prefix..]) && !is_words(whole_name(&text[found.end() - secret.len() + prefix..])))
            .then(|| found.end() - secret.len()..found.end())
    })
}

/// A pattern may match only the start of a name, as `xoxb-customer` of `xoxb-customer_portal`.
fn whole_name(text: &str) -> &str {
    &text[..text.bytes().take(128).take_while(|byte| is_name_byte(*byte)).count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pattern_matches_its_sample_to_the_end_and_no_further() {
        for (pattern, start, more) in VENDORS.iter().chain([&JWT]) {
            let rest: String = "A1B2C3D4E5F6".chars().cycle().take(*more).collect();
            let text = format!("use {start}{rest}; ls");
            assert!(Regex::new(pattern).unwrap().is_match(text.as_bytes()), "{pattern}");
            let found: Vec<_> = tokens(&text).map(|token| &text[token]).collect();
            assert!(matches!(found[..], [token] if token.ends_with(&rest)), "{pattern} found {found:?}");
        }
    }

    #[test]
    fn a_name_made_of_words_is_no_token_under_any_prefix() {
        let names = [
            "Customer-Portal-Redesign-For-The-Northern-Sales-Region-2027",
            "customer_portal_redesign_for_the_northern_sales_region_v2",
            "CustomerPortalRedesignForNorthernSalesRegionAPIClient2027",
            "CUSTOMER-PORTAL-REDESIGN-Q4-NORTHERN-SALES-REGION",
            "k8s-oauth2-customer-portal-redesign-northern-sales-3f9a1c2b",
        ];
        let prefixes = VENDORS
            .iter()
            .map(|(_, start, _)| start.trim_end_matches("12-34-").trim_end_matches("AgE"))
            .chain(["sk-", "hf_", "xapp-", "sk_test_", "ASIA"]);
        for prefix in prefixes.filter(|prefix| !prefix.contains([':', '/']) && !prefix.starts_with("SG.")) {
            for name in names.map(|name| format!("acme/{prefix}{name}")) {
                assert_eq!(tokens(&name).next(), None, "{name}");
            }
        }
    }

    #[test]
    fn a_random_token_is_almost_never_taken_for_words() {
        use rand::prelude::*;
        let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
        let mut random = StdRng::seed_from_u64(1);
        let mut missed = |length: usize| {
            let mut body =
                || (0..length).map(|_| char::from(alphabet[random.random_range(..64_usize)])).collect::<String>();
            (0..50_000).filter(|_| is_words(&body())).count()
        };
        let (shortest, usual) = (missed(20), missed(36));
        assert!(shortest <= 10 && usual == 0, "{shortest} and {usual} of 50,000");
    }
}
