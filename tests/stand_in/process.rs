//! The bot's process, pointed at the stand-in and at nothing else.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use super::{Discord, TOKEN, wait_until};

pub struct Bot {
    pub process: Child,
    log: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
}

impl Discord {
    /// Starts `program serve` with only the token, the stand-in's addresses and `env` set.
    pub fn spawn(&self, program: impl AsRef<Path>, env: &[(&str, &str)]) -> Bot {
        let address = &self.shared.address;
        let mut command = Command::new(program.as_ref());
        command.arg("serve").env_clear().env("DISCORD_TOKEN", TOKEN);
        command
            .env("DISCORD_API_URL", format!("http://{address}"))
            .env("DISCORD_GATEWAY_URL", format!("ws://{address}"));
        let mut process = command.envs(env.iter().copied()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, log) =
            (BufReader::new(process.stderr.take().unwrap()).lines(), Arc::<Mutex<String>>::default());
        let kept = Arc::clone(&log);
        let reader = std::thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| kept.lock().unwrap().extend([&line, "\n"]));
        });
        Bot { process, log, reader: Some(reader) }
    }
}

impl Bot {
    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    /// The body of `/health` or `/metrics`, and whether the status was a success.
    pub fn get(&self, discord: &Discord, path: &str) -> (bool, String) {
        let url = format!("http://{}/{path}", self.health_address());
        let got = discord.runtime.block_on(async {
            let response = reqwest::Client::builder().no_proxy().build()?.get(url).send().await?;
            reqwest::Result::Ok((response.status().is_success(), response.text().await?))
        });
        got.unwrap()
    }

    pub fn health_address(&self) -> String {
        const SIGN: &str = "metrics are at http://";
        self.wait_for_log(SIGN);
        self.log().lines().find_map(|line| line.split_once(SIGN)).unwrap().1.to_owned()
    }

    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        wait_until(&format!("the log says {text:?}"), || self.log().contains(text));
    }

    #[track_caller]
    pub fn ready(mut self) -> Self {
        wait_until("the bot is ready", || {
            assert!(self.process.try_wait().unwrap().is_none(), "the bot ended:\n{}", self.log());
            self.log().contains("is ready")
        });
        self
    }

    /// Waits for the process to end by itself, and returns its status and its log.
    #[track_caller]
    pub fn ended(&mut self) -> (Option<i32>, String) {
        wait_until("the bot ends", || self.process.try_wait().unwrap().is_some());
        self.reader.take().map(JoinHandle::join);
        (self.process.wait().unwrap().code(), self.log())
    }

    pub fn terminate(&self) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -TERM {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.ended();
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("The bot's log:\n{log}");
        } else {
            assert!(
                !log.contains(TOKEN) && !log.contains("interaction-token"),
                "the log holds a token:\n{log}"
            );
        }
    }
}
