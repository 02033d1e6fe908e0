// A real PostgreSQL on loopback, in a scratch folder.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { atExit, freePort, scratch, until } from "./check.mjs";

const bin = fs.globSync("/usr/lib/postgresql/*/bin").sort().at(-1);
/** PostgreSQL refuses to run as root. */
const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export class Postgres {
  dir = scratch();
  #databases = 0;

  /** `settings` are extra server parameters, such as `{ fsync: "off" }`. */
  static async start(settings = {}) {
    const server = Object.assign(new Postgres(), { settings, port: await freePort() });
    if (user.uid) fs.chownSync(server.dir, user.uid, user.gid);
    server.#run("initdb", ["-D", server.dir, "-U", "needsyou", "-A", "trust", "-E", "UTF8", "--no-sync"]);
    atExit(() => server.process.kill("SIGQUIT"));
    await server.launch();
    return server;
  }

  async launch() {
    fs.rmSync(path.join(this.dir, "standby.signal"), { force: true });
    this.#spawn(this.settings);
    await until("PostgreSQL", () => Promise.try(() => this.sql(this.url(), "SELECT 1")).catch(() => false), 30000);
  }

  /** Starts, and never gets as far as letting anyone in. */
  launchHalfway() {
    fs.writeFileSync(path.join(this.dir, "standby.signal"), "");
    this.#spawn({ ...this.settings, hot_standby: "off" });
  }

  #spawn(more) {
    const settings = { port: this.port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...more };
    const args = Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
    this.process = spawn(path.join(bin, "postgres"), ["-D", this.dir, ...args], {
      ...this.#options(),
      stdio: "ignore",
    });
    this.process.unref();
  }

  /** Stops at once with no checkpoint, as a crash would. */
  async kill() {
    this.process.ref();
    this.process.kill("SIGQUIT");
    await once(this.process, "exit");
  }

  /** Refuses any connection without TLS from now on. Gives the file of the authority that signed for 127.0.0.1. */
  async requireTls() {
    const certify = (name, ...more) => {
      const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
      const args = ["req", "-x509", ...key, "-out", `${name}.crt`, "-subj", `/CN=${name}`, ...more];
      execFileSync("openssl", args, { ...this.#options(), stdio: "pipe" });
    };
    certify("authority");
    const extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
    certify("server", "-CA", "authority.crt", "-CAkey", "authority.key", ...extensions);
    fs.writeFileSync(path.join(this.dir, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
    this.settings = { ...this.settings, ssl: "on" };
    await this.kill();
    await this.launch();
    return path.join(this.dir, "authority.crt");
  }

  /** Adds a user who must give `password`. */
  async addUser(name, password) {
    this.sql(this.url(), `CREATE ROLE ${name} SUPERUSER LOGIN PASSWORD '${password}'`);
    const rules = `host all ${name} 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n`;
    fs.writeFileSync(path.join(this.dir, "pg_hba.conf"), rules);
    await this.kill();
    await this.launch();
  }

  /** Puts PgBouncer in front, with its defaults, which pool by session. Gives its port. */
  async pooler(name, password) {
    const port = await freePort();
    const settings = [
      "[databases]",
      `* = host=127.0.0.1 port=${this.port}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${port}`,
      "unix_socket_dir =",
      "auth_type = scram-sha-256",
      "auth_file = users.txt",
      "server_login_retry = 1",
    ];
    fs.writeFileSync(path.join(this.dir, "pgbouncer.ini"), `${settings.join("\n")}\n`);
    fs.writeFileSync(path.join(this.dir, "users.txt"), `"${name}" "${password}"\n`);
    const pooler = spawn("/usr/sbin/pgbouncer", ["pgbouncer.ini"], { ...this.#options(), stdio: "ignore" });
    pooler.unref();
    atExit(() => pooler.kill("SIGKILL"));
    const url = `postgres://${name}:${password}@127.0.0.1:${port}/postgres`;
    await until("PgBouncer", () => Promise.try(() => this.sql(url, "SELECT 1")).catch(() => false), 30000);
    return port;
  }

  url(database = "postgres") {
    return `postgres://needsyou@127.0.0.1:${this.port}/${database}`;
  }

  /** Makes an empty database and gives its URL. */
  database() {
    const name = `queue_${++this.#databases}`;
    this.sql(this.url(), `CREATE DATABASE ${name}`);
    return this.url(name);
  }

  /** Runs SQL and gives its rows as text. */
  sql(url, input) {
    return this.#run("psql", ["-XAtq", "-v", "ON_ERROR_STOP=1", url], { input }).trim();
  }

  /** A database as SQL text. */
  dump(url) {
    return this.#run("pg_dump", ["--inserts", "--no-owner", "--no-privileges", url]);
  }

  #options() {
    return { ...user, cwd: this.dir, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  }

  #run(program, args, more) {
    return execFileSync(path.join(bin, program), args, {
      ...this.#options(),
      encoding: "utf8",
      stdio: "pipe",
      ...more,
    });
  }
}

let shared;

/** The URL of a new, empty database on this process's own server. */
export async function postgresUrl() {
  shared ??= Postgres.start();
  return (await shared).database();
}
