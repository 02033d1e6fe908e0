//! Where programs take secrets, from their manuals.

use Form::{Login, Pair, Pairs, Prefixed, Whole};
use Place::{Apart, Attached, Flag, Input, Last, Nth, Operands, Setting, SharedInput};

/// Where among a program's arguments the secret stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The value of one of these flags: `-p x`, `-px` or `--pass=x`.
    Flag(&'static str),
    /// Only `-p x`, where `-port` is another flag.
    Apart(&'static str),
    /// Only `-px`. In `-p x` the second word is an operand.
    Attached(&'static str),
    /// This operand, counted from 0 after the subcommand.
    Nth(usize),
    /// The last operand, if there are at least this many.
    Last(usize),
    Operands,
    /// The operand after one that is a secret's name.
    Setting,
    /// What is piped in.
    Input,
    /// What is piped in, which the command that the program runs may read instead.
    SharedInput,
}

/// Which part of the argument is secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Whole,
    /// What follows the first of this character, as in `user:password`.
    Login(char),
    /// `name=secret`
    Pair,
    /// `a=secret; b=secret`
    Pairs,
    /// What follows this, where another prefix would name a file or a variable.
    Prefixed(&'static str),
}

/// A command, the place and form of its secret, and a sample in which `PW` is that secret and `!` means a warning.
/// A command is a program, then subcommands and flags that must be there. `|` separates alternatives,
/// and `*` stands for any ending.
pub type Usage = (&'static str, Place, Form, &'static str);

#[rustfmt::skip]
pub const USAGES: &[Usage] = &[
    // The web
    ("curl", Flag("-u -U --user --proxy-user -E --cert"), Login(':'), "curl -su me:PW h"),
    ("curl", Flag("-b --cookie"), Pairs, "curl -b 'a=PW; b=PW' h"),
    ("curl", Flag("--oauth2-bearer --pass --tlspassword"), Whole, "curl --oauth2-bearer PW h"),
    ("wget", Flag("--password --http-password --ftp-password --proxy-password"), Whole, "wget --password PW h"),
    ("http|https|xh", Flag("-a --auth"), Login(':'), "http -a me:PW h"),
    ("http|https|xh bearer", Flag("-a --auth"), Whole, "! http -A bearer -a PW h"),
    ("ab", Flag("-A -P"), Login(':'), "ab -A me:PW h"),
    ("hey", Flag("-a"), Login(':'), "hey -a me:PW h"),
    ("lftp", Flag("-u --user"), Login(','), "lftp -u me,PW h"),
    ("ncftp|ncftpget|ncftpput|yt-dlp|youtube-dl", Flag("-p"), Whole, "ncftpput -u me -p PW h . a"),
    ("wscat", Flag("--auth"), Login(':'), "wscat --auth me:PW -c h"),
    ("ngrok add-authtoken|authtoken|add-api-key", Nth(0), Whole, "ngrok authtoken PW"),
    ("swaks", Flag("-ap --auth-password"), Whole, "swaks -au me -ap PW"),
    ("sendemail|sendEmail", Flag("-xp"), Whole, "sendemail -xu me -xp PW"),
    ("agent-browser|playwright-cli fill|type", Setting, Whole, "agent-browser fill '#password' PW"),
    // Databases and queues
    (MYSQL, Attached("-p"), Whole, "mysql -uroot -pPW db"),
    ("mysqladmin|mariadb-admin password", Nth(0), Whole, "mysqladmin password PW"),
    (MONGO, Flag("-p --password"), Whole, "mongosh -u me -p PW"),
    ("redis-cli|valkey-cli|keydb-cli|redis-benchmark", Flag("-a --pass"), Whole, "redis-cli -a PW ping"),
    ("redis-cli|valkey-cli auth|AUTH", Last(1), Whole, "redis-cli AUTH me PW"),
    ("redis-cli|valkey-cli config|CONFIG set|SET", Setting, Whole, "redis-cli config set requirepass PW"),
    ("redis-cli|valkey-cli acl|ACL", Operands, Prefixed(">"), "redis-cli ACL SETUSER me on '>PW'"),
    ("redis-server|valkey-server", Flag("--requirepass --masterauth"), Whole, "redis-server --requirepass PW"),
    ("sqlcmd|bcp|osql|tsql|mssql-cli", Flag("-P -Z -z"), Whole, "sqlcmd -S h -U sa -P PW"),
    ("sqlplus|expdp|impdp|sqlldr|rman", Operands, Login('/'), "sqlplus me/PW@db"),
    ("cqlsh|cypher-shell|beeline|couchbase-cli", Flag("-p --password"), Whole, "cqlsh -u me -p PW"),
    ("clickhouse-client|clickhouse", Flag("--password"), Whole, "clickhouse-client --password PW"),
    ("influx", Apart("-t --token -p --password -password"), Whole, "influx query -t PW"),
    ("isql|iusql", Nth(2), Whole, "isql dsn me PW"),
    ("vsql", Flag("-w"), Whole, "vsql -U me -w PW"),
    ("nodetool", Flag("-pw"), Whole, "nodetool -u me -pw PW status"),
    ("db2 connect using", Nth(0), Whole, "db2 connect using PW"),
    ("neo4j-admin set-initial-password", Nth(0), Whole, "neo4j-admin set-initial-password PW"),
    ("etcdctl", Flag("--user"), Login(':'), "etcdctl --user me:PW get a"),
    ("rabbitmqctl add_user|change_password|authenticate_user", Nth(1), Whole, "rabbitmqctl add_user me PW"),
    ("rabbitmqadmin", Flag("-p --password"), Whole, "rabbitmqadmin -u me -p PW list queues"),
    ("mosquitto_pub|mosquitto_sub|mosquitto_rr", Flag("-P --pw"), Whole, "mosquitto_sub -u me -P PW"),
    ("mosquitto_passwd -b", Last(3), Whole, "mosquitto_passwd -b file me PW"),
    (LDAP, Flag("-w"), Whole, "ldapsearch -x -w PW"),
    ("ldappasswd|slappasswd", Flag("-s -a"), Whole, "slappasswd -s PW"),
    // Containers, clouds and secret stores
    ("docker|podman|buildah|skopeo|nerdctl|oras|crane|cosign|oc|cf|az|fly login", Flag("-p --password"), Whole, "oc login -p PW"),
    ("helm registry|repo login|add", Flag("-p --password"), Whole, "helm registry login h -p PW"),
    ("docker|podman|buildah|skopeo|nerdctl|oras|crane|helm --password-stdin", Input, Whole, "echo PW | docker login --password-stdin"),
    ("docker|podman secret create", Input, Whole, "echo PW | docker secret create a -"),
    ("skopeo|podman|buildah", Flag("--creds --src-creds --dest-creds"), Login(':'), "skopeo copy --creds me:PW a b"),
    ("kubectl|oc create secret", Flag("--from-literal"), Pair, "kubectl create secret generic a --from-literal=b=PW"),
    ("kubectl|oc create secret", Flag("--docker-password"), Whole, "kubectl create secret docker-registry a --docker-password PW"),
    ("oc|argocd|cargo|hf|huggingface-cli login|publish", Flag("--token --password"), Whole, "cargo publish --token PW"),
    ("gh secret set", Flag("-b --body"), Whole, "gh secret set A --body PW"),
    ("gh secret set", Input, Whole, "echo PW | gh secret set A"),
    ("oc|az|cf|npm|mysql_config_editor login|set", Input, Whole, "echo PW | oc login -u me"),
    ("gh|glab auth login", Input, Whole, "gh auth login --with-token <<< PW"),
    ("glab auth login", Flag("-t --token"), Whole, "glab auth login -t PW"),
    ("vault|bao login", Nth(0), Whole, "vault login PW"),
    ("vault|bao login", Input, Whole, "echo PW | vault login -"),
    ("vault|bao operator unseal", Nth(0), Whole, "vault operator unseal PW"),
    ("vault|bao kv put|patch", Operands, Pair, "vault kv put secret/a b=PW"),
    ("aws configure set", Setting, Whole, "aws configure set aws_secret_access_key PW"),
    ("aws secretsmanager", Flag("--secret-string --secret-binary"), Whole, "aws secretsmanager put-secret-value --secret-string PW"),
    ("aws ssm put-parameter SecureString|--type=SecureString", Flag("--value"), Whole, "! aws ssm put-parameter --value PW --type SecureString"),
    ("aws rds|iam|redshift|cognito-idp", Flag("--password --master-user-password"), Whole, "aws rds create-db-instance --master-user-password PW"),
    ("az keyvault secret set", Flag("--value"), Whole, "az keyvault secret set -n a --value PW"),
    ("az sql|mysql|postgres|acr|vm|ad|storage", Flag("-p --password --admin-password --account-key"), Whole, "az sql server create -u me -p PW"),
    ("gcloud secrets create|versions", Input, Whole, "echo -n PW | gcloud secrets create a --data-file=-"),
    ("kubectl|kubeadm|liquibase|jf|jfrog", Flag("--token --password --access-token"), Whole, "kubectl --token PW get pods"),
    ("stripe|tailscale|fastlane", Flag("--api-key --api_key --authkey --auth-key"), Whole, "tailscale up --authkey PW"),
    ("cloudflared service install", Nth(0), Whole, "cloudflared service install PW"),
    ("grafana-cli|grafana admin reset-admin-password", Nth(0), Whole, "grafana-cli admin reset-admin-password PW"),
    ("doctl", Flag("-t --access-token"), Whole, "doctl auth init -t PW"),
    ("vercel", Flag("-t --token"), Whole, "vercel deploy -t PW"),
    ("wrangler|vercel|firebase secret|env|functions:secrets:set", Input, Whole, "echo PW | wrangler secret put A"),
    ("fly|flyctl|supabase|doppler|infisical|modal secrets|secret set|create", Operands, Pair, "fly secrets set A=PW"),
    ("doppler secrets set", Nth(1), Whole, "doppler secrets set A PW"),
    ("dotnet user-secrets set", Nth(1), Whole, "dotnet user-secrets set A PW"),
    ("pulumi config set --secret", Last(2), Whole, "pulumi config set --secret a PW"),
    ("ansible-vault encrypt_string", Nth(0), Whole, "ansible-vault encrypt_string PW --name a"),
    ("mc alias|config set|add", Last(4), Whole, "mc alias set a h me PW"),
    ("rclone obscure", Nth(0), Whole, "rclone obscure PW"),
    ("rclone config create|update|password", Setting, Whole, "rclone config create a sftp pass PW"),
    ("bw unlock", Nth(0), Whole, "bw unlock PW"),
    ("bw login", Nth(1), Whole, "bw login me PW"),
    ("bw|op", Flag("--session"), Whole, "bw list items --session PW"),
    ("pass|gopass|op|secret-tool|keyring insert|signin|store|set", Input, Whole, "echo PW | pass insert -e a"),
    ("security add-generic-password|add-internet-password", Flag("-w"), Whole, "security add-generic-password -s a -w PW"),
    ("security unlock-keychain|create-keychain", Flag("-p"), Whole, "security unlock-keychain -p PW"),
    ("security set-key-partition-list", Flag("-k"), Whole, "security set-key-partition-list -k PW"),
    ("security import", Flag("-P"), Whole, "security import a.p12 -P PW"),
    // Package registries and settings
    ("twine|poetry|uv|hatch|pdm upload|publish", Flag("-p --password --token"), Whole, "twine upload -p PW dist/a"),
    ("poetry config", Setting, Whole, "poetry config pypi-token.pypi PW"),
    ("poetry|composer config http-basic.*", Nth(1), Whole, "poetry config http-basic.a me PW"),
    ("xcrun altool|notarytool", Apart("-p --password"), Whole, "xcrun altool -u me -p PW"),
    ("cargo|snyk login|auth", Nth(0), Whole, "cargo login PW"),
    ("cargo login", Input, Whole, "echo PW | cargo login"),
    ("npm|pnpm|yarn|pip|gcloud|git|composer|bundle|netlify|dotenv config|set|env:set", Setting, Whole, "npm config set //h/:_authToken PW"),
    ("npm|pnpm|yarn", Flag("--otp"), Whole, "npm publish --otp PW"),
    ("bundle config", Last(2), Login(':'), "bundle config gems.example.com me:PW"),
    ("dotnet nuget push", Flag("-k --api-key"), Whole, "dotnet nuget push a -k PW"),
    ("nuget|choco push|apikey", Apart("-k --api-key -ApiKey"), Whole, "nuget push a -ApiKey PW"),
    ("dotnet nuget add|update", Flag("-p --password"), Whole, "dotnet nuget add source h -p PW"),
    ("nuget setapikey|setApiKey", Nth(0), Whole, "nuget setapikey PW"),
    ("vsce|ovsx", Flag("-p --pat"), Whole, "vsce publish -p PW"),
    ("conan user|login|remote", Flag("-p --password"), Whole, "conan user -p PW me"),
    ("codecov|anaconda", Flag("-t --token"), Whole, "codecov -t PW"),
    ("wandb login", Nth(0), Whole, "wandb login PW"),
    ("svn", Flag("--password"), Whole, "svn co h --password PW"),
    ("p4", Flag("-P"), Whole, "p4 -P PW sync"),
    ("setx|setenv|launchctl", Setting, Whole, "setx API_KEY PW"),
    ("set -x|-gx|-Ux", Setting, Whole, "set -gx API_KEY PW"),
    // Keys, certificates and archives
    ("keytool|jarsigner", Flag(KEYTOOL), Whole, "keytool -list -storepass PW"),
    ("openssl|apksigner", Flag("-pass -passin -passout -password --ks-pass --key-pass"), Prefixed("pass:"), "openssl rsa -passin pass:PW"),
    ("openssl", Apart("-k -K -hmac -psk"), Whole, "openssl enc -aes-256-cbc -k PW"),
    ("openssl passwd", Last(1), Whole, "openssl passwd -6 PW"),
    ("openssl -stdin|stdin", Input, Whole, "echo PW | openssl passwd -stdin"),
    ("ssh-keygen", Flag("-N -P"), Whole, "ssh-keygen -t ed25519 -N PW"),
    ("gpg|gpg2", Flag("--passphrase"), Whole, "gpg --batch --passphrase PW -c a"),
    ("gpg|gpg2 --passphrase-fd|--passphrase-fd=0", Input, Whole, "echo PW | gpg --passphrase-fd 0 -d a"),
    ("pk12util", Flag("-W -K"), Whole, "pk12util -i a.p12 -W PW"),
    ("signtool|certutil", Apart("/p -p"), Whole, "signtool sign /f a.pfx /p PW a.exe"),
    ("pkcs11-tool|ykman|yubico-piv-tool", Flag("--pin --so-pin"), Whole, "pkcs11-tool --pin PW"),
    ("oathtool", Last(1), Whole, "oathtool --totp -b PW"),
    ("zip|unzip|zipcloak", Flag("-P --password"), Whole, "zip -rP PW a.zip a"),
    ("7z|7za|7zr|7zz|rar|unrar", Attached("-p -hp"), Whole, "7z x -pPW a.7z"),
    ("pdftk", Flag("input_pw user_pw owner_pw"), Whole, "pdftk a.pdf input_pw PW output b.pdf"),
    ("pdftotext|pdfinfo|pdftoppm", Flag("-upw -opw"), Whole, "pdftotext -upw PW a.pdf"),
    ("cryptsetup|kinit|passwd|smbpasswd|vncpasswd|mkpasswd|htpasswd|openconnect", Input, Whole, "echo PW | kinit me"),
    // Accounts and remote machines
    ("sudo -S|--stdin", SharedInput, Whole, "echo PW | sudo -S apt update"),
    ("su", SharedInput, Whole, "! echo PW | su -c id"),
    ("chpasswd|base64", Input, Login(':'), "echo me:PW | chpasswd"),
    ("useradd|usermod|groupadd", Flag("-p --password"), Whole, "useradd -m -p PW me"),
    ("htpasswd -b", Last(2), Whole, "htpasswd -bc file me PW"),
    ("mkpasswd", Last(1), Whole, "mkpasswd PW"),
    ("sshpass", Flag("-p"), Whole, "sshpass -p PW ssh -p 22 h"),
    ("plink|pscp|psftp|putty", Flag("-pw"), Whole, "plink -pw PW h"),
    ("smbclient|rpcclient|smbget|net|samba-tool", Flag("-U --user"), Login('%'), "smbclient //h/a -U me%PW"),
    ("net user", Nth(1), Whole, "net user me PW /add"),
    ("net use /user:*", Nth(0), Whole, "! net use Z: share /user:me PW"),
    ("dscl -passwd", Last(2), Whole, "dscl . -passwd /Users/me PW"),
    ("xfreerdp|wfreerdp", Operands, Prefixed("/p:"), "xfreerdp /u:me /p:PW"),
    ("rdesktop|evil-winrm|psexec", Apart("-p"), Whole, "rdesktop -u me -p PW h"),
    ("ipmitool", Flag("-P"), Whole, "ipmitool -U me -P PW power status"),
    ("snmpget|snmpwalk|snmpset|snmpbulkwalk", Flag("-c -A -X"), Whole, "snmpwalk -v2c -c PW h"),
    ("nmcli", Flag("password wifi-sec.psk 802-11-wireless-security.psk"), Whole, "nmcli dev wifi connect a password PW"),
    ("wpa_passphrase", Nth(1), Whole, "wpa_passphrase home PW"),
    ("networksetup -setairportnetwork", Last(3), Whole, "networksetup -setairportnetwork en0 home PW"),
    ("ConvertTo-SecureString", Last(1), Whole, "ConvertTo-SecureString PW -AsPlainText -Force"),
];

const MYSQL: &str = "mysql|mysqldump|mysqladmin|mysqlimport|mysqlcheck|mysqlshow|mysqlpump|mysqlbinlog|mysqlsh|mycli\
    |mariadb|mariadb-dump|mariadb-admin";
const MONGO: &str = "mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|mongostat|mongotop|mongofiles";
const LDAP: &str = "ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd|ldapcompare";
const KEYTOOL: &str = "-storepass -keypass -srcstorepass -deststorepass -srckeypass -destkeypass -new";

/// Flags that take no value: the letters that can be clustered, then long ones. Any other flag may take the next word.
pub const SWITCHES: &[(&str, &str, &str)] = &[
    ("curl", "0123456#afgGiIjJkLlnNOpqRsSvZ", "--silent --fail --location --insecure"),
    (MYSQL, "ABCEfHnNqrstvX", ""),
    (MONGO, "v", "--quiet --tls --ssl --gzip"),
    (LDAP, "cLnQvxZ", ""),
    ("redis-cli|valkey-cli|keydb-cli", "23ce", "--tls --raw --insecure"),
    ("sqlcmd", "bCeEIW", ""),
    ("zip|unzip", "0123456789ejloqruvy", ""),
    ("htpasswd", "25bBcdimnpsv", ""),
    ("mosquitto_passwd", "bc", ""),
    ("useradd|usermod", "mMNrU", ""),
    ("ssh-keygen", "opqy", ""),
    ("sshpass", "ev", ""),
    ("set", "gUx", ""),
    ("sudo", "AbEHknPS", ""),
    ("gpg|gpg2", "acdq", "--batch --yes --quiet --symmetric --decrypt"),
    ("keytool", "v", "-list -noprompt -genkeypair -genkey -importcert -import -importkeystore -storepasswd -cacerts"),
    ("openssl", "156ade", "-aes-256-cbc -aes256 -des3 -pbkdf2 -export -nodes -noout -sha256 -apr1"),
    ("oathtool", "b", "--totp --base32"),
    ("pulumi", "", "--secret --path"),
    ("az", "", "--service-principal"),
    ("dscl", "", "-passwd"),
    ("networksetup", "", "-setairportnetwork"),
    ("ConvertTo-SecureString", "", "-AsPlainText -Force -String"),
];

/// Programs whose flags end where the command that they run begins, and those of their flags that take a value.
pub const WRAPPERS: &[(&str, &str)] = &[
    ("sudo|doas", "-u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir"),
    ("sshpass", "-p -f -d -P"),
    ("env", "-u -C -S -a --unset --chdir"),
    ("time|nohup|exec|command|npx|uvx|bunx|if|then|else|do|while|until|!|{", "-a -o -f -p --package --from --with"),
    ("timeout", "-k -s --kill-after --signal"),
    ("redis-cli|valkey-cli|keydb-cli", "-h -p -s -a -u -n -r -i -d -D -t --user --pass --cacert --cert --key --sni"),
];

/// Programs that make nothing of their input, should `sudo` need no password and leave it to them.
pub const IGNORE_INPUT: &str =
    "apt|apt-get|dnf|yum|apk|pacman|snap|systemctl|service|journalctl|mkdir|ls|id|whoami|true";

/// Programs whose arguments are never a command, though one may be a program's name.
pub const RUN_NOTHING: &str = "ls|cd|mkdir|which|man|tar|du|apt|apt-get|brew|systemctl";
