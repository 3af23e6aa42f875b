//! `ders serve`, over HTTP. The page's own behaviour is tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::driver::{Course, DERS, has, lacks};

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn of(course: &Course) -> Self {
        Self::after("", course)
    }

    /// `prelude` runs in the server's shell.
    fn after(prelude: &str, course: &Course) -> Self {
        let mut shell = std::process::Command::new("bash");
        shell.args(["-c", &format!("{prelude}\nexec '{DERS}' serve --port 0")]).current_dir(course.path(""));
        let (mut child, mut line) =
            (shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    fn open(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream
    }

    fn request(&self, start: &str, headers: &str, body: &str) -> String {
        let mut response = String::new();
        self.open(start, headers, body).read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    fn act(&self, action: &str, path: &str, text: &str) -> String {
        let body = json!({ "action": action, "lesson": "a", "path": path, "text": text }).to_string();
        self.request(
            "POST /_ders/panel",
            &format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json", self.host),
            &body,
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn it_serves_only_the_site_and_only_to_itself() {
    let course = Course::of("# Ders\n\n![r](r.png) {{ n }}", "n = 1");
    course.write("lessons/a/r.png", "resim").write("lessons/a/gizli.txt", "gizli");
    let server = Server::of(&course);
    assert!(server.host.starts_with("127.0.0.1:"));
    for (path, content) in [
        ("/", "href=\"a.html\""),
        ("/a.html", "data-expression=\"n\""),
        ("/a/r.png", "resim"),
        ("/assets/search-index.js", "Ders"),
    ] {
        has(&server.get(path), &["200 OK", content]);
    }
    for path in [
        "/a/gizli.txt",
        "/a/params.toml",
        "/lessons/a/lesson.md",
        "/a/../lessons/a/gizli.txt",
        "/assets/%2e%2e/lessons/a/gizli.txt",
        "/b.html",
    ] {
        has(&server.get(path), &["404"]);
    }
    has(&server.request("GET /a.html", "Host: example.org", ""), &["403"]);
    let change = json!({ "action": "set", "lesson": "a", "path": "n", "text": "2" }).to_string();
    has(
        &server.request(
            "POST /_ders/panel",
            &format!("Host: {}\r\nOrigin: http://example.org\r\nContent-Type: application/json", server.host),
            &change,
        ),
        &["403"],
    );
    has(
        &server.request("POST /_ders/panel", &format!("Host: {}\r\nContent-Type: text/plain", server.host), &change),
        &["415"],
    );
    has(&server.get("/a.html"), &[">1</span>"]);
    assert!(!course.path("out").exists());
}

#[test]
fn saves_show_and_nothing_runs_without_cause() {
    let course = Course::of("Eski {{ m.n }}", "[m]\ncommand = [\"sh\", \"m.sh\"]\nn = 1");
    course.write("lessons/a/m.sh", "echo >> ../../../runs; cat");
    let server = Server::of(&course);
    let events = server.open("GET /_ders/events", &format!("Host: {}", server.host), "");
    events.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut changes = BufReader::new(&events).lines().map_while(Result::ok).filter(|line| line.starts_with("data"));
    assert!(changes.next().is_some());
    for word in ["Yeni", "Son"] {
        course.write("gecici", format!("{word} {{{{ m.n }}}}")).shell("mv gecici lessons/a/lesson.md").ok();
        assert!(changes.next().is_some());
        has(&server.get("/a.html"), &[word]);
    }
    events.set_read_timeout(Some(Duration::from_millis(500))).unwrap();
    changes.count();
    has(&server.get("/a.html"), &["Son"]);
    assert!(
        !BufReader::new(&events).lines().map_while(Result::ok).any(|line| line.starts_with("data")),
        "a change while idle"
    );
    assert_eq!(course.read("../runs").len(), 1);
    course.edit("lessons/a/m.sh", "cat", "echo '{\"n\": 9}'");
    has(&server.get("/a.html"), &[">9</span>"]);
}

#[test]
fn an_error_stands_over_the_last_good_page() {
    let course = Course::of("Sağlam.", "");
    let server = Server::of(&course);
    server.get("/a.html");
    course.write("lessons/a/lesson.md", "\n{{ yok }}");
    has(&server.get("/a.html"), &["<p>Sağlam.", "lesson.md:2", "{{ yok }}"]);
    course.write("lessons/a/lesson.md", "Düzeldi.");
    lacks(&server.get("/a.html"), &["Sağlam", "lesson.md:2"]);
}

#[test]
fn the_panel_changes_parameters_only() {
    let params = "ad = \"Van\"\nyol = \"k.py\"\n[m]\ncommand = [\"cat\"]\nn = 1\n[d]\ndata = \"d.json\"";
    let course = Course::of("{{ ad }} {{ m.n }} {{ d.x }}\n\n{{ listing(file=yol) }}", params);
    course.write("lessons/a/k.py", "").write("lessons/a/d.json", "{\"x\": 1}");
    let server = Server::of(&course);
    for (path, text) in [
        ("m.command", "[\"ls\"]"),
        ("m.command.0", "ls"),
        ("m", "{command=[\"ls\"]}"),
        ("d.data", "k.py"),
        ("yol", "d.json"),
        ("ad", "../x"),
        ("m.n", "iki"),
        ("m.n", "3.000"),
    ] {
        has(&server.act("set", path, text), &["422"]);
    }
    has(&server.act("set", "ad", "Muş"), &["200 OK"]);
    has(&server.get("/a.html"), &[">Muş</span>"]);
    server.act("reset", "", "");
    server.act("save", "", "");
    assert_eq!(course.read("lessons/a/params.toml"), params);
}

#[test]
fn save_keeps_comments_order_and_line_ends() {
    let params =
        "# Baş\r\nz   = 1  # not\r\na = 0.5\r\n\r\n[m] # model\r\nmodel = \"hash_structure\"\r\nbooks = 1000\r\n";
    let course = Course::of("{{ z }} {{ a }} {{ m.sample.fields }}", params);
    let server = Server::of(&course);
    for (path, text) in [("z", "7"), ("a", "1.2340"), ("m.threshold", "9"), ("m.other_records.1.count", "6")] {
        has(&server.act("set", path, text), &["200 OK"]);
    }
    assert_eq!(course.read("lessons/a/params.toml"), params);
    has(&server.act("save", "", ""), &["200 OK"]);
    let kept = params.replace("= 1  #", "= 7  #").replace("0.5", "1.2340");
    has(&course.read("lessons/a/params.toml"), &[&format!("{kept}threshold = 9\r\nother_records = [")]);
    assert_eq!(course.values("a")["m"]["records"][2]["count"], 6);
}

#[test]
fn a_save_that_cannot_be_written_loses_nothing() {
    let params = format!("n = 1\n{}", "# dolgu\n".repeat(500));
    let course = Course::of("{{ n }}", &params);
    let server = Server::after(crate::faults::FULL_DISK, &course);
    server.act("set", "n", "2");
    has(&server.act("save", "", ""), &["422", "cannot write"]);
    has(&server.get("/a.html"), &[">2</span>"]);
    assert_eq!((course.read("lessons/a/params.toml"), course.tree("").len()), (params, 2));
}
