//! Settings. A flag beats the environment, which beats the file.

mod file;
mod flags;
mod site;

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use directories::{BaseDirs, ProjectDirs};
pub use flags::Flags;
pub use site::Site;

use self::file::File;
use crate::clock::{DAY, Millis};
use crate::policy::Policy;
use crate::queue::Caps;
use crate::store::Location;
use crate::{mirror, notify};

const DEFAULT_PORT: u16 = 7411;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

/// Not `Debug`, since it holds secrets.
#[derive(Clone)]
pub struct Config {
    pub listen: SocketAddr,
    pub public_url: Site,
    pub data_dir: PathBuf,
    pub database: Location,
    pub admin_token: Option<String>,
    pub sweep: Duration,
    pub caps: Caps,
    pub rate_per_minute: u32,
    pub allowed_origins: Vec<String>,
    pub retain: Option<Millis>,
    pub log_format: LogFormat,
    pub policy: Policy,
    pub gateways: mirror::Settings,
    pub notify: Vec<notify::Table>,
}

impl Config {
    pub fn load(flags: &Flags) -> anyhow::Result<Self> {
        let (file, beside) = read_file(flags)?;
        macro_rules! setting {
            ($name:ident, $parse:expr) => {
                parsed(stringify!($name), &flags.$name, file.$name.as_ref().map(ToString::to_string), $parse)?
            };
        }
        let listen = setting!(listen, address).unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into());
        let data_dir = data_dir(flags, &file, &beside)?;
        let per_tenant = setting!(max_pending, at_least(1)).unwrap_or(500);
        let per_agent = setting!(max_pending_per_agent, at_least(1)).unwrap_or(100);
        let per_token = setting!(max_pending_per_token, at_least(1)).unwrap_or(per_agent.max(per_tenant / 2));
        let origins = Some(file.allowed_origins.join(","));
        Ok(Self {
            listen,
            public_url: setting!(public_url, Site::parse).unwrap_or_else(|| Site::listening_on(listen)),
            database: setting!(database_url, database).unwrap_or(Location::Sqlite(data_dir.join("needsyou.db"))),
            data_dir,
            admin_token: setting!(admin_token, admin_token),
            sweep: Duration::from_secs(setting!(sweep_seconds, at_least(1)).unwrap_or(30).into()),
            caps: Caps {
                per_tenant: per_tenant as usize,
                per_token: per_token as usize,
                per_agent: per_agent as usize,
            },
            rate_per_minute: setting!(rate_per_minute, at_least(0)).unwrap_or(600),
            allowed_origins: parsed("allowed_origins", &flags.allowed_origins, origins, site::origins)?
                .unwrap_or_default(),
            retain: setting!(retain_days, at_least(1)).map(|days| Millis::from(days) * DAY),
            log_format: setting!(log_format, |text| text.parse().or(Err("it must be text or json".into())))
                .unwrap_or_default(),
            gateways: mirror::Settings {
                url: setting!(gateway_url, |text| Ok(text.to_owned())),
                token: setting!(gateway_token, |text| Ok(text.to_owned())),
                tables: file.gateway,
                discover: true,
            },
            policy: Policy::new(file.tool),
            notify: file.notify,
        })
    }
}

/// The data folder that `needsyou serve` would use here with no flags.
pub fn default_data_dir() -> anyhow::Result<PathBuf> {
    let flags = Flags::default();
    let (file, beside) = if given(&flags.data_dir).is_some() { Default::default() } else { read_file(&flags)? };
    data_dir(&flags, &file, &beside)
}

pub fn config_dir() -> anyhow::Result<PathBuf> {
    Ok(user_folders()?.config_dir().to_owned())
}

fn user_folders() -> anyhow::Result<ProjectDirs> {
    ProjectDirs::from("", "", "needsyou").context("there is no home folder; set NEEDSYOU_DATA_DIR")
}

/// The file's settings, and its folder.
fn read_file(flags: &Flags) -> anyhow::Result<(File, PathBuf)> {
    let usual = || config_dir().ok().map(|dir| dir.join("needsyou.toml")).filter(|file| file.exists());
    match given(&flags.config).map(path).or_else(usual) {
        Some(file) => Ok((File::read(&file)?, file.parent().map(Path::to_owned).unwrap_or_default())),
        None => Ok(Default::default()),
    }
}

fn data_dir(flags: &Flags, file: &File, beside: &Path) -> anyhow::Result<PathBuf> {
    match given(&flags.data_dir).map(path).or_else(|| given(&file.data_dir).map(|dir| beside.join(path(dir)))) {
        Some(dir) => Ok(std::path::absolute(dir)?),
        None => Ok(user_folders()?.data_dir().to_owned()),
    }
}

/// No shell expands `~` in a file or a service's environment.
fn path(text: &str) -> PathBuf {
    text.strip_prefix("~/").zip(BaseDirs::new()).map_or_else(|| text.into(), |(rest, dirs)| dirs.home_dir().join(rest))
}

/// A value less the white space that pasting and `.env` files leave around it, unless it is blank.
fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

fn parsed<T>(
    name: &str,
    flag: &Option<String>,
    in_file: Option<String>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> anyhow::Result<Option<T>> {
    let source = match given(flag) {
        Some(_) => format!("NEEDSYOU_{} (--{})", name.to_uppercase(), name.replace('_', "-")),
        None => format!("{name} in the settings file"),
    };
    given(flag).or(given(&in_file)).map(parse).transpose().map_err(|cause| anyhow!("{source} is wrong: {cause}"))
}

fn database(url: &str) -> Result<Location, String> {
    Location::parse(url).map(|location| match location {
        Location::Sqlite(file) => Location::Sqlite(path(&file.to_string_lossy())),
        server => server,
    })
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.filter(|address| address.port() != 0).ok_or_else(|| format!("it must look like 127.0.0.1:{DEFAULT_PORT}"))
}

fn at_least(least: u32) -> impl Fn(&str) -> Result<u32, String> {
    move |text| {
        text.parse().ok().filter(|&number| number >= least).ok_or(format!("it must be a whole number, {least} or more"))
    }
}

fn admin_token(text: &str) -> Result<String, String> {
    match text {
        _ if text.len() < 16 => Err("it must have 16 or more characters".into()),
        _ if !text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) => Err("it must be plain ASCII".into()),
        _ => Ok(text.to_owned()),
    }
}
